//! Exact scores on the standard board.
//!
#![doc = include_str!("../docs/solver.md")]

mod bits;
mod book;
mod control;
mod engine;
mod features;
mod follow_up;
mod lanes;
mod network;
mod node;
mod order;
mod position;
mod score;
mod search;
mod table;
mod team;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod workshop;

pub(crate) use book::COMPLETE_DISCS;
pub use control::Control;
pub use engine::{Options, SolveError, Solver};
pub(crate) use position::{After, Position};
pub use score::{Outcome, Score};
