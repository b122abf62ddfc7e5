//! A game as text and as a file.
//!
#![doc = include_str!("../docs/games.md")]

mod entry;
mod error;
mod file;
mod json;
mod name;
mod notation;
mod read;
mod saved;
mod shape;
mod store;
mod time;
mod words;

pub use entry::{BotSeat, Fault, Record};
pub use error::ReadError;
pub use file::{create_atomically, write_atomically};
pub(crate) use json::{board_json, moves_json};
pub use name::{Name, NameError, printable};
pub use notation::move_string;
pub use read::{MAX_BYTES, Reader, read_text};
pub use store::{Listed, Slot, Store};
pub use time::Timestamp;
