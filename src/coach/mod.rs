//! Hints and reviews, as data.
//!
#![doc = include_str!("../docs/coach.md")]

mod analysis;
mod review;

pub use crate::bots::lookahead::Value;
pub use analysis::{Analysis, Hint, Reason};
pub use review::{MoveReview, Review, Verdict};

use crate::bots::lookahead::Lookahead;
use crate::solver::{Options, Solver};

/// Judges positions and games: exactly on the standard board, and by `hard`'s search on others.
pub struct Coach {
    solver: Solver,
    lookahead: Lookahead,
}

impl Coach {
    /// A coach whose solver has these options. Their control cancels its work on any board.
    pub fn new(options: Options) -> Coach {
        Coach {
            lookahead: Lookahead::new(options.control.clone()),
            solver: Solver::new(options),
        }
    }
}

impl Default for Coach {
    fn default() -> Coach {
        Coach::new(Options::default())
    }
}
