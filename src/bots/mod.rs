//! The [`Bot`] trait and the built-in players.
//!
//! [The manual](crate::docs::bots) says how each plays, and the front page [how to write
//! one](crate#writing-a-bot).

mod bot;
mod level;
pub(crate) mod lookahead;
pub(crate) mod numbered;
mod perfect;

pub use bot::Bot;
pub use level::{Level, LevelError};
