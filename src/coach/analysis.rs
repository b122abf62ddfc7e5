//! What each column leads to, and which to play.

use std::fmt;

use super::{Coach, Value};
use crate::bots::lookahead::Effort;
use crate::rules::{Game, Rules};
use crate::solver::{Outcome, Score, SolveError};

impl Coach {
    /// The value of every column in a game that is not over.
    pub fn analyse(&mut self, game: &Game) -> Result<Analysis, SolveError> {
        self.analyse_with(game, Effort::HARD)
    }

    pub(super) fn analyse_with(
        &mut self,
        game: &Game,
        effort: Effort,
    ) -> Result<Analysis, SolveError> {
        let values = if game.is_over() {
            return Err(SolveError::GameOver);
        } else if game.rules() == Rules::STANDARD {
            let proven = |score: Score| Value::Proven(score.outcome(game.moves().len()));
            self.solver
                .column_scores(game)?
                .map(|score| score.map(proven))
                .to_vec()
        } else {
            self.lookahead.column_values(game, effort)
        };
        if self.solver.control().is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        let blocks = game.winning_moves(game.turn().other()).collect();
        Ok(Analysis {
            rules: game.rules(),
            values,
            blocks,
        })
    }
}

/// The value of every column of one position, for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    rules: Rules,
    values: Vec<Option<Value>>,
    /// Where the opponent would win next.
    blocks: Vec<usize>,
}

impl Analysis {
    /// From left to right; `None` for a full column.
    pub fn values(&self) -> &[Option<Value>] {
        &self.values
    }

    /// Replaces an estimate with what was proven some other way.
    pub(super) fn settle(&mut self, column: usize, outcome: Outcome) {
        if let Some(value @ Value::Estimate(_)) = &mut self.values[column] {
            *value = Value::Proven(outcome);
        }
    }

    /// The value of the best move.
    pub fn best_value(&self) -> Value {
        self.values
            .iter()
            .flatten()
            .copied()
            .max_by_key(|value| value.rank())
            .unwrap_or(Value::Estimate(0))
    }

    /// Every column that is as good as the best, from left to right.
    pub fn best_columns(&self) -> Vec<usize> {
        let best = Some(self.best_value().rank());
        (0..self.values.len())
            .filter(|&column| self.values[column].map(Value::rank) == best)
            .collect()
    }

    /// The best column and why. Of equals it takes a block, and then the most central.
    pub fn hint(&self) -> Hint {
        let preference = |column: &usize| {
            (
                !self.blocks.contains(column),
                self.rules.off_centre(*column),
            )
        };
        let column = self
            .best_columns()
            .into_iter()
            .min_by_key(preference)
            .unwrap_or(0);
        let value = self.values[column].unwrap_or(self.best_value());

        let others = || {
            (0..self.values.len())
                .filter(|&c| c != column)
                .filter_map(|c| self.values[c])
        };
        let cannot_win = |value| matches!(value, Value::Proven(Outcome::Draw | Outcome::Loss(_)));
        let loses = |value| matches!(value, Value::Proven(Outcome::Loss(_)));
        let reason = match value {
            Value::Proven(Outcome::Win(1)) => Reason::Best,
            _ if self.blocks.contains(&column) => Reason::Blocks,
            Value::Proven(Outcome::Win(_)) if others().all(cannot_win) => Reason::OnlyMove,
            _ if !loses(value) && others().all(loses) => Reason::OnlyMove,
            _ => Reason::Best,
        };
        Hint {
            column,
            value,
            reason,
        }
    }
}

/// A column to play. It prints as the reason in words, such as `the only move that draws`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to play.
    pub column: usize,
    /// What that leads to.
    pub value: Value,
    /// What sets it apart.
    pub reason: Reason,
}

/// What sets a [`Hint`] apart from the other moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The opponent would win there next.
    Blocks,
    /// Every other move is proven to end worse.
    OnlyMove,
    /// No move is better.
    Best,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Outcome::{Draw, Loss, Win};
        use Value::{Estimate, Proven};
        match (self.reason, self.value) {
            (_, Proven(Win(1))) => write!(f, "wins at once"),
            (Reason::Blocks, Proven(Win(moves))) => {
                write!(f, "blocks a win, and wins in {moves} moves")
            }
            (Reason::Blocks, Proven(Loss(1))) => write!(f, "blocks a win, but there is another"),
            (Reason::Blocks, _) => write!(f, "blocks a win"),
            (Reason::OnlyMove, Proven(Win(moves))) => {
                write!(f, "wins in {moves} moves, and no other move wins")
            }
            (Reason::OnlyMove, Proven(Draw)) => write!(f, "the only move that draws"),
            (Reason::OnlyMove, Estimate(_)) => {
                write!(f, "the only move that is not proven to lose")
            }
            (_, Proven(Win(moves))) => write!(f, "wins in {moves} moves"),
            (_, Proven(Draw)) => write!(f, "draws, and no move wins"),
            (_, Proven(Loss(1))) => write!(f, "every move loses at once"),
            (_, Proven(Loss(moves))) => write!(f, "holds out longest, but loses in {moves} moves"),
            (_, Estimate(_)) => write!(f, "looks best (an estimate, not proven)"),
        }
    }
}
