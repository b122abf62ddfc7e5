//! The addresses at which a friend might reach this machine.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::error::LinkError;

/// How the names of interfaces start that lead only to containers and virtual machines.
const INWARD_NAMES: [&str; 9] = [
    "br-", "cni", "docker", "lxc", "lxd", "vboxnet", "veth", "virbr", "vmnet",
];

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
    Cable,
    Inward,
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
    if INWARD_NAMES.iter().any(|start| name.starts_with(start)) {
        Reach::Inward
    } else if matches!(interface.address, IpAddr::V4(address) if address.is_link_local()) {
        Reach::Cable
    } else if interface.is_tunnel {
        Reach::Tunnel
    } else {
        Reach::Network
    }
}
