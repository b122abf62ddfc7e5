//! A position inside the search, and what all its moves lead to.

use super::bits::{self, BOTTOM, CELLS};
use super::follow_up;
use super::lanes::{PerColumn, Word};

/// The score of a win by the disc that is played when `discs` are on the board.
#[inline(always)]
pub const fn win_score(discs: i32) -> i32 {
    (CELLS + 1 - discs) / 2
}

/// A number for the position that its mirror image shares, and no other position does.
#[inline(always)]
pub fn key(mover: u64, filled: u64) -> u64 {
    // The sum leaves a marker bit above the mover's discs in each column.
    let key = mover + filled + BOTTOM;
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
        CELLS + 2 - 2 * needed_to_win - self.discs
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
    fn child(&self, cell: u64, threats: u64, replies: u64) -> Node {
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

/// Every move of a [`Node`], examined side by side. Sets of columns have a bit for each.
pub struct Children {
    /// The columns of the node's safe moves.
    pub columns: u32,
    /// The columns that leave the opponent no safe reply.
    pub winning: u32,
    pub cells: PerColumn,
    /// The mover's threats after each move.
    pub threats: PerColumn,
    /// The opponent's safe replies to each move.
    pub replies: PerColumn,
}

const COLUMN_CELLS: PerColumn = {
    let mut cells = [0; 8];
    let mut column = 0;
    while column < bits::COLUMNS {
        cells[column] = bits::column_cells(column);
        column += 1;
    }
    cells
};

impl Children {
    #[inline(always)]
    pub fn of<W: Word>(node: &Node) -> Children {
        let mut children = Children {
            columns: 0xff,
            winning: 0,
            cells: [0; 8],
            threats: [0; 8],
            replies: [0; 8],
        };
        for lane in (0..8).step_by(W::LANES) {
            let cell = W::all(node.moves) & W::load(&COLUMN_CELLS[lane..]);
            let filled = W::all(node.filled) | cell;
            let threats = bits::threats(W::all(node.mover) | cell, filled);
            let replies = bits::safe_moves(bits::playable(filled), threats);
            cell.store(&mut children.cells[lane..]);
            threats.store(&mut children.threats[lane..]);
            replies.store(&mut children.replies[lane..]);
            children.columns ^= cell.empty_lanes() << lane;
            children.winning |= replies.empty_lanes() << lane;
        }
        children.winning &= children.columns;
        children
    }

    /// The columns after which [`follow_up::guarantee`] may have something to say.
    #[inline(always)]
    pub fn worth_following_up<W: Word>(&self, node: &Node) -> u32 {
        let mut columns = 0;
        for lane in (0..8).step_by(W::LANES) {
            let filled = W::all(node.filled) | W::load(&self.cells[lane..]);
            let threats = W::load(&self.threats[lane..]);
            let second = node.discs % 2 == 1;
            let obstacles = follow_up::obstacles(W::all(node.opponent()), filled, threats, second);
            columns |= obstacles.empty_lanes() << lane;
        }
        columns & self.columns
    }

    #[inline(always)]
    pub fn get(&self, node: &Node, column: usize) -> Node {
        let lane = column % 8;
        node.child(self.cells[lane], self.threats[lane], self.replies[lane])
    }
}
