//! Exact scores on every board of up to 128 bits.
//!
#![doc = include_str!("../docs/solver.md")]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod book;
mod bounds;
mod children;
mod context;
mod control;
mod cpu;
mod engine;
mod error;
mod follow_up;
mod grid;
mod limited;
mod memory;
mod meter;
mod narrowing;
mod node;
mod options;
mod order;
mod position;
mod probe;
mod prober;
mod proof;
mod score;
mod search;
mod shape;
mod simd;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod threads;
#[doc(hidden)]
pub mod workshop;
mod workspace;

pub(crate) use book::COMPLETE_DISCS;
pub(crate) use bounds::Bounds;
pub use control::Control;
pub use engine::Solver;
pub use error::SolveError;
pub(crate) use limited::nodes_for_a_second;
pub(crate) use options::DEFAULT_HASH_MIB;
pub use options::Options;
pub(crate) use position::{After, Position};
pub use proof::Proof;
pub(crate) use score::win_score;
pub use score::{Outcome, Score, WeakScore};
pub(crate) use threads::share_work;
