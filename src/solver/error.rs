//! The one error of the solver, and of all that rests on it.

use super::grid::{MAX_BITS, bits_for};
use crate::rules::Rules;

/// Why there is no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// What was asked for has no answer on this board: it is too wide for
    /// [`column_scores`](super::Solver::column_scores), or is not the one that puzzles are made on.
    #[error(
        "this works on the standard game, {standard}, and not on {0}",
        standard = Rules::STANDARD
    )]
    NotStandard(Rules),
    /// The board is past the limit that [`Solver::supports`](super::Solver::supports) states.
    #[error(
        "the solver takes boards where columns x (rows + 1) is at most {MAX_BITS}, \
         and on {columns}x{rows} it is {bits}",
        columns = .0.columns(),
        rows = .0.rows(),
        bits = bits_for(*.0)
    )]
    TooLarge(Rules),
    /// The game has been won or drawn already.
    #[error("the game is over")]
    GameOver,
    /// A table of this many MiB could not be allocated.
    #[error("cannot allocate a table of {0} MiB")]
    OutOfMemory(usize),
    /// [`Control::cancel`](super::Control::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
}
