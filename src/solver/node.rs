//! A position inside the search.

use super::bits::{self, BOTTOM, CELLS};
use super::score;

/// The score of a win by the disc that is played when `discs` are on the standard board.
#[inline(always)]
pub const fn win_score(discs: i32) -> i32 {
    score::win_score(CELLS, discs)
}

/// A byte for each column: the mover's discs, and a marker bit just above the highest disc.
#[inline(always)]
pub fn marked_columns(mover: u64, filled: u64) -> u64 {
    mover + filled + BOTTOM
}

/// A number for the position that its mirror image shares, and no other position does.
#[inline(always)]
pub fn key(mover: u64, filled: u64) -> u64 {
    let key = marked_columns(mover, filled);
    key.min(bits::mirror(key))
}

/// A position in which the mover cannot win at once, and need not lose to the next move.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub mover: u64,
    pub filled: u64,
    pub mover_threats: u64,
    pub opponent_threats: u64,
    /// The moves after which the opponent cannot win at once; never empty.
    pub moves: u64,
    pub discs: i32,
}

impl Node {
    #[inline(always)]
    pub fn opponent(&self) -> u64 {
        self.mover ^ self.filled
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        key(self.mover, self.filled)
    }

    /// The best score that the mover can hope for: a win with the move after this one.
    #[inline(always)]
    pub fn ceiling(&self) -> i32 {
        win_score(self.discs + 2)
    }

    /// The worst score that the mover can fear: a loss to the opponent's second move.
    #[inline(always)]
    pub fn floor(&self) -> i32 {
        -win_score(self.discs + 3)
    }

    /// How many more discs can be played before it is known whether the score reaches `target`.
    #[inline(always)]
    pub fn horizon(&self, target: i32) -> i32 {
        let needed_to_win = if target > 0 { target } else { 1 - target };
        score::last_move_to_score(CELLS, needed_to_win) - self.discs
    }

    /// The position after a move. Its `moves` are empty if the move wins by force next time.
    #[inline(always)]
    pub fn after(&self, cell: u64) -> Node {
        let filled = self.filled | cell;
        let threats = bits::threats(self.mover | cell, filled);
        self.child(
            cell,
            threats,
            bits::safe_moves(bits::playable(filled), threats),
        )
    }

    #[inline(always)]
    pub fn child(&self, cell: u64, threats: u64, replies: u64) -> Node {
        Node {
            mover: self.opponent(),
            filled: self.filled | cell,
            mover_threats: self.opponent_threats & !cell,
            opponent_threats: threats,
            moves: replies,
            discs: self.discs + 1,
        }
    }
}
