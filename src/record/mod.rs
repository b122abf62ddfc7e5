//! A game as text and as a file.
//!
#![doc = include_str!("../docs/games.md")]
//!
#![doc = include_str!("../docs/positions.md")]

mod assumption;
mod atomic_write;
mod clock;
mod colour;
mod encoding;
mod ending;
mod error;
mod fault;
mod forms;
mod game_record;
mod game_stream;
mod grid;
mod name;
mod passage;
mod reader;
mod remote;
mod series;
mod store;
mod timestamp;

pub use assumption::Assumption;
pub use atomic_write::{create_atomically, write_atomically};
pub use clock::{Clock, TimeControl, TimeControlError};
pub use colour::{Colour, ColourError};
pub use encoding::read_text;
pub use ending::Ending;
pub use error::{MAX_BYTES, ReadError};
pub use fault::Fault;
pub use forms::move_string;
pub use game_record::{BotSeat, Record};
pub use grid::{Grid, GridError};
pub use name::{Name, NameError, printable};
pub use reader::Reader;
pub use remote::{Proposal, Remote};
pub use series::Series;
pub use store::{Listed, Slot, Store, read_ordinary};
pub use timestamp::Timestamp;
