//! Why a move is good or bad. The `explainer` finds the reason, with the help of `plan`,
//! `forcing` and `touch`. An `explanation` holds it, and `wording` tells it.

mod explainer;
mod explanation;
mod faults;
mod forcing;
mod plan;
mod touch;
mod wording;

pub(super) use explainer::{Explainer, Judged};
pub use explanation::{Explanation, Pattern};
pub(super) use forcing::has_run;
pub(super) use plan::{Idea, Plan};
pub(super) use wording::Wording;
