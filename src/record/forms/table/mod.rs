//! A spreadsheet with a header: a game in each row, or a move in each.

mod header;
mod move_rows;
mod read;

pub use header::Header;
pub use read::{cut_game, parse};
