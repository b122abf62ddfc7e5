//! What the move order knows of any move: small counts that mean the same on every board.

use super::children::Children;
use super::grid::Grid;
use super::history::History;
use super::node::Node;
use super::simd::{Bitboards, Word};

/// A feature's name in `weights.txt`, and how far training nudges its weight at a time. A feature
/// that is often large takes small steps.
pub type Feature = (&'static str, f32);

/// In the order of [`of_move`].
pub const MOVE_FEATURES: [Feature; 20] = [
    ("threats-to-block-at-once", 4.0),
    ("threats-for-later", 3.0),
    ("threats-for-later-on-own-rows", 3.0),
    ("threats-one-disc-away", 3.0),
    ("threats-on-top-of-another", 3.0),
    ("right-under-own-threat", 3.0),
    ("two-under-own-threat", 3.0),
    ("two-under-their-threat", 3.0),
    ("anywhere-under-own-threat", 3.0),
    ("forces-a-disc-onto-own-rows", 3.0),
    ("on-own-rows", 2.0),
    ("fills-the-column", 3.0),
    ("on-own-disc", 2.0),
    ("on-their-disc", 2.0),
    ("on-two-of-their-discs", 3.0),
    ("answered-this-move-before", 2.0),
    ("room-above", 0.6),
    ("columns-from-the-edge", 1.0),
    ("lines-against-following-up", 1.0),
    ("record-in-this-search", 0.2),
];

#[inline(always)]
pub fn of_move<G: Grid, const N: usize>(
    grid: G,
    node: &Node<G::Word>,
    children: &Children<G::Word, N>,
    column: usize,
    history: &History,
) -> [i32; MOVE_FEATURES.len()] {
    let cell = children.cells[column];
    let threats = children.threats[column];
    let above = grid.shape().columns[column].without(node.filled | cell);
    let room = count(above);
    let playable = grid.playable(node.filled | cell);
    let own_rows = node.movers_rows(grid);
    // A threat right above one of the opponent's never comes into play.
    let made = threats.without(node.mover_threats | node.opponent_threats.up(1));
    let on_theirs = cell & node.opponent().up(1);
    [
        count(made & playable),
        count(made.without(playable)),
        count(made.without(playable) & own_rows),
        count(made & playable.up(1)),
        count(made & (threats.up(1) | threats.down(1))),
        count(node.mover_threats & cell.up(1)),
        count(node.mover_threats & above & cell.up(2)),
        count(node.opponent_threats & above & cell.up(2)),
        i32::from(!(node.mover_threats & above).is_empty()),
        count(made & playable & own_rows),
        count(cell & own_rows),
        i32::from(room == 0),
        count(cell & node.mover.up(1)) * i32::from(room >= 2),
        count(on_theirs) * i32::from(room >= 2),
        count(on_theirs & node.opponent().up(2)) * i32::from(room >= 1),
        i32::from(history.is_answer(node, cell)),
        room,
        column.min(grid.columns() - 1 - column).min(3) as i32,
        count(children.obstacles[column]).min(5),
        history.record_of(node, cell),
    ]
}

#[inline(always)]
pub fn count(cells: impl Word) -> i32 {
    cells.count() as i32
}
