//! Thinking that the REPL waits for, while someone else does it.

use connect4::arena::Forfeit;
use connect4::coach::{Analysis, Review};
use connect4::rules::Game;
use connect4::solver::SolveError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Move { game: Game, seed: u64 },
    Analyse(Game),
    Review(Game),
}

#[derive(Debug)]
pub enum Answer {
    Move(Result<usize, Box<Forfeit>>),
    Analysis(Analysis),
    /// This many moves have been judged, and the review goes on.
    Progress(usize),
    Review(Review),
    CoachFailed(SolveError),
}
