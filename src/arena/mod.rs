//! Matches and tournaments, for built-in bots and for other programs.
//!
#![doc = include_str!("../docs/arena.md")]

mod contender;
mod error;
mod forfeit;
mod opening;
mod played;
mod program;
mod rating;
mod seat;
mod standings;
mod tally;
mod tournament;

pub use contender::Contender;
pub use error::ArenaError;
pub use forfeit::Forfeit;
pub use played::Played;
pub use rating::Rating;
pub use seat::Seat;
pub use standings::{ForfeitReport, Standing, Standings};
pub use tally::Tally;
pub use tournament::{Observer, Settings, Tournament};

/// A working bot in Python, to start from.
pub const PYTHON_STARTER: &str = include_str!("starters/bot.py");
/// A Python program that plays a Kaggle ConnectX agent file, unchanged.
pub const KAGGLE_ADAPTER: &str = include_str!("starters/adapter.py");
