use std::fmt;

use super::control::Stopped;
use crate::rules::Rules;

/// Why there is no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The game has these rules, not [`Rules::STANDARD`].
    NotStandard(Rules),
    /// The game has been won or drawn already.
    GameOver,
    /// A table of this many MiB could not be allocated.
    OutOfMemory(usize),
    /// [`Control::cancel`](super::Control::cancel) was called.
    Cancelled,
}

impl From<Stopped> for SolveError {
    fn from(_: Stopped) -> SolveError {
        SolveError::Cancelled
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SolveError::NotStandard(rules) => {
                write!(
                    f,
                    "the solver knows only the standard game, {}, not {rules}",
                    Rules::STANDARD
                )
            }
            SolveError::GameOver => write!(f, "the game is over"),
            SolveError::OutOfMemory(mib) => write!(f, "cannot allocate a table of {mib} MiB"),
            SolveError::Cancelled => write!(f, "the search was cancelled"),
        }
    }
}

impl std::error::Error for SolveError {}
