//! Hints and reviews, as data.
//!
#![doc = include_str!("../docs/coach.md")]

mod analysis;
mod hint;
mod judge;
mod review;
#[cfg(test)]
mod tests;

pub use crate::bots::lookahead::Value;
pub use analysis::Analysis;
pub use hint::{Hint, Reason};
pub use judge::Coach;
pub use review::{MoveReview, Review, Verdict};
