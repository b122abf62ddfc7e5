//! Bare moves, in the many ways that people write them.

mod layout;
mod link;
mod move_numbers;
mod play;
mod read;
mod titles;
mod tokens;
mod write;

pub use layout::has_game_per_line;
pub use play::{play_line, play_number};
pub use read::parse;
pub use titles::without_titles;
pub use write::{column_list, move_string};
