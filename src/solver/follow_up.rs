//! What a player can be sure of by always answering directly above the opponent's disc.
//!
//! The *follower* has just moved and the *leader* is to move. Following up pairs the empty cells of
//! a column, and gives the follower the upper one of each pair. The second player takes the even
//! rows everywhere. The first player needs a threat on an odd row: they take the odd rows in its
//! column, which the leader then cannot fill, and the even rows elsewhere.
//!
//! A playable cell on one of the follower's rows has no partner below it. Such *loose* cells are
//! always even in number, so the follower can answer one with another. Cells above a threat on the
//! follower's rows are never reached. If the cells left to the leader hold no line, the leader
//! cannot win. The rules are the claimeven, baseinverse and odd threat of Allis (1988).

use super::bits::{self, BOARD, EVEN_ROWS, ODD_ROWS};
use super::node::Node;
use super::simd::Bitboards;

/// The follower's rows, given their `threats` that cannot be played yet, and all ones if there are
/// no rows to be had.
#[inline(always)]
fn followers_rows<B: Bitboards>(threats: B, follower_is_second: bool) -> (B, B) {
    if follower_is_second {
        (threats.splat(EVEN_ROWS), threats.splat(0))
    } else {
        let odd_threat = bits::lowest(threats & threats.splat(ODD_ROWS));
        (
            threats.splat(EVEN_ROWS) ^ bits::whole_columns(odd_threat),
            odd_threat.is_empty(),
        )
    }
}

/// Not empty if following up fails whatever becomes of the loose cells.
#[inline(always)]
pub fn obstacles<B: Bitboards>(leader: B, filled: B, threats: B, follower_is_second: bool) -> B {
    let waiting = threats.without(bits::playable(filled));
    let (rows, no_rows) = followers_rows(waiting, follower_is_second);
    no_rows | bits::lines(leader | bits::up_to(waiting & rows).without(filled | rows))
}

/// The least that the player who has just moved scores by following up, if that cannot lose.
#[inline(always)]
pub fn guarantee(node: &Node) -> Option<i32> {
    let follower_is_second = node.discs % 2 == 0;
    let playable = bits::playable(node.filled);
    let waiting = node.opponent_threats & !playable;
    let (rows, no_rows) = followers_rows(waiting, follower_is_second);
    let reached = bits::up_to(waiting & rows) & !node.filled;

    // The two leftmost loose cells answer each other; the leader is granted any others.
    let loose = playable & rows;
    let first = bits::lowest(loose);
    let second = bits::lowest(loose ^ first);
    let leaders = node.mover | (reached & !rows) | loose;
    if no_rows | bits::lines(leaders ^ first) | bits::lines(leaders ^ second) != 0 {
        return None;
    }

    let winning_cells = waiting & rows & reached;
    if winning_cells == 0 {
        let followers = node.opponent() | (reached & rows & !loose);
        return Some(i32::from(bits::lines(followers) != 0));
    }
    // At the latest the leader has to play under a threat when only such pairs are left. Each pair
    // of cells that stays empty is a point, and the pair played stands for the point of winning.
    let never_reached = BOARD & !node.filled & !reached;
    Some((never_reached.count_ones() / 2 + winning_cells.count_ones()) as i32)
}
