//! Thinking that the REPL waits for, while someone else does it.

use connect4::arena::Forfeit;
use connect4::coach::{Analysis, Attempt, Explanation, Hint, Puzzle, Review};
use connect4::rules::Game;
use connect4::solver::SolveError;

use super::command::Wish;
use super::puzzle_supply::{Batch, Recipe};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Move {
        game: Game,
        seed: u64,
    },
    Analyse(Game),
    Advise(Game, Wish),
    /// Of the moves after the first `setup`.
    Review {
        game: Game,
        setup: usize,
    },
    MakePuzzles(Recipe),
    Judge(Puzzle, usize),
}

#[derive(Debug)]
pub enum Answer {
    Move(Result<usize, Box<Forfeit>>),
    /// A move that `perfect` could not prove.
    Guess(usize),
    Analysis(Analysis),
    Advice(Box<Advice>),
    /// This many moves have been judged, and the review goes on.
    Progress(usize),
    Review(Review),
    CoachFailed(SolveError),
    Puzzles(Batch),
    Judged(Attempt),
    /// An error, safe to print.
    PuzzleFailed(String),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Advice {
    pub wish: Wish,
    pub hint: Hint,
    pub explanation: Explanation,
    /// Best play, as far as it is known. Empty unless that was wished for.
    pub line: Vec<usize>,
}
