//! Each rule that cuts the search short, held to the true scores. Each test also checks that its
//! rule came into play, and was sometimes exactly right, so that a bound one too bold would fail.

use std::cmp::Reverse;

use super::super::children::Children;
use super::super::follow_up;
use super::super::grid::{BitGrid, MAX_COLUMNS, Shape};
use super::super::node::Node;
use super::super::simd::{Scalar, each_bit};
use super::*;

fn children(shape: &Shape, node: &Node) -> Children<u128, MAX_COLUMNS> {
    Children::of(shape, node, Scalar)
}

#[test]
fn scores_lie_between_the_floor_and_the_ceiling() {
    let mut at_floor = 0;
    let mut at_ceiling = 0;
    for (shape, node, score) in solved_nodes() {
        let (floor, ceiling) = (node.floor(shape), node.ceiling(shape));
        assert!((floor..=ceiling).contains(&score), "{node:?}");
        at_floor += usize::from(score == floor && score < 0);
        at_ceiling += usize::from(score == ceiling && score > 0);
    }
    assert!(at_floor > 100 && at_ceiling > 100);
}

#[test]
fn the_moves_left_out_are_those_that_lose_at_once() {
    for (game, _) in solved_games().step_by(23) {
        let Ok(node) = Position::of(&game).unwrap().node() else {
            continue;
        };
        let shape = Shape::of(game.rules());
        for column in game.valid_moves() {
            let loses = can_win(&after(&game, column));
            assert_eq!(node.moves & shape.columns[column] == 0, loses);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_win_next_time_is_seen_exactly_when_there_is_one() {
    let mut just_missed = 0;
    for (shape, node, score) in solved_nodes() {
        if node.ceiling(shape) > 0 {
            let wins_next_time = children(shape, &node).winning != 0;
            assert_eq!(wins_next_time, score == node.ceiling(shape), "{node:?}");
            just_missed += usize::from(score > 0 && score == shape.win_score(node.discs + 4));
        }
    }
    assert!(just_missed > 100);
}

#[test]
#[ignore = "slow"]
fn following_up_never_promises_too_much() {
    // Exact promises, by the parities of the board, by who moves last, and by the score.
    let mut exact = HashMap::new();
    for (shape, node, score) in solved_nodes() {
        let Some(promise) = follow_up::guarantee(shape, &node) else {
            continue;
        };
        assert!(promise <= -score, "{node:?} on {}", shape.rules);
        let parities = (shape.columns() % 2, shape.rows() % 2);
        let kind = (parities, node.moves_last(shape), promise.min(2));
        *exact.entry(kind).or_insert(0) += usize::from(promise == -score);
    }
    // A follower who does not move last needs a threat, and so never promises a mere draw.
    exact.retain(|_, count| *count >= 3);
    assert_eq!(exact.len(), 4 * (3 + 2), "{exact:?}");
}

/// The lines in the cells that following up leaves to the leader. `None` unless the follower moves
/// last and has no threat.
fn lines_left(shape: &Shape, node: &Node, with_loose_cells: bool) -> Option<u128> {
    let empty = shape.board & !node.filled;
    let loose = shape.playable(node.filled) & shape.last_movers_rows;
    let granted = if with_loose_cells { loose } else { 0 };
    let lines = shape.lines(node.mover | (empty & !shape.last_movers_rows) | granted);
    (!node.moves_last(shape) && node.opponent_threats == 0).then_some(lines)
}

/// The cells among which the follower has to answer.
type Answers = fn(&Shape, &Node) -> u128;

/// On top of the leader's disc, or with one loose cell for another.
fn by_following_up(shape: &Shape, node: &Node) -> u128 {
    match node.latest & shape.last_movers_rows {
        0 => node.latest << 1,
        _ => shape.last_movers_rows,
    }
}

/// Whether the player who has just moved scores `promise`, whatever the other does.
fn survives(
    shape: &Shape,
    node: &Node,
    promise: i32,
    allowed: Answers,
    seen: &mut HashMap<u128, bool>,
) -> bool {
    if let Some(&known) = seen.get(&node.key(shape)) {
        return known;
    }
    let moves = |node: Node| each_bit(node.moves).map(move |bit| node.after(shape, 1 << bit));
    let holds = moves(*node).all(|reply| {
        let mut answers: Vec<_> = moves(reply).collect();
        answers.retain(|next| next.latest & allowed(shape, &reply) != 0);
        answers.sort_by_key(|next| (next.moves != 0, Reverse(follow_up::guarantee(shape, next))));
        let is_drawn = reply.discs == shape.cells();
        (is_drawn && promise == 0)
            || answers.iter().any(|next| match next.moves {
                0 => shape.win_score(next.discs + 1) >= promise,
                _ => survives(shape, next, promise, allowed, seen),
            })
    });
    seen.insert(node.key(shape), holds);
    holds
}

/// The leader would have a line, but for a pair of loose cells or a line that is finished sooner.
/// With a free hand the follower would win most of these anyway, and hide a rule that is too bold.
#[test]
#[ignore = "slow"]
fn pairs_and_earlier_lines_hold_where_they_alone_stop_the_leader() {
    let (mut by_pairs, mut by_earlier_lines) = (0, 0);
    for (columns, rows) in [(8, 4), (9, 4), (6, 6), (7, 5)] {
        let shape = &Shape::of(Rules::new(columns, rows, 4).unwrap());
        let cells = shape.rules.cells();
        let games =
            (cells - 24..cells - 10).flat_map(|n| quiet_games(shape.rules, 9, n).take(2500));
        for node in games.filter_map(|game| Position::of(&game).unwrap().node().ok()) {
            if let Some(promise) = follow_up::guarantee(shape, &node)
                && let Some(1..) = lines_left(shape, &node, true)
            {
                let holds = survives(shape, &node, promise, by_following_up, &mut HashMap::new());
                assert!(holds, "{node:?} on {}", shape.rules);
                match lines_left(shape, &node, false) {
                    Some(0) => by_pairs += 1,
                    _ => by_earlier_lines += 1,
                }
            }
        }
    }
    assert!(by_pairs > 30, "{by_pairs}");
    assert!(by_earlier_lines > 30, "{by_earlier_lines}");
}

/// These are beyond the reach of a minimax that tries every move of both players.
#[test]
fn following_up_holds_in_the_middle_game() {
    for (columns, rows) in [(7, 6), (6, 6), (7, 5), (6, 7), (9, 7)] {
        let shape = &Shape::of(Rules::new(columns, rows, 4).unwrap());
        let cells = shape.rules.cells();
        let games = (cells - 24..cells - 16).flat_map(|n| quiet_games(shape.rules, 6, n).take(150));
        let mut promises = 0;
        for node in games.filter_map(|game| Position::of(&game).unwrap().node().ok()) {
            if let Some(promise) = follow_up::guarantee(shape, &node) {
                let holds = survives(
                    shape,
                    &node,
                    promise,
                    |_, node| node.moves,
                    &mut HashMap::new(),
                );
                assert!(holds, "{node:?} on {}", shape.rules);
                promises += 1;
            }
        }
        assert!(promises > 10, "{promises} on {}", shape.rules);
    }
}

#[test]
fn the_quick_check_hides_no_promise() {
    for (shape, node, _) in solved_nodes() {
        let mut children = children(shape, &node);
        let hidden = children.columns & !children.worth_following_up(shape, &node, Scalar);
        for column in each_bit(hidden) {
            let child = children.get(&node, column);
            assert_eq!(follow_up::guarantee(shape, &child), None);
        }
    }
}
