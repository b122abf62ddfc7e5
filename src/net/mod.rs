//! An encrypted link to one other player, and the messages that it carries.
//! `docs/protocol.md` says what goes over the wire.
//!
//! The game holds a [`Link`]. Behind it one thread, the `host` or the `guest`, waits for every
//! socket, and the two meet only in the `mailbox`. `greeting`, `handshake` and `frame` turn bytes
//! into bytes, with no I/O and no clock.

mod addresses;
mod code;
mod connection;
mod dial;
mod error;
mod frame;
mod greeting;
mod guest;
mod handshake;
mod host;
mod invitation;
mod limits;
mod link;
mod listen;
mod mailbox;
mod message;
mod poller;
mod socket;
#[cfg(test)]
mod tests;
mod waiting_room;
mod wire;

pub use error::LinkError;
pub use invitation::{DEFAULT_PORT, Invitation};
pub use link::Link;
pub use mailbox::LinkEvent;
pub use message::{Loss, Message, Proposed, State};
#[cfg(test)]
pub use tests::simulated::SimulatedConnection;
