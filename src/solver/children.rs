//! What all the moves of a position lead to.

use super::bits;
use super::follow_up;
use super::node::Node;
use super::simd::{Bitboards, InstructionSet, PerColumn};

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
    pub fn of<I: InstructionSet>(node: &Node, cpu: I) -> Children {
        let mut children = Children {
            columns: 0xff,
            winning: 0,
            cells: [0; 8],
            threats: [0; 8],
            replies: [0; 8],
        };
        for lane in (0..8).step_by(I::LANES) {
            let cell = cpu.splat(node.moves) & cpu.load(&COLUMN_CELLS[lane..]);
            let filled = cpu.splat(node.filled) | cell;
            let threats = bits::threats(cpu.splat(node.mover) | cell, filled);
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
    pub fn worth_following_up<I: InstructionSet>(&self, node: &Node, cpu: I) -> u32 {
        let mut columns = 0;
        for lane in (0..8).step_by(I::LANES) {
            let filled = cpu.splat(node.filled) | cpu.load(&self.cells[lane..]);
            let threats = cpu.load(&self.threats[lane..]);
            let second = node.discs % 2 == 1;
            let obstacles =
                follow_up::obstacles(cpu.splat(node.opponent()), filled, threats, second);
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
