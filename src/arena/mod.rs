//! Matches and tournaments, for built-in bots and for other programs.
//!
#![doc = include_str!("../docs/arena.md")]

mod contender;
mod forfeit;
mod opening;
mod program;
mod rating;
mod standings;
mod tournament;

pub use contender::{ArenaError, Contender, Seat};
pub use forfeit::Forfeit;
pub use rating::Rating;
pub use standings::{ForfeitReport, Standing, Standings, Tally};
pub use tournament::{Observer, Played, Settings, Tournament};

/// A working bot in Python, to start from.
pub const PYTHON_STARTER: &str = include_str!("starters/bot.py");
/// A Python program that plays a Kaggle ConnectX agent file, unchanged.
pub const KAGGLE_ADAPTER: &str = include_str!("starters/adapter.py");
