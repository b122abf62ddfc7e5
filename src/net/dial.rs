//! Finds the host and connects to it. Both can block for seconds.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::error::LinkError;
use super::invitation::Invitation;

pub fn dial(invitation: &Invitation, patience: Duration) -> Result<TcpStream, LinkError> {
    let found = (invitation.host.as_str(), invitation.port).to_socket_addrs();
    connect_to_any(invitation, found.map(Vec::from_iter), patience)
}

/// `found` is what looking up the invitation's host gave.
pub fn connect_to_any(
    invitation: &Invitation,
    found: io::Result<Vec<SocketAddr>>,
    patience: Duration,
) -> Result<TcpStream, LinkError> {
    let unknown = || LinkError::UnknownHost(invitation.host.clone());
    let mut errors = Vec::new();
    for address in found.map_err(|_| unknown())? {
        match TcpStream::connect_timeout(&address, patience) {
            Ok(stream) => return Ok(stream),
            Err(error) => errors.push(error),
        }
    }
    // An address that came close says more than one that this network cannot reach at all.
    let has = |kind| errors.iter().any(|error| error.kind() == kind);
    let address = invitation.address();
    Err(match errors.first() {
        None => unknown(),
        Some(_) if has(ErrorKind::ConnectionRefused) => LinkError::NobodyListening(address),
        Some(_) if has(ErrorKind::TimedOut) => LinkError::NoAnswer(address),
        Some(error) => LinkError::Unreachable {
            address,
            cause: error.to_string(),
        },
    })
}
