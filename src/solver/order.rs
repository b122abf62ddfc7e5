//! The order in which the search tries moves.

use super::bits::{self, EVEN_ROWS, ODD_ROWS, each_bit};
use super::children::Children;
use super::network::HiddenLayer;
use super::node::Node;

/// Within this horizon the network costs more time than it saves.
const SIMPLE_HORIZON: i32 = 13;

/// Columns, the most promising first. Each rank holds its column in its low three bits.
pub struct Ranking([i32; 8]);

const TAKEN: i32 = i32::MIN;

impl Ranking {
    /// Ranks a set of columns for a search of whether `node` scores at least `target`.
    #[inline(always)]
    pub fn of(node: &Node, children: &Children, columns: u32, target: i32) -> Ranking {
        let mut ranks = [TAKEN; 8];
        let rank = |merit: i32, column: usize| merit.max(TAKEN + 8) & !7 | column as i32;
        if node.horizon(target) > SIMPLE_HORIZON && !columns.is_power_of_two() {
            let hidden = HiddenLayer::of(node, target);
            for column in each_bit(columns.into()) {
                ranks[column % 8] = rank(hidden.merit(node, children, column, target), column);
            }
        } else {
            for column in each_bit(columns.into()) {
                ranks[column % 8] = rank(simple_merit(node, children, column) << 3, column);
            }
        }
        Ranking(ranks)
    }
}

impl Iterator for Ranking {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let best = self.0.into_iter().fold(TAKEN, i32::max);
        for rank in &mut self.0 {
            *rank = if *rank == best { TAKEN } else { *rank };
        }
        (best != TAKEN).then_some((best & 7) as usize)
    }
}

/// Threats, above all those on the rows that fall to the mover, then nearness to the centre.
#[inline(always)]
fn simple_merit(node: &Node, children: &Children, column: usize) -> i32 {
    const CENTRALITY: [u32; 8] = [0, 1, 2, 3, 2, 1, 0, 0];
    let lane = column % 8;
    let threats = children.threats[lane] & !(node.opponent_threats << 1);
    let own_rows = if node.discs % 2 == 0 {
        ODD_ROWS
    } else {
        EVEN_ROWS
    };
    let lasting = threats & own_rows & !bits::playable(node.filled | children.cells[lane]);
    (8 * threats.count_ones() + 6 * lasting.count_ones() + CENTRALITY[lane]) as i32
}
