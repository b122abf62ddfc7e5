//! What the move order knows of the level and diagonal lines that can still be made.
//!
//! A *pair* is a line that lacks two discs, and a *single* lacks three. A *likely* line lacks only
//! cells that are playable or on its player's rows.

use super::features::{Feature, count};
use crate::solver::grid::BitGrid;
use crate::solver::node::Node;
use crate::solver::simd::Word;

/// In the order of [`OpenLines::counts`].
pub const LINE_COUNTS: [Feature; KINDS + 2] = [
    ("own-singles", 1.0),
    ("own-likely-lines", 1.0),
    ("their-pairs", 1.0),
    ("their-singles", 1.0),
    ("their-likely-lines", 1.0),
    ("own-pairs-above", 1.0),
    ("empty-lines-above", 1.0),
    ("their-singles-above", 1.0),
    ("two-under-own-pair", 2.5),
    ("replies-that-make-a-threat", 1.0),
];

const KINDS: usize = 8;

/// A line goes by its first cell, raised this far for each direction. That keeps the lines through
/// one cell apart, so that one count takes in all three directions.
const RAISED: [u32; 3] = [1, 2, 0];

pub struct OpenLines<W> {
    by_direction: [[W; KINDS]; 3],
    /// The cells where the mover would make a threat.
    own_pairs: W,
    their_pairs: W,
}

impl<W: Word> OpenLines<W> {
    #[inline(always)]
    pub fn of(grid: impl BitGrid<Word = W>, node: &Node<W>) -> OpenLines<W> {
        let mut lines = OpenLines {
            by_direction: [[W::EMPTY; KINDS]; 3],
            own_pairs: W::EMPTY,
            their_pairs: W::EMPTY,
        };
        let [right, falling, rising] = grid.sideways_steps();
        lines.add(grid, node, 0, right);
        lines.add(grid, node, 1, falling);
        lines.add(grid, node, 2, rising);
        lines
    }

    #[inline(always)]
    fn add(&mut self, grid: impl BitGrid<Word = W>, node: &Node<W>, direction: usize, step: u32) {
        let empty = grid.shape().board.without(node.filled);
        let playable = grid.playable(node.filled);
        let own_rows = node.movers_rows(grid);

        // The lines with at least one, two, three and four empty cells.
        let [mut one, mut two, mut three, mut four] = [W::EMPTY; 4];
        let mut gaps = empty;
        for _ in 0..grid.connect() {
            four = four | (three & gaps);
            three = three | (two & gaps);
            two = two | (one & gaps);
            one = one | gaps;
            gaps = gaps.down(step);
        }
        let (pairs, singles) = (two.without(three), three.without(four));
        let own = grid.lines_along(node.mover | empty, step);
        let theirs = grid.lines_along(node.opponent() | empty, step);

        self.own_pairs = self.own_pairs | grid.cells_along(own & pairs, step);
        self.their_pairs = self.their_pairs | grid.cells_along(theirs & pairs, step);
        self.by_direction[direction] = [
            own & singles,
            grid.lines_along(node.mover | (empty & own_rows) | playable, step),
            theirs & pairs,
            theirs & singles,
            grid.lines_along(node.opponent() | empty.without(own_rows) | playable, step),
            (own & pairs).down(1),
            (own & four).down(1),
            (theirs & singles).down(1),
        ];
        for starts in &mut self.by_direction[direction] {
            *starts = starts.up(RAISED[direction]);
        }
    }

    /// For a move to `cell`, which leaves the opponent `replies`.
    #[inline(always)]
    pub fn counts(
        &self,
        grid: impl BitGrid<Word = W>,
        cell: W,
        replies: W,
    ) -> [i32; LINE_COUNTS.len()] {
        let mut through = [W::EMPTY; KINDS];
        for (direction, step) in grid.sideways_steps().into_iter().enumerate() {
            let mut starts = W::EMPTY;
            for _ in 0..grid.connect() {
                starts = starts.down(step) | cell.up(RAISED[direction]);
            }
            for (lines, kind) in through.iter_mut().zip(self.by_direction[direction]) {
                *lines = *lines | (kind & starts);
            }
        }
        let mut counts = [0; LINE_COUNTS.len()];
        for (counted, lines) in counts.iter_mut().zip(through) {
            *counted = count(lines);
        }
        let above = cell.up(1) & grid.shape().board;
        counts[KINDS] = count(above.up(1) & self.own_pairs);
        counts[KINDS + 1] = count(replies & self.their_pairs);
        counts
    }
}
