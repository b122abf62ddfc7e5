//! How the coach goes through a game: exactly from the end, for as far back as the solver reaches.

use super::analysis::Analysis;
use super::judge::Coach;
use super::review::{MoveReview, Review};
use crate::bots::lookahead::Effort;
use crate::rules::{Game, Rules};
use crate::solver::{Bounds, Position, SolveError, Solver};

/// The moves of a review that are out of the solver's reach share the lookahead of this many hints.
const HINTS_PER_REVIEW: u64 = 10;

impl Coach {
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
        let count = (game.moves().len() - setup) as u64;
        let mut is_in_reach = Solver::supports(game.rules());
        self.start_afresh(game)?;
        let mut position = game.clone();
        let mut moves: Vec<MoveReview> = Vec::new();
        while position.moves().len() > setup
            && let Some(column) = position.undo()
        {
            let judge = |solver: &mut Solver| judge_exactly(solver, &position, column);
            let exact = if game.rules() == Rules::STANDARD {
                Some(judge(&mut self.solver)?)
            } else if is_in_reach {
                self.solver.within(2 * self.nodes(game), judge)?
            } else {
                None
            };
            is_in_reach = exact.is_some();
            let judged = match exact {
                Some(judged) => judged,
                None => {
                    let next = moves.last().and_then(|next| next.best_bounds);
                    self.judge_in_haste(&position, column, next, count)?
                }
            };
            moves.push(judged.explained(&mut self.solver, &position)?);
            progress(moves.len());
        }
        moves.reverse();
        Ok(Review { setup, moves })
    }

    /// For one of `count` moves. What was proven of the `next` position carries back to the move
    /// that led there, however far off the end is.
    fn judge_in_haste(
        &mut self,
        game: &Game,
        column: usize,
        next: Option<Bounds>,
        count: u64,
    ) -> Result<MoveReview, SolveError> {
        let full = self.effort;
        let nodes = self.nodes(game) / count;
        let mut judge = |work| {
            let mut findings = self.findings(game, Effort { work, ..full }, nodes)?;
            if let (Some(played), Some(next)) = (&mut findings[column], next) {
                played.narrow(-next);
            }
            let analysis = Analysis::new(game, &findings);
            Ok(MoveReview::from_analysis(game, column, &analysis))
        };
        let work = full.work * HINTS_PER_REVIEW / count.max(HINTS_PER_REVIEW);
        let quick = judge(work)?;
        // Nobody is accused of a mistake on a shorter look ahead than a hint gets.
        if quick.is_guessed_mistake() && work < full.work {
            return judge(full.work);
        }
        Ok(quick)
    }
}

pub(super) fn judge_exactly(
    solver: &mut Solver,
    game: &Game,
    column: usize,
) -> Result<MoveReview, SolveError> {
    let position = Position::of(game)?;
    let best = solver.score_of(position)?;
    let mut played = best;
    let mut best_columns = Vec::new();
    for (other, after) in position.moves() {
        if solver.achieves(after, best)? {
            best_columns.push(other);
        } else if other == column {
            played = solver.score_of_move(after)?;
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
