//! Why a move is good or bad. The `explainer` finds the reason, with the help of `plan` and
//! `forcing`. An `explanation` holds it, and `wording` tells it.

mod explainer;
mod explanation;
mod forcing;
mod plan;
mod wording;

pub(super) use explainer::{Explainer, Judged};
pub use explanation::{Explanation, Pattern};
pub(super) use wording::Wording;
pub use wording::{count, list};
