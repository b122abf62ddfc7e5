//! Matches and tournaments, for built-in bots and for other programs.
//!
#![doc = include_str!("../docs/arena.md")]

mod command_line;
mod contender;
mod distinct;
mod error;
mod forfeit;
mod listener;
mod observer;
mod opening;
mod played;
mod program;
mod rating;
mod schedule;
mod seat;
mod settings;
mod standings;
mod tally;
mod tournament;

pub use contender::Contender;
pub use distinct::DistinctGames;
pub use error::ArenaError;
pub use forfeit::Forfeit;
pub use listener::{Activity, Listener};
pub use observer::Observer;
pub use played::Played;
pub use rating::Rating;
pub use seat::Seat;
pub use settings::Settings;
pub use standings::{ForfeitReport, Standing, Standings};
pub use tally::Tally;
pub use tournament::Tournament;

/// A working bot in Python, to start from.
pub const PYTHON_STARTER: &str = include_str!("starters/bot.py");
/// A Python program that plays a Kaggle ConnectX agent file, unchanged.
pub const KAGGLE_ADAPTER: &str = include_str!("starters/adapter.py");
