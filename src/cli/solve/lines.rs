//! A position's scores for programs: the line that other solvers print.

use connect4::record::move_string;
use connect4::rules::Game;
use connect4::solver::{Score, SolveError, Solver, WeakScore};

use crate::cli::args::Solve;

/// What Pascal Pons's solver prints for a full column.
const PONS_FULL_COLUMN: &str = "-1000";

pub fn line(solver: &mut Solver, game: &Game, args: &Solve) -> Result<String, SolveError> {
    let scores: Vec<Option<i32>> = match (args.all || args.pons_all, args.is_weak()) {
        // Only Pons's flags let a drawn game get here.
        (true, _) if game.is_draw() => vec![None; game.rules().columns()],
        (false, _) if game.is_draw() => vec![Some(0)],
        (true, true) => values(solver.weak_scores_by_column(game)?, WeakScore::value),
        (true, false) => values(solver.scores_by_column(game)?, Score::value),
        (false, true) => vec![Some(solver.weak_score(game)?.value())],
        (false, false) => vec![Some(solver.score(game)?.value())],
    };
    let full = if args.is_pons() {
        PONS_FULL_COLUMN
    } else {
        "-"
    };
    let mut words = vec![move_string(game)];
    if args.is_pons() && game.moves().is_empty() {
        words[0].clear();
    }
    for score in scores {
        words.push(score.map_or(full.into(), |score| score.to_string()));
    }
    Ok(words.join(" "))
}

fn values<S: Copy>(scores: Vec<Option<S>>, value: fn(S) -> i32) -> Vec<Option<i32>> {
    scores.iter().map(|score| score.map(value)).collect()
}
