//! The coach: which search answers a question, and how hard it works.

use super::analysis::Analysis;
use super::best_play::{after, best_moves};
use super::review::{MoveReview, Review};
use super::solution::Solution;
use super::threat::threats;
use super::why::{Explainer, Explanation};
use crate::bots::lookahead::{Effort, Finding, Lookahead, Value};
use crate::rules::Game;
use crate::solver::{Bounds, DEFAULT_HASH_MIB, Options, Position, SolveError, Solver};

/// Off the standard board, a whole review gets as much work as this many hints.
const HINTS_PER_REVIEW: u64 = 10;

/// Judges positions and games: exactly on the standard board, and by `hard`'s search on others.
pub struct Coach {
    pub(super) solver: Solver,
    lookahead: Lookahead,
    /// What a hint gets on a board that the solver does not support.
    pub(super) effort: Effort,
}

impl Coach {
    /// A coach whose solver has these options. Their control cancels its work on any board.
    ///
    /// When memory is short, it makes do with less than a table of the default size. Any other
    /// size that cannot be had is an error.
    pub fn new(options: Options) -> Coach {
        let lookahead = Lookahead::new(options.control.clone());
        let solver = if options.hash_mib == DEFAULT_HASH_MIB {
            Solver::shrinking_to_fit(options)
        } else {
            Solver::new(options)
        };
        Coach {
            solver,
            lookahead,
            effort: Effort::HARD,
        }
    }

    /// The value of every column in a game that is not over.
    pub fn analyse(&mut self, game: &Game) -> Result<Analysis, SolveError> {
        if game.is_over() {
            return Err(SolveError::GameOver);
        }
        let findings = if Solver::supports(game.rules()) {
            let scores = self.solver.column_scores(game)?;
            scores.map(|score| score.map(Finding::from)).to_vec()
        } else {
            self.lookahead.search_for_scores(game, self.effort)
        };
        self.unless_cancelled(Analysis::new(game, &findings))
    }

