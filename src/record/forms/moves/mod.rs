//! Bare moves, in the many ways that people write them.

mod layout;
mod move_numbers;
mod play;
mod read;
mod tokens;
mod write;

pub use layout::{is_numbered, is_whole_game};
pub use play::{play_line, play_lines, play_number};
pub use read::{GROUPS, parse};
pub use tokens::{Token, is_number, tokens};
pub use write::{column_list, is_wide, move_string};
