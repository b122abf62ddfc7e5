//! Puzzles: making them, judging a try, and how hard the next should be.

mod attempt;
mod difficulty;
mod error;
mod maker;
mod puzzle;

pub use attempt::{Attempt, Refutation};
pub use difficulty::Difficulty;
pub use error::PuzzleError;
pub use puzzle::Puzzle;
