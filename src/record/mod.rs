//! A game as text and as a file.
//!
//! The manual has [the notations](crate::docs::games), [the grids and other programs'
//! files](crate::docs::positions), and [the saved file](crate::docs::files).

mod clock;
mod encoding;
mod error;
mod game_record;
mod grid;
mod import;
mod json;
mod moves;
mod name;
mod party;
mod passage;
mod reader;
mod saved;
mod series;
mod store;
mod timestamp;

pub use clock::{Clock, TimeControl, TimeControlError};
pub use encoding::{TextReader, read_text};
pub use error::{MAX_BYTES, ReadError};
pub use game_record::{Assumption, BotSeat, Ending, Fault, Identity, Record};
pub use grid::{Grid, GridError};
pub(crate) use json::rows_of_cells;
pub use moves::move_string;
pub use name::{Name, NameError, printable};
pub use party::{Meeting, Member, Party, Turns};
pub use passage::says_nothing;
pub use reader::Reader;
pub use series::{
    Assist, Background, Colour, ColourError, Proposal, Remote, Scoreline, Series, Start,
};
pub use store::{
    Listed, Slot, Store, clear_abandoned_drafts, create_atomically, read_ordinary,
    write_atomically, write_cache,
};
pub use timestamp::{Timestamp, TimestampError};
