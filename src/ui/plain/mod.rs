//! The game as lines of text, with no escape codes, for scripts and screen readers.

mod conversation;
mod grid_entry;
mod help;
mod narrator;
mod print;

pub use conversation::play;
pub use print::{write_board, write_farewell, write_replay, write_review, write_score};
