//! The [`Bot`] trait and the built-in players.
//!
#![doc = include_str!("../docs/bots.md")]

mod bot;
mod level;
pub(crate) mod lookahead;
pub(crate) mod numbered;
mod perfect;

pub use bot::Bot;
pub use level::{Level, LevelError};
