//! Why a link could not be made, or has ended.

use std::net::IpAddr;
use std::{fmt, io};

use super::limits::MAX_MESSAGE_BYTES;

/// Every text in here is safe to print: it is a checked address or the operating system's words,
/// and never comes from the wire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    PortInUse(u16),
    PortForbidden(u16),
    NotThisMachine(IpAddr),
    UnknownHost(String),
    NobodyListening(String),
    Unreachable { address: String, cause: String },
    NoAnswer(String),
    HungUp,
    Damaged,
    NotConnect4,
    OtherVersion { ours: u16, theirs: u16 },
    WrongCode,
    Displaced,
    MessageTooLong(usize),
    NoThread,
    NoRandomness,
    System(String),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LinkError::PortInUse(port) => write!(
                f,
                "port {port} is in use; choose another with --port, or any free one with --port 0"
            ),
            LinkError::PortForbidden(port) => write!(
                f,
                "you are not allowed to listen on port {port}; choose one above 1023 with --port"
            ),
            LinkError::NotThisMachine(address) => write!(
                f,
                "the address {address} is not this machine's; leave out --bind to use all that are"
            ),
            LinkError::UnknownHost(name) => write!(
                f,
                "no machine called {name} was found; check the spelling, or use its IP address"
            ),
            LinkError::NobodyListening(address) => write!(
                f,
                "nobody is listening at {address}; check that your friend is running connect4 host"
            ),
            LinkError::Unreachable { address, cause } => write!(
                f,
                "cannot reach {address}: {cause}; check that you are on your friend's network"
            ),
            LinkError::NoAnswer(address) => write!(
                f,
                "there is no answer from {address}; check the address and your friend's firewall"
            ),
            LinkError::HungUp => f.write_str(
                "the other machine hung up without answering; \
                 check that connect4 host is running at that address and port",
            ),
            LinkError::Damaged => {
                f.write_str("what the other machine sent was damaged on the way; try again")
            }
            LinkError::NotConnect4 => f.write_str(
                "something other than connect4 answered; check the address and the port",
            ),
            LinkError::OtherVersion { ours, theirs } => write!(
                f,
                "the host speaks version {theirs} of the protocol and you speak version {ours}; \
                 {} needs a newer connect4",
                if theirs < ours {
                    "the host"
                } else {
                    "this machine"
                }
            ),
            LinkError::WrongCode => f.write_str(
                "the code is wrong; ask your friend for the line on their screen, \
                 as a host has a new code each time it starts",
            ),
            LinkError::Displaced => f.write_str(
                "someone else has joined with the same code and taken your seat; \
                 join again to take it back",
            ),
            LinkError::MessageTooLong(bytes) => write!(
                f,
                "a message of {bytes} bytes is over the limit of {MAX_MESSAGE_BYTES}; \
                 please report this as a bug"
            ),
            LinkError::NoThread => f.write_str(
                "no thread could be started for the network; close some programs and try again",
            ),
            LinkError::NoRandomness => f.write_str(
                "the operating system gave no random numbers to encrypt with; \
                 check that no sandbox withholds them",
            ),
            LinkError::System(cause) => write!(f, "the network cannot be used: {cause}"),
        }
    }
}

impl std::error::Error for LinkError {}

impl From<io::Error> for LinkError {
    fn from(error: io::Error) -> LinkError {
        LinkError::System(error.to_string())
    }
}

impl From<snow::Error> for LinkError {
    fn from(error: snow::Error) -> LinkError {
        match error {
            snow::Error::Decrypt => LinkError::Damaged,
            snow::Error::Rng => LinkError::NoRandomness,
            other => LinkError::System(other.to_string()),
        }
    }
}
