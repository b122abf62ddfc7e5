//! The host's port, and the addresses at which a friend might reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use mio::net::TcpListener;
use socket2::{Domain, Socket, Type};

use super::error::LinkError;
use super::limits::MAX_QUEUED;

/// A free IPv4 port is seldom taken in IPv6.
const FREE_PORT_TRIES: usize = 10;

/// How the names of interfaces start that lead only to containers and virtual machines.
const VIRTUAL_PREFIXES: [&str; 9] = [
    "br-", "cni", "docker", "lxc", "lxd", "vboxnet", "veth", "virbr", "vmnet",
];

/// A listener for each address, all on one port.
pub struct Listeners {
    pub sockets: Vec<TcpListener>,
    pub addresses: Vec<IpAddr>,
    pub port: u16,
}

impl Listeners {
    /// With no `bind`, on every interface. Port 0 is any free one.
    pub fn open(bind: Option<IpAddr>, port: u16) -> Result<Listeners, LinkError> {
        match bind {
            Some(address) => Listeners::on(address.to_canonical(), port),
            None => Listeners::on_both(Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED, port),
        }
    }

    pub fn on_both(v4: Ipv4Addr, v6: Ipv6Addr, port: u16) -> Result<Listeners, LinkError> {
        let mut tries = 1;
        loop {
            let mut listeners = Listeners::on(v4.into(), port)?;
            match listen((v6, listeners.port).into()) {
                Ok(socket) => {
                    listeners.sockets.push(socket);
                    listeners.addresses.push(v6.into());
                    return Ok(listeners);
                }
                // The machine has no IPv6, so no invitation will offer it.
                Err(error) if error.kind() != ErrorKind::AddrInUse => return Ok(listeners),
                Err(_) if port == 0 && tries < FREE_PORT_TRIES => tries += 1,
                Err(_) => return Err(LinkError::PortInUse(listeners.port)),
            }
        }
    }

    fn on(address: IpAddr, port: u16) -> Result<Listeners, LinkError> {
        let socket = listen((address, port).into()).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => LinkError::PortInUse(port),
            ErrorKind::AddrNotAvailable => LinkError::NotThisMachine(address),
            ErrorKind::PermissionDenied if (1..1024).contains(&port) => {
                LinkError::PortForbidden(port)
            }
            _ => error.into(),
        })?;
        Ok(Listeners {
            port: socket.local_addr()?.port(),
            sockets: vec![socket],
            addresses: vec![address],
        })
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        // Systems differ on whether it would take IPv4 as well.
        socket.set_only_v6(true)?;
    }
    // Lets a restarted host have its port back at once. Windows does that unasked, and there the
    // option would let two hosts share a port.
    socket.set_reuse_address(!cfg!(windows))?;
    socket.bind(&address.into())?;
    socket.listen(MAX_QUEUED)?;
    socket.set_nonblocking(true)?;
    Ok(TcpListener::from_std(socket.into()))
}

pub struct Interface {
    pub name: String,
    pub address: IpAddr,
    /// A VPN, mostly.
    pub is_tunnel: bool,
}

/// Best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Network,
    Tunnel,
    /// What a machine calls itself when no router has given it an address.
    LinkLocal,
    Virtual,
}

/// The addresses that lead to sockets bound to `bound`, best first and loopback last.
pub fn leading_to(bound: &[IpAddr]) -> Result<Vec<IpAddr>, LinkError> {
    if !bound.iter().any(IpAddr::is_unspecified) {
        return Ok(bound.to_vec());
    }
    let interfaces = if_addrs::get_if_addrs()?
        .into_iter()
        .filter(if_addrs::Interface::is_oper_up)
        .map(|interface| Interface {
            address: interface.ip(),
            is_tunnel: interface.is_p2p(),
            name: interface.name,
        });
    let mut addresses = best_first(interfaces.collect());
    addresses.retain(|address| bound.iter().any(|any| any.is_ipv4() == address.is_ipv4()));
    // One loopback address is enough.
    if bound.iter().any(IpAddr::is_ipv4) {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    } else {
        addresses.push(Ipv6Addr::LOCALHOST.into());
    }
    Ok(addresses)
}

/// Leaves out those that are of no use to another machine.
pub fn best_first(mut interfaces: Vec<Interface>) -> Vec<IpAddr> {
    // IPv4 is the shorter to type.
    interfaces.sort_by_key(|interface| (reach(interface), interface.address.is_ipv6()));
    let mut addresses = Vec::new();
    for Interface { address, .. } in interfaces {
        if is_useful(address) && !addresses.contains(&address) {
            addresses.push(address);
        }
    }
    addresses
}

fn is_useful(address: IpAddr) -> bool {
    match address {
        _ if address.is_loopback() => false,
        IpAddr::V4(_) => true,
        // It would need the name of an interface on the friend's machine.
        IpAddr::V6(address) => !address.is_unicast_link_local(),
    }
}

fn reach(interface: &Interface) -> Reach {
    let name = interface.name.to_ascii_lowercase();
    if VIRTUAL_PREFIXES.iter().any(|start| name.starts_with(start)) {
        Reach::Virtual
    } else if matches!(interface.address, IpAddr::V4(address) if address.is_link_local()) {
        Reach::LinkLocal
    } else if interface.is_tunnel {
        Reach::Tunnel
    } else {
        Reach::Network
    }
}
