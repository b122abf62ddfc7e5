//! A column to play, and why, in words.

use std::fmt;

use crate::bots::lookahead::Value;
use crate::solver::Outcome;

/// A column to play. It prints as the reason in words, such as `the only move that draws`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to play.
    pub column: usize,
    /// What that leads to.
    pub value: Value,
    /// What sets it apart.
    pub reason: Reason,
    /// Whether `value` is exact. If not, a win or a loss may come sooner.
    pub(super) is_exact: bool,
    /// Whether it is proven that no move is better.
    pub(super) is_unbeaten: bool,
}

/// What sets a [`Hint`] apart from the other moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The opponent would win there next.
    Blocks,
    /// Every other move is proven to end worse.
    OnlyMove,
    /// No move is known to be better.
    Best,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Outcome::{Draw, Loss, Win};
        use Value::{Estimate, Proven};
        let at_most = if self.is_exact { "" } else { "at most " };
        match (self.reason, self.value) {
            (_, Proven(Win(1))) => write!(f, "wins at once"),
            (Reason::Blocks, Proven(Win(moves))) => {
                write!(f, "blocks a win, and wins in {at_most}{moves} moves")
            }
            (Reason::Blocks, Proven(Loss(1))) => write!(f, "blocks a win, but there is another"),
            (Reason::Blocks, _) => write!(f, "blocks a win"),
            (Reason::OnlyMove, Proven(Win(moves))) => {
                write!(f, "wins in {at_most}{moves} moves, and no other move wins")
            }
            (Reason::OnlyMove, Proven(Draw)) => write!(f, "the only move that draws"),
            (Reason::OnlyMove, Estimate(_)) => {
                write!(f, "the only move that is not proven to lose")
            }
            (_, Proven(Win(moves))) => write!(f, "wins in {at_most}{moves} moves"),
            (_, Proven(Draw)) if self.is_unbeaten => write!(f, "draws, and no move wins"),
            (_, Proven(Draw)) => write!(f, "draws, and no move is proven to win"),
            (_, Proven(Loss(1))) => write!(f, "every move loses at once"),
            (_, Proven(Loss(moves))) if self.is_unbeaten => {
                write!(f, "holds out longest, but loses in {at_most}{moves} moves")
            }
            (_, Proven(Loss(moves))) => write!(
                f,
                "may hold out longest, but loses in {at_most}{moves} moves"
            ),
            (_, Estimate(_)) => write!(f, "looks best (an estimate, not proven)"),
        }
    }
}
