use std::fmt;

use super::puzzle::Puzzle;
use crate::rules::MoveError;
use crate::solver::SolveError;

/// Why there is no puzzle, or no verdict on a try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// This length is not in [`Puzzle::WIN_IN`].
    WinIn(usize),
    /// The calendar has no such day.
    NoSuchDate,
    /// The column that was tried cannot be played.
    Move(MoveError),
    /// The solver was cancelled, has no memory, or does not support the board.
    Solve(SolveError),
}

impl From<MoveError> for PuzzleError {
    fn from(error: MoveError) -> PuzzleError {
        PuzzleError::Move(error)
    }
}

impl From<SolveError> for PuzzleError {
    fn from(error: SolveError) -> PuzzleError {
        PuzzleError::Solve(error)
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PuzzleError::WinIn(moves) => write!(
                f,
                "a puzzle is a win in {} to {} moves, not {moves}",
                Puzzle::WIN_IN.start(),
                Puzzle::WIN_IN.end()
            ),
            PuzzleError::NoSuchDate => write!(f, "there is no such date"),
            PuzzleError::Move(error) => error.fmt(f),
            PuzzleError::Solve(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for PuzzleError {}
