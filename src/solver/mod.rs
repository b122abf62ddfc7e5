//! Exact scores on the standard board.
//!
#![doc = include_str!("../docs/solver.md")]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod book;
mod bounds;
mod children;
mod control;
mod cpu;
mod engine;
mod error;
mod features;
mod follow_up;
mod memory;
mod network;
mod node;
mod options;
mod order;
mod position;
mod prober;
mod score;
mod search;
mod simd;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod threads;
#[doc(hidden)]
pub mod workshop;

pub(crate) use book::COMPLETE_DISCS;
pub(crate) use bounds::Bounds;
pub use control::Control;
pub use engine::Solver;
pub use error::SolveError;
pub(crate) use options::DEFAULT_HASH_MIB;
pub use options::Options;
pub(crate) use position::{After, Position};
pub(crate) use score::win_score;
pub use score::{Outcome, Score};
pub(crate) use threads::share_work;
