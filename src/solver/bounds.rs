//! What is known of a score that may not be known exactly.

use std::ops::{Neg, RangeInclusive};

use super::score::{Outcome, Score};
use crate::rules::{Game, Rules};

/// A score lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub fn exactly(score: i32) -> Bounds {
        Bounds {
            lower: score,
            upper: score,
        }
    }

    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// Whether it is certain who wins, or that nobody does.
    pub fn names_the_winner(self) -> bool {
        self.lower.signum() == self.upper.signum()
    }

    /// The score, if the bounds have met.
    pub fn exact(self, rules: Rules) -> Option<Score> {
        self.is_exact().then(|| Score::new(self.lower, rules))
    }

    pub fn scores(self, rules: Rules) -> RangeInclusive<Score> {
        Score::new(self.lower, rules)..=Score::new(self.upper, rules)
    }

    /// With what a probe for `target` returned.
    #[inline(always)]
    pub fn with_probe(mut self, bound: i32, target: i32) -> Bounds {
        if bound >= target {
            self.lower = self.lower.max(bound);
        } else {
            self.upper = self.upper.min(bound);
        }
        self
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
        let nearest_draw = Score::new(0.clamp(self.lower, self.upper), game.rules());
        self.names_the_winner()
            .then(|| nearest_draw.outcome(game.moves().len()))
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
        Bounds::exactly(score.value())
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
