//! Why a move is good or bad. The reason is found in `merit` or `fault`, held in `explanation`,
//! and told in `words`.

mod explainer;
mod explanation;
mod fault;
mod forcing;
mod merit;
mod pattern;
mod plan;
mod story;
mod wording;

pub(super) use explainer::{Explainer, Judged};
pub use explanation::Explanation;
pub use pattern::Pattern;
pub(super) use wording::Wording;
pub use wording::{count, list};
