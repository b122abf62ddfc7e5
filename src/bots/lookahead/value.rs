use std::fmt;

use crate::solver::Outcome;

/// What a move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Certain, if both sides play their best. Where the solver ran out of time the end may come sooner:
    /// [`Analysis::is_exact`](crate::coach::Analysis::is_exact) tells.
    Proven(Outcome),
    /// A guess: above zero favours the mover, and 100 is a clear lead.
    Estimate(i32),
}

impl Value {
    /// A number that is higher for a better move.
    pub(crate) fn rank(self) -> i64 {
        const CERTAIN: i64 = 1 << 40;
        match self {
            Value::Proven(Outcome::Win(moves)) => CERTAIN - moves as i64,
            Value::Proven(Outcome::Draw) => 0,
            Value::Proven(Outcome::Loss(moves)) => moves as i64 - CERTAIN,
            Value::Estimate(worth) => worth.into(),
        }
    }
}

/// `win in 5`, `draw`, `loss in 3` or `about +40`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Proven(outcome) => outcome.fmt(f),
            Value::Estimate(worth) => write!(f, "about {worth:+}"),
        }
    }
}
