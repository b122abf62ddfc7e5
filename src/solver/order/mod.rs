//! The order in which the search tries moves: by a weighted sum of their features.
//!
//! It can cost time but never change an answer. It works in integers, so every CPU visits the same
//! nodes.

mod features;
mod history;
mod open_lines;
mod ranking;
mod weights;

pub use history::History;
pub use ranking::Ranking;
pub use weights::{WeightTerms, Weights, all_features};
