//! What is proven of a position while its search goes on.

use std::ops::RangeInclusive;

use super::bounds::Bounds;
use super::position::{After, Position};
use super::score::Score;
use crate::rules::Rules;

/// The bounds on a position's score and on each column's, from
/// [`Control::proof`](super::Control::proof). All are for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    rules: Rules,
    pub(crate) score: Bounds,
    /// Empty unless the columns were asked about.
    pub(crate) columns: Vec<Option<Bounds>>,
}

impl Proof {
    /// What is known without a search.
    pub(super) fn of(position: Position) -> Proof {
        Proof {
            rules: position.rules,
            score: position.plain_bounds(),
            columns: Vec::new(),
        }
    }

    /// The least and the most that the position can score.
    pub fn score(&self) -> RangeInclusive<Score> {
        self.score.scores(self.rules)
    }

    /// The same for each column; `None` for a full one. Empty until the search turns to them.
    pub fn columns(&self) -> Vec<Option<RangeInclusive<Score>>> {
        let scores = |bounds: &Option<Bounds>| Some((*bounds)?.scores(self.rules));
        self.columns.iter().map(scores).collect()
    }

    /// Adds what is known of each column without a search.
    pub(super) fn turn_to_columns(&mut self, position: Position) {
        self.columns = vec![None; self.rules.columns()];
        for (column, after) in position.moves() {
            let mut bounds = match after {
                After::End(score) => score.into(),
                After::Position(next) => -next.plain_bounds(),
            };
            bounds.upper = bounds.upper.min(self.score.upper);
            self.columns[column] = Some(bounds);
        }
    }
}
