//! Judges a try at a puzzle.

use super::error::PuzzleError;
use super::puzzle::Puzzle;
use crate::bots::lookahead::Value;
use crate::coach::best_play::{after, after_all};
use crate::coach::judge::Coach;
use crate::coach::review::{MoveReview, Verdict};
use crate::coach::reviewing::judge_exactly;
use crate::coach::why::{Explainer, Explanation, Wording, count};
use crate::rules::{Cell, Game, Numbering, Player};
use crate::solver::{Outcome, SolveError};

/// What came of a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// It makes the line.
    Solved,
    /// It wins as quickly as can be.
    #[non_exhaustive]
    Right {
        /// The column in which the opponent defends.
        reply: usize,
        /// What is left to solve after that.
        rest: Puzzle,
    },
    /// It does not. The puzzle stands as it was, to be tried again.
    Wrong(Refutation),
}

/// What goes wrong after a move in a puzzle. It never names the right move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    player: Player,
    value: Value,
    explanation: Box<Explanation>,
    line: Vec<usize>,
}

impl Refutation {
    /// What the move leads to, for the player who tried it.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The wrong move, and then the play that refutes it, to the end of the game.
    pub fn line(&self) -> &[usize] {
        &self.line
    }

    /// The cells to mark, if the opponent wins in a simple way.
    pub fn cells(&self) -> &[Cell] {
        self.explanation.cells()
    }

    /// In words that can be read aloud. `names` are the first and the second player's.
    pub fn sentence(&self, names: [&str; 2], numbering: Numbering) -> String {
        let words = Wording::new(self.player, names, numbering);
        let effect = match self.value {
            Value::Proven(Outcome::Win(moves)) => {
                format!(
                    "wins too, in {}, but there is a quicker way",
                    count(moves, "move")
                )
            }
            Value::Proven(Outcome::Draw) => "only draws".into(),
            Value::Proven(Outcome::Loss(_)) => "loses".into(),
            Value::Estimate(_) => "is not proven to win".into(),
        };
        let verdict = format!("Column {} {effect}.", words.number(self.line[0]));
        if self.explanation.pattern().is_some() {
            return format!("{verdict} {}", self.explanation.sentence(names, numbering));
        }
        match self.line.get(1) {
            Some(&reply) => format!(
                "{verdict} {} answers in column {}.",
                words.opponent(),
                words.number(reply)
            ),
            None => verdict,
        }
    }
}

impl Coach {
    /// Judges `column` as the next move of `puzzle`. On the last move, any column that makes a line
    /// is right.
    pub fn attempt(&mut self, puzzle: &Puzzle, column: usize) -> Result<Attempt, PuzzleError> {
        let game = puzzle.game();
        let mut next = game.clone();
        next.make_move(column)?;
        if next.winner().is_some() {
            return Ok(Attempt::Solved);
        }

        let defence = if column == puzzle.solution[0] {
            puzzle.solution[1..].to_vec()
        } else {
            let review = judge_exactly(&mut self.solver, game, column)?;
            if review.verdict() != Verdict::Best {
                return Ok(Attempt::Wrong(self.refute(game, &review)?));
            }
            self.best_line(&next)?
        };
        let reply = defence[0];
        let rest = Puzzle {
            game: Box::new(after(&next, reply)),
            solution: defence[1..].to_vec(),
            has_one_solution: puzzle.has_one_solution,
        };
        Ok(Attempt::Right { reply, rest })
    }

    fn refute(&mut self, game: &Game, review: &MoveReview) -> Result<Refutation, SolveError> {
        let explanation = Explainer::new(&mut self.solver, game, review.judged()).refutation()?;
        // The line starts with the moves that the sentence speaks of.
        let mut line = explanation.line().to_vec();
        let shown = after_all(game, &line);
        if !shown.is_over() {
            line.extend(self.best_line(&shown)?);
        }
        Ok(Refutation {
            player: game.turn(),
            value: review.value,
            explanation: Box::new(explanation),
            line,
        })
    }
}
