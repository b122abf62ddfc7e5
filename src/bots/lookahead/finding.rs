//! What a search found out about one move, with proof and guess kept apart.

use super::value::Value;
use crate::rules::Game;
use crate::solver::Bounds;

#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// What is proven of the move's score.
    pub bounds: Bounds,
    /// A guess at its worth, for as long as the bounds leave open who wins.
    pub(super) estimate: i32,
}

impl Finding {
    /// Whether it is certain who wins after this move in `game`, or that nobody does.
    pub fn is_decided(self, game: &Game) -> bool {
        self.bounds.slowest_outcome(game).is_some()
    }

    pub fn value(self, game: &Game) -> Value {
        match self.bounds.slowest_outcome(game) {
            Some(outcome) => Value::Proven(outcome),
            None => Value::Estimate(self.estimate),
        }
    }

    /// Adds what was proven some other way, and keeps the guess from contradicting it.
    pub fn narrow(&mut self, proven: Bounds) {
        self.bounds = self.bounds.intersect(proven);
        if self.bounds.lower >= 0 {
            self.estimate = self.estimate.max(0);
        }
        if self.bounds.upper <= 0 {
            self.estimate = self.estimate.min(0);
        }
    }
}

impl From<Bounds> for Finding {
    fn from(bounds: Bounds) -> Finding {
        Finding {
            bounds,
            estimate: 0,
        }
    }
}
