//! Two faces on the one REPL: the full screen, and plain lines.

pub mod abilities;
pub mod draw;
pub mod driver;
pub mod game_list;
pub mod input;
pub mod picture;
pub mod plain;
pub mod progress_bar;
pub mod progress_file;
mod runner;
pub mod saved_games;
pub mod screen;
pub mod sentences;
pub mod signals;
pub mod table;
pub mod window;
