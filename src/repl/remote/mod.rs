//! A seat that is on another machine.
//!
//! Each side plays on its own copy of the game and tells the other all of it. `merge` takes from
//! that only what the other player has a right to do. `proposals` are the things that take both.

mod manners;
mod merge;
mod peer;
mod proposals;
mod seating;
mod state;

pub use manners::intercept;
pub use peer::{Peer, Presence};
