use std::fmt;

use super::grid::{MAX_BITS, bits_for};
use crate::rules::Rules;

/// Why there is no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// What was asked for has no answer on this board: it is too wide for
    /// [`column_scores`](super::Solver::column_scores), or is not the one that puzzles are made on.
    NotStandard(Rules),
    /// The board is past the limit that [`Solver::supports`](super::Solver::supports) states.
    TooLarge(Rules),
    /// The game has been won or drawn already.
    GameOver,
    /// A table of this many MiB could not be allocated.
    OutOfMemory(usize),
    /// [`Control::cancel`](super::Control::cancel) was called.
    Cancelled,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SolveError::NotStandard(rules) => {
                write!(
                    f,
                    "this works on the standard game, {}, and not on {rules}",
                    Rules::STANDARD
                )
            }
            SolveError::TooLarge(rules) => write!(
                f,
                "the solver takes boards where columns x (rows + 1) is at most {MAX_BITS}, and on {}x{} it is {}",
                rules.columns(),
                rules.rows(),
                bits_for(*rules)
            ),
            SolveError::GameOver => write!(f, "the game is over"),
            SolveError::OutOfMemory(mib) => write!(f, "cannot allocate a table of {mib} MiB"),
            SolveError::Cancelled => write!(f, "the search was cancelled"),
        }
    }
}

impl std::error::Error for SolveError {}
