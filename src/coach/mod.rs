//! Hints, reviews, their reasons and puzzles, as data.
//!
#![doc = include_str!("../docs/coach.md")]
//!
#![doc = include_str!("../docs/puzzles.md")]

mod analysis;
mod best_play;
mod hint;
mod judge;
mod puzzles;
mod remark;
mod review;
mod reviewing;
mod solution;
#[cfg(test)]
mod tests;
mod threat;
mod why;

pub use crate::bots::lookahead::Value;
pub use analysis::Analysis;
pub use hint::{Hint, Reason};
pub use judge::Coach;
pub use puzzles::{Attempt, Difficulty, Puzzle, PuzzleError, Refutation};
pub use remark::Remark;
pub use review::{MoveReview, Review, Verdict};
pub use solution::Solution;
pub use threat::{Threat, threats};
pub use why::{Explanation, Pattern};
#[doc(hidden)]
pub use why::{count, list};
