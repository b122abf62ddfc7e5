//! What is known of a score that may not be known exactly.

use std::ops::Neg;

use super::score::{self, Outcome, Score};
use crate::rules::Game;

/// A score lies in `lower..=upper`. The only way from here to a [`Score`] is [`Bounds::exact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// The score, if the bounds have met.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then(|| Score::new(self.lower))
    }

    /// The bound that says whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn settle(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }

    /// How `game` ends for the player to move, if that is certain, and after how many moves at
    /// the latest.
    pub fn slowest_outcome(self, game: &Game) -> Option<Outcome> {
        let score = if self.lower > 0 {
            self.lower
        } else if self.upper < 0 {
            self.upper
        } else {
            self.exact()?.value()
        };
        Some(score::outcome(score, game.rules(), game.moves().len()))
    }

    /// What both say of one score.
    pub fn intersect(self, other: Bounds) -> Bounds {
        Bounds {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The bounds on the better of two scores.
    pub fn better_of(self, other: Bounds) -> Bounds {
        Bounds {
            lower: self.lower.max(other.lower),
            upper: self.upper.max(other.upper),
        }
    }
}

impl From<Score> for Bounds {
    fn from(score: Score) -> Bounds {
        Bounds {
            lower: score.value(),
            upper: score.value(),
        }
    }
}

/// The same bounds for the other player.
impl Neg for Bounds {
    type Output = Bounds;

    fn neg(self) -> Bounds {
        Bounds {
            lower: -self.upper,
            upper: -self.lower,
        }
    }
}
