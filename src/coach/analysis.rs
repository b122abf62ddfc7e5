//! What each column leads to, and the hint that says which to play.

use std::fmt;

use crate::bots::lookahead::{Finding, Value};
use crate::rules::Game;
use crate::solver::{Bounds, Outcome, Score};

/// The value of every column of one position, for the player to move.
#[derive(Clone, Debug, Eq)]
pub struct Analysis {
    pub(super) game: Box<Game>,
    values: Vec<Option<Value>>,
    /// What is proven of each column's score.
    bounds: Vec<Option<Bounds>>,
    /// Where the opponent would win next.
    blocks: Vec<usize>,
}

/// Analyses are equal if they say the same, whatever moves led to them.
impl PartialEq for Analysis {
    fn eq(&self, other: &Analysis) -> bool {
        self.game.rules() == other.game.rules()
            && self.values == other.values
            && self.bounds == other.bounds
            && self.blocks == other.blocks
    }
}

impl Analysis {
    /// `findings` has one for each open column of `game`, which is not over.
    pub(super) fn new(game: &Game, findings: &[Option<Finding>]) -> Analysis {
        let each = || findings.iter().copied();
        Analysis {
            game: Box::new(game.clone()),
            values: each().map(|found| Some(found?.value(game))).collect(),
            bounds: each().map(|found| Some(found?.bounds)).collect(),
            blocks: game.winning_moves(game.turn().other()).collect(),
        }
    }

    /// From left to right; `None` for a full column.
    pub fn values(&self) -> &[Option<Value>] {
        &self.values
    }

    /// Whether a column's value is exact: not an estimate, nor a win or a loss that may come
    /// sooner than it says. On the standard board that is so for every open column.
    pub fn is_exact(&self, column: usize) -> bool {
        self.score(column).is_some()
    }

    /// The value of the best move. A draw counts as an estimate while another move may still win.
    pub fn best_value(&self) -> Value {
        match self.highest_value() {
            Value::Proven(Outcome::Draw) if self.best_score().is_none() => Value::Estimate(0),
            value => value,
        }
    }

    /// Every column that is as good as the best, from left to right. Where values are not exact,
    /// these are the columns that look best.
    pub fn best_columns(&self) -> Vec<usize> {
        let best = Some(self.highest_value().rank());
        (0..self.values.len())
            .filter(|&column| self.values[column].map(Value::rank) == best)
            .collect()
    }

    /// The best column and why. Of equals it takes a block, then an exact value, and then the most
    /// central.
    pub fn hint(&self) -> Hint {
        let preference = |column: &usize| {
            (
                !self.blocks.contains(column),
                !self.is_exact(*column),
                self.game.rules().off_centre(*column),
            )
        };
        let best = self.best_columns().into_iter();
        let column = best.min_by_key(preference).unwrap_or(0);
        let value = self.values[column].unwrap_or(self.best_value());

        let others = || {
            (0..self.values.len())
                .filter(|&c| c != column)
                .filter_map(|c| self.values[c])
        };
        let cannot_win = |value| matches!(value, Value::Proven(Outcome::Draw | Outcome::Loss(_)));
        let reason = match value {
            Value::Proven(Outcome::Win(1)) => Reason::Best,
            _ if self.blocks.contains(&column) => Reason::Blocks,
            Value::Proven(Outcome::Win(_)) if others().all(cannot_win) => Reason::OnlyMove,
            _ if !value.is_loss() && others().all(Value::is_loss) => Reason::OnlyMove,
            _ => Reason::Best,
        };
        Hint {
            column,
            value,
            reason,
            is_exact: self.is_exact(column),
            is_unbeaten: self.is_exact(column) && self.score(column) == self.best_score(),
        }
    }

    /// A column's score, if it is known exactly.
    pub(super) fn score(&self, column: usize) -> Option<Score> {
        self.bounds.get(column).copied()??.exact(self.game.rules())
    }

    /// What is proven of the position's score.
    pub(super) fn best_bounds(&self) -> Option<Bounds> {
        let open = self.bounds.iter().flatten().copied();
        open.reduce(Bounds::better_of)
    }

    /// The position's score, if it is known exactly.
    pub(super) fn best_score(&self) -> Option<Score> {
        self.best_bounds()?.exact(self.game.rules())
    }

    /// Whether each column is proven either to have the best score or to fall short of it.
    pub(super) fn are_best_columns_proven(&self) -> bool {
        self.best_score().is_some_and(|best| {
            let is_placed = |bounds: &Bounds| bounds.is_exact() || bounds.upper < best.value();
            self.bounds.iter().flatten().all(is_placed)
        })
    }

    fn highest_value(&self) -> Value {
        let values = self.values.iter().flatten().copied();
        values
            .max_by_key(|value| value.rank())
            .unwrap_or(Value::Estimate(0))
    }
}

/// A column to play. It prints as the reason in words, such as `the only move that draws`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Where to play.
    pub column: usize,
    /// What that leads to.
    pub value: Value,
    reason: Reason,
    /// Whether `value` is exact. If not, a win or a loss may come sooner.
    is_exact: bool,
    /// Whether it is proven that no move is better.
    is_unbeaten: bool,
}

/// What sets a [`Hint`] apart from the other moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    /// The opponent would win there next.
    Blocks,
    /// Every other move is proven to end worse.
    OnlyMove,
    /// No move is known to be better.
    Best,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Outcome::{Draw, Loss, Win};
        use Value::{Estimate, Proven};
        let at_most = if self.is_exact { "" } else { "at most " };
        match (self.reason, self.value) {
            (_, Proven(Win(1))) => write!(f, "wins at once"),
            (Reason::Blocks, Proven(Win(moves))) => {
                write!(f, "blocks a win, and wins in {at_most}{moves} moves")
            }
            (Reason::Blocks, Proven(Loss(1))) => write!(f, "blocks a win, but there is another"),
            (Reason::Blocks, _) => write!(f, "blocks a win"),
            (Reason::OnlyMove, Proven(Win(moves))) => {
                write!(f, "wins in {at_most}{moves} moves, and no other move wins")
            }
            (Reason::OnlyMove, Proven(Draw)) => write!(f, "the only move that draws"),
            (Reason::OnlyMove, Estimate(_)) => {
                write!(f, "the only move that is not proven to lose")
            }
            (_, Proven(Win(moves))) => write!(f, "wins in {at_most}{moves} moves"),
            (_, Proven(Draw)) if self.is_unbeaten => write!(f, "draws, and no move wins"),
            (_, Proven(Draw)) => write!(f, "draws, and no move is proven to win"),
            (_, Proven(Loss(1))) => write!(f, "every move loses at once"),
            (_, Proven(Loss(moves))) if self.is_unbeaten => {
                write!(f, "holds out longest, but loses in {at_most}{moves} moves")
            }
            (_, Proven(Loss(moves))) => write!(
                f,
                "may hold out longest, but loses in {at_most}{moves} moves"
            ),
            (_, Estimate(_)) => write!(f, "looks best (an estimate, not proven)"),
        }
    }
}