    /// The reason for the analysis's [`hint`](Analysis::hint).
    ///
    /// ```
    /// use connect4::coach::{Coach, Pattern};
    /// use connect4::rules::{Game, Numbering, Rules};
    ///
    /// let mut coach = Coach::default();
    /// let analysis = coach.analyse(&Game::from_moves(Rules::STANDARD, [3, 3, 4, 4])?)?;
    /// let why = coach.explain(&analysis)?;
    /// assert_eq!(why.pattern(), Some(Pattern::DoubleThreat));
    /// assert_eq!(
    ///     why.sentence(["Ada", "Bo"], Numbering::FromOne),
    ///     "Column 3 leaves three in a row with both ends open. Bo can block only one."
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, analysis: &Analysis) -> Result<Explanation, SolveError> {
        let game = &analysis.game;
        let best = MoveReview::from_analysis(game, analysis.hint().column, analysis);
        let explanation = Explainer::new(&mut self.solver, game, best.judged()).why_best()?;
        self.unless_cancelled(explanation)
    }

    /// Best play by both sides, as columns, starting with the hint. Of equal moves each side takes
    /// a block, and then the most central.
    ///
    /// On a board that the solver supports it runs to the end of the game. On any other it stops
    /// where the outcome is no longer proven, so it may be empty.
    ///
    /// ```
    /// use connect4::coach::Coach;
    /// use connect4::rules::{Game, Rules};
    ///
    /// let game = Game::from_moves(Rules::STANDARD, [3, 3, 4, 4])?;
    /// assert_eq!(Coach::default().best_line(&game)?, [2, 1, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_line(&mut self, game: &Game) -> Result<Vec<usize>, SolveError> {
        if game.is_over() {
            return Err(SolveError::GameOver);
        }
        if Solver::supports(game.rules()) {
            let score = self.solver.score(game)?;
            return best_moves(&mut self.solver, game, score, usize::MAX);
        }
        let mut game = game.clone();
        let mut line = Vec::new();
        while !game.is_over() {
            // A win needs no search, but the first move must be the hint's own.
            let column = if let Some(win) = game.winning_moves(game.turn()).next()
                && !line.is_empty()
            {
                win
            } else {
                let analysis = self.analyse(&game)?;
                if matches!(analysis.best_value(), Value::Estimate(_)) {
                    break;
                }
                analysis.hint().column
            };
            line.push(column);
            game = after(&game, column);
        }
        Ok(line)
    }

    /// The scores, the best line and the threats of a position that the solver supports.
    pub fn solve(&mut self, game: &Game) -> Result<Solution, SolveError> {
        let columns = self.solver.column_scores(game)?.to_vec();
        let best = columns.iter().flatten().max();
        Ok(Solution {
            score: *best.ok_or(SolveError::GameOver)?,
            columns,
            line: self.best_line(game)?,
            threats: threats(game),
        })
    }

    /// Judges each move, and calls `progress` with how many are done. It starts from the end, where
    /// searches are quick and fill the table for the earlier ones.
    pub fn review(
        &mut self,
        game: &Game,
        progress: impl FnMut(usize),
    ) -> Result<Review, SolveError> {
        self.review_after(game, 0, progress)
    }

    /// As [`review`](Self::review), but leaves out the first `setup` moves, which nobody played.
    pub fn review_after(
        &mut self,
        game: &Game,
        setup: usize,
        mut progress: impl FnMut(usize),
    ) -> Result<Review, SolveError> {
        let setup = setup.min(game.moves().len());
        let share = ((game.moves().len() - setup) as u64).max(HINTS_PER_REVIEW);
        let effort = Effort {
            work: self.effort.work * HINTS_PER_REVIEW / share,
            ..self.effort
        };
        let mut position = game.clone();
        let mut moves: Vec<MoveReview> = Vec::new();
        while position.moves().len() > setup
            && let Some(column) = position.undo()
        {
            let judged = if Solver::supports(game.rules()) {
                self.judge_exactly(&position, column)?
            } else {
                // Nobody is accused of a mistake on less thought than a hint gets.
                let next = moves.last().and_then(|next| next.best_bounds);
                let quick = self.judge_by_lookahead(&position, column, effort, next)?;
                if quick.is_guessed_mistake() && effort.work < self.effort.work {
                    self.judge_by_lookahead(&position, column, self.effort, next)?
                } else {
                    quick
                }
            };
            moves.push(judged.explained(&mut self.solver, &position)?);
            progress(moves.len());
        }
        moves.reverse();
        Ok(Review { setup, moves })
    }

    pub(super) fn judge_exactly(
        &mut self,
        game: &Game,
        column: usize,
    ) -> Result<MoveReview, SolveError> {
        let position = Position::of(game)?;
        let best = self.solver.score_of(position)?;
        let mut played = best;
        let mut best_columns = Vec::new();
        for (other, after) in position.moves() {
            if self.solver.achieves(after, best)? {
                best_columns.push(other);
            } else if other == column {
                played = self.solver.score_of_move(after)?;
            }
        }
        Ok(MoveReview::from_scores(
            game,
            column,
            played,
            best,
            best_columns,
        ))
    }

    /// What was proven of the `next` position carries back to the move that led there, however far
    /// off the end is.
    fn judge_by_lookahead(
        &mut self,
        game: &Game,
        column: usize,
        effort: Effort,
        next: Option<Bounds>,
    ) -> Result<MoveReview, SolveError> {
        let mut findings = self.lookahead.search_for_scores(game, effort);
        if let Some(played) = &mut findings[column]
            && let Some(next) = next
        {
            played.narrow(-next);
        }
        let analysis = Analysis::new(game, &findings);
        self.unless_cancelled(MoveReview::from_analysis(game, column, &analysis))
    }

    /// A cancelled lookahead returns the little that it has, which is no answer.
    fn unless_cancelled<T>(&self, answer: T) -> Result<T, SolveError> {
        if self.solver.control().is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        Ok(answer)
    }
}

impl Default for Coach {
    fn default() -> Coach {
        Coach::new(Options::default())
    }
}
