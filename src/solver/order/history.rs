//! Which moves have worked elsewhere in the same search.

use crate::solver::grid::MAX_BITS;
use crate::solver::node::Node;
use crate::solver::simd::Word;

/// No record gets further from zero than this.
const BEST_RECORD: i32 = 4096;
/// A record moves one part in this many of the way to its limit, so old news fades.
const FADING: i32 = 64;

/// For each player, by cell.
pub struct History {
    records: [[i16; MAX_BITS]; 2],
    answers: [[u8; MAX_BITS]; 2],
}

impl History {
    pub fn new() -> History {
        History {
            records: [[0; MAX_BITS]; 2],
            // The last bit of a word is never a cell.
            answers: [[u8::MAX; MAX_BITS]; 2],
        }
    }

    /// From -32 to 31: positive if `cell` has lately worked where earlier tries did not.
    #[inline(always)]
    pub fn record_of<W: Word>(&self, node: &Node<W>, cell: W) -> i32 {
        i32::from(self.records[node.side()][index(cell)]) >> 7
    }

    /// The cell that worked the last time that the opponent played their latest move.
    #[inline(always)]
    pub fn answer<W: Word>(&self, node: &Node<W>) -> W {
        W::cut_from(1 << (u32::from(self.answers[node.side()][index(node.latest)]) % W::BITS))
    }

    /// Notes that `cell` reached the target after the cells in `failed` did not.
    #[inline(always)]
    pub fn learn<W: Word>(&mut self, node: &Node<W>, cell: W, mut failed: W) {
        self.answers[node.side()][index(node.latest)] = index(cell) as u8;
        let mut shift = |cell: W, towards: i32| {
            let record = &mut self.records[node.side()][index(cell)];
            *record += ((towards - i32::from(*record)) / FADING) as i16;
        };
        if !failed.is_empty() {
            shift(cell, BEST_RECORD);
        }
        while !failed.is_empty() {
            shift(failed, -BEST_RECORD);
            failed = failed.without_lowest();
        }
    }
}

#[inline(always)]
fn index(cell: impl Word) -> usize {
    cell.first() as usize % MAX_BITS
}
