//! A verdict on every move of a game.

use serde_json::json;

use super::{Coach, Value};
use crate::bots::lookahead::Effort;
use crate::record::moves_json;
use crate::rules::{Game, Numbering, Player, Rules};
use crate::solver::{Outcome, Position, Score, SolveError};

/// Off the standard board, a whole review gets as much work as this many of `hard`'s moves.
const REVIEW_EFFORTS: u64 = 10;
const CLEAR_LEAD: i32 = 100;

impl Coach {
    /// Judges each move, and calls `progress` with how many are done. It starts from the end, where
    /// searches are quick and fill the table for the earlier ones.
    pub fn review(
        &mut self,
        game: &Game,
        mut progress: impl FnMut(usize),
    ) -> Result<Review, SolveError> {
        let share = (game.moves().len() as u64).max(REVIEW_EFFORTS);
        let effort = Effort {
            work: Effort::HARD.work * REVIEW_EFFORTS / share,
            ..Effort::HARD
        };
        let mut position = game.clone();
        let mut moves = Vec::new();
        while let Some(column) = position.undo() {
            moves.push(if game.rules() == Rules::STANDARD {
                self.judge_exactly(&position, column)?
            } else {
                // Nobody is accused of a mistake on less thought than a hint gets.
                let quick = self.judge_by_lookahead(&position, column, effort, moves.last())?;
                let is_doubtful = quick.verdict() == Verdict::Mistake && !quick.is_proven();
                if is_doubtful && effort.work < Effort::HARD.work {
                    self.judge_by_lookahead(&position, column, Effort::HARD, moves.last())?
                } else {
                    quick
                }
            });
            progress(moves.len());
        }
        moves.reverse();
        Ok(Review {
            moves,
            rules: game.rules(),
        })
    }

    fn judge_exactly(&mut self, game: &Game, column: usize) -> Result<MoveReview, SolveError> {
        let position = Position::of(game)?;
        let best = self.solver.score_of(position)?;
        let (mut played, mut best_columns) = (best, Vec::new());
        for (other, after) in position.moves() {
            if self.solver.achieves(after, best)? {
                best_columns.push(other);
            } else if other == column {
                played = self.solver.score_of_move(after)?;
            }
        }
        let proven = |score: Score| Value::Proven(score.outcome(game.moves().len()));
        Ok(MoveReview {
            player: game.turn(),
            column,
            value: proven(played),
            best_value: proven(best),
            best_columns,
        })
    }

    /// What was proven of the `next` move carries back to this one, however far off the end is.
    fn judge_by_lookahead(
        &mut self,
        game: &Game,
        column: usize,
        effort: Effort,
        next: Option<&MoveReview>,
    ) -> Result<MoveReview, SolveError> {
        let mut analysis = self.analyse_with(game, effort)?;
        if let Some(Value::Proven(outcome)) = next.map(|next| next.best_value) {
            analysis.settle(column, outcome.for_previous_mover());
        }
        Ok(MoveReview {
            player: game.turn(),
            column,
            value: analysis.values()[column].unwrap_or(Value::Estimate(0)),
            best_value: analysis.best_value(),
            best_columns: analysis.best_columns(),
        })
    }
}

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No move was better.
    Best,
    /// The same outcome, by a worse score.
    Good,
    /// A win or a draw thrown away.
    Mistake,
}

impl Verdict {
    /// `best`, `good` or `mistake`.
    pub fn as_str(self) -> &'static str {
        match self {
            Verdict::Best => "best",
            Verdict::Good => "good",
            Verdict::Mistake => "mistake",
        }
    }
}

/// One move, with values for the player who made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// Who moved.
    pub player: Player,
    /// Where.
    pub column: usize,
    /// What the move leads to.
    pub value: Value,
    /// What the best move leads to.
    pub best_value: Value,
    /// Every best move, from left to right.
    pub best_columns: Vec<usize>,
}

impl MoveReview {
    /// How the move compares with the best. An estimate counts as a draw, but a clear lead is
    /// not told apart from a win.
    pub fn verdict(&self) -> Verdict {
        let is_much_the_same = match (self.value, self.best_value) {
            (Value::Proven(Outcome::Loss(_)), Value::Estimate(best)) => best <= -CLEAR_LEAD,
            (Value::Estimate(played), Value::Proven(Outcome::Win(_))) => played >= CLEAR_LEAD,
            (played, best) => winner(played, self.player) == winner(best, self.player),
        };
        if self.best_columns.contains(&self.column) {
            Verdict::Best
        } else if is_much_the_same {
            Verdict::Good
        } else {
            Verdict::Mistake
        }
    }

    /// Whether the verdict rests on no estimate.
    pub fn is_proven(&self) -> bool {
        matches!(
            (self.value, self.best_value),
            (Value::Proven(_), Value::Proven(_))
        )
    }

    /// Who is proven to win after this move.
    pub fn leader(&self) -> Option<Player> {
        winner(self.value, self.player)
    }
}

fn winner(value: Value, mover: Player) -> Option<Player> {
    match value {
        Value::Proven(Outcome::Win(_)) => Some(mover),
        Value::Proven(Outcome::Loss(_)) => Some(mover.other()),
        Value::Proven(Outcome::Draw) | Value::Estimate(_) => None,
    }
}

/// A whole game, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    moves: Vec<MoveReview>,
    rules: Rules,
}

impl Review {
    /// In the order played.
    pub fn moves(&self) -> &[MoveReview] {
        &self.moves
    }

    /// How many mistakes a player made.
    pub fn mistakes(&self, player: Player) -> usize {
        self.moves
            .iter()
            .filter(|m| m.player == player && m.verdict() == Verdict::Mistake)
            .count()
    }

    /// The index of the last mistake, after which the outcome did not change again.
    pub fn deciding_move(&self) -> Option<usize> {
        self.moves
            .iter()
            .rposition(|review| review.verdict() == Verdict::Mistake)
    }

    /// One line: `{"moves": [{"column", "score", "best_score", "best_columns", "verdict",
    /// "proven"}, ...]}`. Columns count from 1, and a score that is not proven is `null`.
    pub fn to_json(&self) -> String {
        let moves = self.moves.iter().enumerate().map(|(discs, review)| {
            json!({
                "column": Numbering::FromOne.number(review.column),
                "score": self.score(review.value, discs),
                "best_score": self.score(review.best_value, discs),
                "best_columns": moves_json(review.best_columns.iter().copied()),
                "verdict": review.verdict().as_str(),
                "proven": review.is_proven(),
            })
        });
        json!({ "moves": moves.collect::<Vec<_>>() }).to_string()
    }

    /// The solver's convention on any board: 1 for a win with the last disc, and so on upward.
    fn score(&self, value: Value, discs: usize) -> Option<i64> {
        let points =
            |discs_at_end: usize| (self.rules.cells().saturating_sub(discs_at_end) / 2 + 1) as i64;
        match value {
            Value::Proven(Outcome::Win(moves)) => Some(points(discs + 2 * moves - 1)),
            Value::Proven(Outcome::Draw) => Some(0),
            Value::Proven(Outcome::Loss(moves)) => Some(-points(discs + 2 * moves)),
            Value::Estimate(_) => None,
        }
    }
}
