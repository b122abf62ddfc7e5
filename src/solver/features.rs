//! What the move-ordering network is told of a position and of each move, as row numbers.

use super::bits::{self, BOARD, BOTTOM, each_bit};
use super::children::Children;
use super::node::Node;

/// Rows set aside for one bitboard's worth of features.
const PLANE: usize = 64;
/// Either player may be the one to move, and the mover may need a win or only to last.
const SITUATIONS: usize = 4;
const HORIZONS: usize = 22;
const PLANES: usize = 7;

pub const POSITION_ROWS: usize = PLANES * PLANE + SITUATIONS * HORIZONS;
pub const MOVE_ROWS: usize = SITUATIONS * 2 * PLANE;

#[inline(always)]
fn situation(node: &Node, target: i32) -> usize {
    (node.discs & 1) as usize * 2 + usize::from(target > 0)
}

/// The heights, each player's threats and open lines, and the time left. Discs that can no longer
/// be part of a line are left out, as they no longer matter.
#[inline(always)]
pub fn of_position(node: &Node, target: i32, mut row: impl FnMut(usize)) {
    let moves_left = (node.horizon(target) as usize / 2).min(HORIZONS - 1);
    row(PLANES * PLANE + situation(node, target) * HORIZONS + moves_left);
    let playable = bits::playable(node.filled);
    for bit in each_bit(playable) {
        row(bit);
    }

    let mover = (node.mover, node.mover_threats, node.opponent_threats);
    let opponent = (node.opponent(), node.opponent_threats, node.mover_threats);
    for (side, (discs, threats, rival_threats)) in [mover, opponent].into_iter().enumerate() {
        let first_plane = 1 + 3 * ((side ^ node.discs as usize) & 1);
        // Neither side has a playable threat here, so those cells can stand for stacked pairs.
        let stacked_pairs = playable & discs << 1 & discs << 2 & (BOTTOM * 0b1_1111);
        let (ones, twos) = open_lines(discs, discs | (BOARD & !node.filled));
        let planes = [threats & !(rival_threats << 1) | stacked_pairs, ones, twos];
        for (plane, cells) in planes.into_iter().enumerate() {
            for bit in each_bit(cells) {
                row((first_plane + plane) * PLANE + bit);
            }
        }
    }
}

/// The sideways lines within `room` that hold one of `discs`, and those that hold two.
#[inline(always)]
fn open_lines(discs: u64, room: u64) -> (u64, u64) {
    let mut ones = 0;
    let mut twos = 0;
    for step in bits::SIDEWAYS_STEPS {
        let open = bits::lines_along(room, step);
        let one_of_two = discs ^ discs >> step;
        let both = discs & discs >> step;
        let odd = one_of_two ^ one_of_two >> (2 * step);
        let several = both | both >> (2 * step) | (one_of_two & one_of_two >> (2 * step));
        // Lines start in the left four columns, rising ones below and falling ones above, so the
        // diagonals share a half of the word and level lines take the other.

        let pack = |starts: u64| if step == 8 { starts } else { starts << 32 };
        ones |= pack(open & odd & !several);
        twos |= pack(open & !odd & several);
    }
    (ones, twos)
}

/// Where the disc lands, which threats it makes, and whether it forces the reply.
#[inline(always)]
pub fn of_move(
    node: &Node,
    children: &Children,
    column: usize,
    target: i32,
    mut row: impl FnMut(usize),
) {
    const FORCING: u64 = 1 << 6;
    const SPENDS_A_THREAT: u64 = 1 << 7;
    let cell = children.cells[column % 8];
    let threats = children.threats[column % 8];
    let first_row = POSITION_ROWS + situation(node, target) * 2 * PLANE;
    let made = threats & !node.mover_threats & !(node.opponent_threats << 1);
    let forcing = u64::from(threats & bits::playable(node.filled | cell) != 0) * FORCING;
    let spends = u64::from(node.mover_threats & cell << 1 != 0) * SPENDS_A_THREAT;
    row(first_row + cell.trailing_zeros() as usize);
    for bit in each_bit(made | forcing | spends) {
        row(first_row + PLANE + bit);
    }
}
