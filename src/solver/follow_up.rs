//! What a player can be sure of by always answering directly above the opponent's disc.
//!
//! The *follower* has just moved and the *leader* is to move. Following up pairs the empty cells of
//! a column, and gives the follower the upper one of each pair. The player who would move last
//! takes the top row and every second row below it. The other player needs a threat on one of the
//! other rows: they take those rows in its column, which the leader then cannot fill, and the last
//! mover's rows elsewhere. On the standard board these are the even rows and the odd threat.
//!
//! A playable cell on one of the follower's rows has no partner below it. Such *loose* cells are
//! always even in number, so the follower can answer one with another. Cells above a threat on the
//! follower's rows are never reached. If the cells left to the leader hold no line, the leader
//! cannot win. The rules are the claimeven, baseinverse and odd threat of Allis (1988).

use super::grid::BitGrid;
use super::node::Node;
use super::simd::{Bitboards, Word};

/// The follower's rows, given their `threats` that cannot be played yet, and all ones if there are
/// no rows to be had.
#[inline(always)]
fn followers_rows<G: BitGrid, B>(grid: G, threats: B, follower_moves_last: bool) -> (B, B)
where
    B: Bitboards<Word = G::Word>,
{
    let last_movers_rows = threats.splat(grid.shape().last_movers_rows);
    if follower_moves_last {
        (last_movers_rows, threats.splat(G::Word::EMPTY))
    } else {
        let threat = threats.without(last_movers_rows).lowest();
        (
            last_movers_rows ^ grid.whole_columns(threat),
            threat.if_empty(),
        )
    }
}

/// Not empty if following up fails whatever becomes of the loose cells.
#[inline(always)]
pub fn obstacles<G: BitGrid, B>(
    grid: G,
    leader: B,
    filled: B,
    threats: B,
    follower_moves_last: bool,
) -> B
where
    B: Bitboards<Word = G::Word>,
{
    let waiting = threats.without(grid.playable(filled));
    let (rows, no_rows) = followers_rows(grid, waiting, follower_moves_last);
    no_rows | grid.sideways_lines(leader | grid.up_to(waiting & rows).without(filled | rows))
}

/// The least that the player who has just moved scores by following up, if that cannot lose.
#[inline(always)]
pub fn guarantee<G: BitGrid>(grid: G, node: &Node<G::Word>) -> Option<i32> {
    let playable = grid.playable(node.filled);
    let waiting = node.opponent_threats.without(playable);
    let (rows, no_rows) = followers_rows(grid, waiting, !node.moves_last(grid));
    let reached = grid.up_to(waiting & rows).without(node.filled);

    // The two leftmost loose cells answer each other; the leader is granted any others.
    let loose = playable & rows;
    let first = loose.lowest();
    let second = (loose ^ first).lowest();
    let leaders = node.mover | reached.without(rows) | loose;
    if !(no_rows | grid.lines(leaders ^ first) | grid.lines(leaders ^ second)).is_empty() {
        return None;
    }

    let winning_cells = waiting & rows & reached;
    if winning_cells.is_empty() {
        let followers = node.opponent() | (reached & rows).without(loose);
        return Some(i32::from(!grid.lines(followers).is_empty()));
    }
    // At the latest the leader has to play under a threat when only such pairs are left. Each pair
    // of cells that stays empty is a point, and the pair played stands for the point of winning.
    let never_reached = grid.shape().board.without(node.filled | reached);
    Some((never_reached.count() / 2 + winning_cells.count()) as i32)
}
