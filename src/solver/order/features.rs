//! What the move order knows of any move. Each feature means the same on every board.

use super::history::History;
use crate::solver::children::Children;
use crate::solver::grid::BitGrid;
use crate::solver::node::Node;
use crate::solver::simd::{Bitboards, Word};

/// A feature's name in `weights.txt`, and how far training nudges its weight at a time. A feature
/// that is often large takes small steps.
pub type Feature = (&'static str, f32);

/// In the order of [`marks`].
pub const MARKS: [Feature; 14] = [
    ("threat-to-block-at-once", 4.0),
    ("threat-for-later", 3.0),
    ("second-threat-for-later", 3.0),
    ("threat-for-later-on-own-rows", 3.0),
    ("threat-one-disc-away", 3.0),
    ("threat-on-top-of-another", 3.0),
    ("threat-right-above", 3.0),
    ("right-under-own-threat", 3.0),
    ("two-under-own-threat", 3.0),
    ("anywhere-under-own-threat", 3.0),
    ("on-own-rows", 2.0),
    ("fills-the-column", 3.0),
    ("on-own-disc", 2.0),
    ("answered-this-move-before", 2.0),
];

/// In the order of [`counts`].
pub const COUNTS: [Feature; 4] = [
    ("room-above", 0.6),
    ("columns-from-the-edge", 1.0),
    ("lines-against-following-up", 1.0),
    ("record-in-this-search", 0.2),
];

/// For a move in each lane, with the mover's `threats` after it: sets of cells, each of which is
/// empty unless the move has that feature.
#[inline(always)]
pub fn marks<G: BitGrid, B: Bitboards<Word = G::Word>>(
    grid: G,
    node: &Node<G::Word>,
    history: &History,
    cell: B,
    threats: B,
) -> [B; MARKS.len()] {
    let board = grid.shape().board;
    let playable = grid.playable(cell.splat(node.filled) | cell);
    let own_rows = cell.splat(node.movers_rows(grid));
    let standing = node.mover_threats;
    // A threat right above one of the opponent's never comes into play.
    let made = threats.without(cell.splat(standing | node.opponent_threats.up(1)));
    let for_later = made.without(playable);
    let has_room_for_two = board.down(1) & board.down(2);
    [
        made & playable,
        for_later,
        for_later.without_lowest(),
        for_later & own_rows,
        made & playable.up(1),
        made & (threats.up(1) | threats.down(1)),
        threats & cell.up(1),
        cell & cell.splat(standing.down(1)),
        cell & cell.splat(standing.down(2) & has_room_for_two),
        cell & cell.splat(grid.whole_columns(standing)),
        cell & own_rows,
        cell & cell.splat(grid.shape().lid.down(1)),
        cell & cell.splat(node.mover.up(1) & has_room_for_two),
        cell & cell.splat(history.answer(node)),
    ]
}

#[inline(always)]
pub fn counts<G: BitGrid, const N: usize>(
    grid: G,
    node: &Node<G::Word>,
    history: &History,
    children: &Children<G::Word, N>,
    column: usize,
) -> [i32; COUNTS.len()] {
    [
        count(grid.shape().columns[column].without(node.filled)),
        column.min(grid.columns() - 1 - column).min(3) as i32,
        count(children.obstacles[column]).min(5),
        history.record_of(node, children.cells[column]),
    ]
}

#[inline(always)]
fn count(cells: impl Word) -> i32 {
    cells.count() as i32
}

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

/// The level and diagonal lines that can still be made.
///
/// A *pair* is a line that lacks two discs, and a *single* lacks three. A *likely* line lacks only
/// cells that are playable or on its player's rows.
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
