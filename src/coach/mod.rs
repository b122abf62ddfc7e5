//! Hints, reviews, their reasons and puzzles, as data.
//!
#![doc = include_str!("../docs/coach.md")]
//!
#![doc = include_str!("../docs/puzzles.md")]

mod analysis;
mod best_play;
mod even;
mod judge;
mod puzzle;
mod puzzle_maker;
mod review;
#[cfg(test)]
mod tests;
mod threat;
mod why;

pub use crate::bots::lookahead::Value;
pub use analysis::{Analysis, Hint, Reason};
pub use even::{Oversight, any_start};
pub use judge::{Coach, Solution};
pub use puzzle::{Attempt, Difficulty, Puzzle, PuzzleError, Refutation};
pub use review::{MoveReview, Remark, Review, Verdict};
pub use threat::{Threat, threats};
pub use why::{Explanation, Pattern};
#[doc(hidden)]
pub use why::{count, list};
