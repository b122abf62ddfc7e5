//! Exact scores, and the one formula that says what a win is worth.

use std::fmt;
use std::ops::Neg;

use crate::rules::{Game, Rules};

/// The score of a win by the disc that is played when `discs` of the board's `cells` are filled.
#[inline(always)]
pub const fn win_score(cells: i32, discs: i32) -> i32 {
    (cells + 1 - discs) / 2
}

/// The other way round: the number of the last move whose win is worth `score`.
#[inline(always)]
pub const fn last_move_to_score(cells: i32, score: i32) -> i32 {
    cells + 2 - 2 * score
}

/// What a position is worth to the player to move, under perfect play. Higher is better.
///
/// 0 is a draw. A win scores 22 minus the number of discs that the winner has played when the line
/// is made, and a loss is the negative of the opponent's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

impl Score {
    /// Neither side can force a win.
    pub const DRAW: Score = Score(0);

    /// The slowest win.
    pub(crate) const LAST_MOVE_WIN: Score = Score(1);

    /// The slowest loss.
    pub(crate) const LAST_MOVE_LOSS: Score = Score(-1);

    pub(super) fn new(value: i32) -> Score {
        Score(value as i16)
    }

    /// The number that other solvers print.
    pub fn value(self) -> i32 {
        self.0.into()
    }

    /// What the score means in a position with this many discs on the board.
    pub fn outcome(self, discs: usize) -> Outcome {
        outcome(self.value(), Rules::STANDARD, discs)
    }

    /// What the score means to the player to move in `game`, on any board.
    pub(crate) fn outcome_in(self, game: &Game) -> Outcome {
        outcome(self.value(), game.rules(), game.moves().len())
    }
}

/// Each move that the winner needs after their next one costs a point.
pub(super) fn outcome(score: i32, rules: Rules, discs: usize) -> Outcome {
    let cells = rules.cells() as i32;
    let discs = discs.min(rules.cells()) as i32;
    let moves = |discs| (win_score(cells, discs) - score.abs() + 1).max(0) as usize;
    match score {
        0 => Outcome::Draw,
        1.. => Outcome::Win(moves(discs)),
        _ => Outcome::Loss(moves(discs + 1)),
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a game ends for the player to move, and after how many more of the winner's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `Win(1)` is a win with this very move.
    Win(usize),
    /// The board fills without a line.
    Draw,
    /// `Loss(1)` is a loss to the opponent's next move.
    Loss(usize),
}

/// `win in 5`, `draw` or `loss in 3`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(moves) => write!(f, "win in {moves}"),
            Outcome::Draw => write!(f, "draw"),
            Outcome::Loss(moves) => write!(f, "loss in {moves}"),
        }
    }
}
