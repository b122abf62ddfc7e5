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
pub fn count(cells: impl Word) -> i32 {
    cells.count() as i32
}
