//! Opens the host's port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use mio::net::TcpListener;
use socket2::{Domain, Socket, Type};

use super::error::LinkError;
use super::limits::MAX_QUEUED;

/// A free IPv4 port is seldom taken in IPv6.
const FREE_PORT_TRIES: usize = 10;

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
