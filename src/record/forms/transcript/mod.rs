//! What `connect4` itself prints as lines: a session, a replay, a watched match or a farewell.

mod find;
mod read;
mod sentence;

pub use find::{cut_game, is_transcript};
pub use read::parse;
