//! What the move order knows of the level and diagonal lines that can still be made.

use super::children::Children;
use super::features::{Feature, count};
use super::grid::Grid;
use super::node::Node;
use super::simd::{Bitboards, Word};

/// In the order of [`OpenLines::of_move`]. A *pair* is a line that lacks two discs, and a *single*
/// lacks three. A *likely* line lacks only cells that are playable or on its player's rows.
pub const LINE_FEATURES: [Feature; 24] = [
    ("own-pairs", 1.0),
    ("own-singles", 1.0),
    ("own-likely-lines", 1.0),
    ("empty-lines", 1.0),
    ("their-pairs", 1.0),
    ("their-singles", 1.0),
    ("their-likely-lines", 1.0),
    ("their-playable-pairs", 1.0),
    ("own-pairs-above", 1.0),
    ("own-singles-above", 1.0),
    ("own-likely-lines-above", 1.0),
    ("empty-lines-above", 1.0),
    ("their-pairs-above", 1.0),
    ("their-singles-above", 1.0),
    ("their-likely-lines-above", 1.0),
    ("their-playable-pairs-above", 1.0),
    ("two-under-own-pair", 2.5),
    ("two-under-their-pair", 2.5),
    ("block-makes-a-threat", 2.5),
    ("block-under-own-pair", 2.5),
    ("block-under-their-pair", 2.5),
    ("block-fills-the-column", 2.5),
    ("block-in-the-same-column", 2.5),
    ("replies-that-make-a-threat", 1.0),
];

const KINDS: usize = 8;
const OWN_PAIRS: usize = 0;
const THEIR_PAIRS: usize = 4;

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
    pub fn of(grid: impl Grid<Word = W>, node: &Node<W>) -> OpenLines<W> {
        let mut lines = OpenLines {
            by_direction: [[W::EMPTY; KINDS]; 3],
            own_pairs: W::EMPTY,
            their_pairs: W::EMPTY,
        };
        for (direction, step) in grid.sideways_steps().into_iter().enumerate() {
            let kinds = kinds_along(grid, node, step);
            lines.own_pairs = lines.own_pairs | grid.cells_along(kinds[OWN_PAIRS], step);
            lines.their_pairs = lines.their_pairs | grid.cells_along(kinds[THEIR_PAIRS], step);
            for (raised, starts) in lines.by_direction[direction].iter_mut().zip(kinds) {
                *raised = starts.up(RAISED[direction]);
            }
        }
        lines
    }

    #[inline(always)]
    pub fn of_move<const N: usize>(
        &self,
        grid: impl Grid<Word = W>,
        children: &Children<W, N>,
        column: usize,
    ) -> [i32; LINE_FEATURES.len()] {
        let cell = children.cells[column];
        let mut features = [0; LINE_FEATURES.len()];

        let mut through = [W::EMPTY; 3];
        for (direction, step) in grid.sideways_steps().into_iter().enumerate() {
            for _ in 0..grid.connect() {
                through[direction] = through[direction].down(step) | cell.up(RAISED[direction]);
            }
        }
        for height in 0..2 {
            for kind in 0..KINDS {
                let mut lines = W::EMPTY;
                for (kinds, starts) in self.by_direction.iter().zip(through) {
                    lines = lines | (kinds[kind] & starts.up(height as u32));
                }
                features[height * KINDS + kind] = count(lines);
            }
        }

        let replies = children.replies[column];
        let block = replies & children.threats[column];
        let two_above = cell.up(2) & grid.shape().columns[column];
        features[2 * KINDS..].copy_from_slice(&[
            count(two_above & self.own_pairs),
            count(two_above & self.their_pairs),
            count(block & self.their_pairs),
            count(block.up(1) & self.own_pairs),
            count(block.up(1) & self.their_pairs),
            count(block.up(1) & grid.shape().lid),
            count(block & cell.up(1)),
            count(replies & self.their_pairs),
        ]);
        features
    }
}

/// The first cells of each kind of line, in one direction.
#[inline(always)]
fn kinds_along<G: Grid>(grid: G, node: &Node<G::Word>, step: u32) -> [G::Word; KINDS] {
    let empty = grid.shape().board.without(node.filled);
    let playable = grid.playable(node.filled);
    let own_rows = node.movers_rows(grid);

    // The lines with at least one, two, three and four empty cells, and with a playable one.
    let [mut one, mut two, mut three, mut four, mut near] = [G::Word::EMPTY; 5];
    let [mut gaps, mut landings] = [empty, playable];
    for _ in 0..grid.connect() {
        four = four | (three & gaps);
        three = three | (two & gaps);
        two = two | (one & gaps);
        one = one | gaps;
        near = near | landings;
        gaps = gaps.down(step);
        landings = landings.down(step);
    }
    let pairs = two.without(three);
    let singles = three.without(four);

    let own = grid.lines_along(node.mover | empty, step);
    let theirs = grid.lines_along(node.opponent() | empty, step);
    [
        own & pairs,
        own & singles,
        grid.lines_along(node.mover | (empty & own_rows) | playable, step),
        own & four,
        theirs & pairs,
        theirs & singles,
        grid.lines_along(node.opponent() | empty.without(own_rows) | playable, step),
        theirs & pairs & near,
    ]
}
