//! The guest's thread: calls the host, and calls again whenever the connection is lost.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::connection::Shared;
use super::error::LinkError;
use super::handshake;
use super::invitation::Invitation;
use super::limits::FROM_HOST;

pub fn run(invitation: &Invitation, shared: &Shared) -> Result<(), LinkError> {
    let mut has_been_up = false;
    while !shared.mailbox.is_closed() {
        let start = Instant::now();
        match visit(invitation, shared) {
            Ok(()) => has_been_up = true,
            Err(error) if !has_been_up || is_final(&error) => return Err(error),
            // The game knows that the link is down, and the next attempt may do better.
            Err(_) => {}
        }
        let pause = shared.timing.retry.saturating_sub(start.elapsed());
        shared.mailbox.wait_until_closed(pause);
    }
    Ok(())
}

/// The host's own refusals, which no damage on the way can imitate and no patience will change.
pub fn is_final(error: &LinkError) -> bool {
    matches!(error, LinkError::WrongCode | LinkError::OtherVersion { .. })
}

/// One connection, from dialling to its end. It is an error only if it never came up.
fn visit(invitation: &Invitation, shared: &Shared) -> Result<(), LinkError> {
    let found = (invitation.host.as_str(), invitation.port).to_socket_addrs();
    let stream = connect_to_any(invitation, found.map(Vec::from_iter), shared.timing.connect)?;
    let mut wire = shared.open(stream, shared.timing.answer)?;
    let cipher = match handshake::call(&mut wire, &invitation.code) {
        Err(_) if wire.has_timed_out => return Err(LinkError::NoAnswer(invitation.address())),
        result => result?,
    };
    let place = shared.mailbox.admit().ok_or(LinkError::Full)?;
    wire.serve(cipher, place, FROM_HOST, shared.timing);
    Ok(())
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
    // A refusal or a time-out says more than an address that this network cannot reach at all.
    let has = |kind| errors.iter().any(|error| error.kind() == kind);
    let (is_refused, is_silent) = (has(ErrorKind::ConnectionRefused), has(ErrorKind::TimedOut));
    let address = invitation.address();
    Err(match errors.into_iter().next() {
        None => unknown(),
        Some(_) if is_refused => LinkError::NobodyListening(address),
        Some(_) if is_silent => LinkError::NoAnswer(address),
        Some(error) => LinkError::Unreachable {
            address,
            cause: error.to_string(),
        },
    })
}
