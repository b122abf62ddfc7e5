//! Each rule that cuts the search short, held to the true scores. Each test also checks that its
//! rule came into play, and was sometimes exactly right, so that a bound one too bold would fail.

use super::super::bits::{self, EVEN_ROWS};
use super::super::book::Book;
use super::super::bounds::Bounds;
use super::super::children::Children;
use super::super::cpu::Cpu;
use super::super::node::{Node, win_score};
use super::super::search::{Context, Search};
use super::super::simd::Scalar;
use super::super::table::{SCRAMBLER, Table};
use super::super::{Control, Position, follow_up};
use super::*;

fn late_nodes() -> impl Iterator<Item = (Node, i32)> {
    late_positions()
        .filter_map(|(game, score)| Some((Position::of(&game).unwrap().node().ok()?, score)))
}

#[test]
fn scores_lie_between_the_floor_and_the_ceiling() {
    let mut at_floor = 0;
    let mut at_ceiling = 0;
    for (node, score) in late_nodes() {
        assert!((node.floor()..=node.ceiling()).contains(&score), "{node:?}");
        at_floor += usize::from(score == node.floor() && score < 0);
        at_ceiling += usize::from(score == node.ceiling() && score > 0);
    }
    assert!(at_floor > 100 && at_ceiling > 100);
}

#[test]
fn the_moves_left_out_are_those_that_lose_at_once() {
    for (game, _) in late_positions().step_by(7) {
        let Ok(node) = Position::of(&game).unwrap().node() else {
            continue;
        };
        for column in game.valid_moves() {
            let next = after(&game, column);
            let loses = next
                .valid_moves()
                .any(|reply| after(&next, reply).winner().is_some());
            assert_eq!(node.moves & bits::column_cells(column) == 0, loses);
        }
    }
}

#[test]
fn a_win_next_time_is_seen_exactly_when_there_is_one() {
    let mut just_missed = 0;
    for (node, score) in late_nodes().filter(|(node, _)| node.discs < 40) {
        let wins_next_time = Children::of(&node, Scalar).winning != 0;
        assert_eq!(wins_next_time, score == node.ceiling(), "{node:?}");
        just_missed += usize::from(score > 0 && score == win_score(node.discs + 4));
    }
    assert!(just_missed > 100);
}

#[test]
fn following_up_never_promises_too_much() {
    // Exact promises: by whose turn it is, by whether there are loose cells, and by the score.
    let mut exact = [[[0; 3]; 2]; 2];
    for (node, score) in late_nodes() {
        let Some(promise) = follow_up::guarantee(&node) else {
            continue;
        };
        assert!(promise <= -score, "{node:?}");
        let has_loose_cells = bits::playable(node.filled) & EVEN_ROWS != 0;
        exact[node.discs as usize % 2][usize::from(has_loose_cells)][promise.min(2) as usize] +=
            usize::from(promise == -score);
    }
    let [second_follows, first_follows] = exact;
    assert!(
        second_follows
            .as_flattened()
            .iter()
            .all(|&count| count > 10),
        "{exact:?}"
    );
    assert!(
        first_follows[1][1..].iter().all(|&count| count > 10),
        "{exact:?}"
    );
}

/// Minimax cannot reach these, so the leader tries every line against the strategy's promise.
#[test]
fn following_up_holds_in_the_middle_game() {
    fn survives(
        node: &Node,
        promise: i32,
        seen: &mut std::collections::HashSet<(u64, i32)>,
    ) -> bool {
        let answer_exists = |reply: &Node, seen: &mut _| {
            reply.moves != 0
                && bits::each_bit(reply.moves)
                    .map(|bit| reply.after(1 << bit))
                    .any(|next| match next.moves {
                        0 if next.discs < 42 => win_score(next.discs + 1) >= promise,
                        0 => promise == 0,
                        _ => {
                            follow_up::guarantee(&next).is_some_and(|kept| kept >= promise)
                                && survives(&next, promise, seen)
                        }
                    })
        };
        !seen.insert((node.key(), promise))
            || bits::each_bit(node.moves).all(|bit| answer_exists(&node.after(1 << bit), seen))
    }
    let games = (18..26).flat_map(|moves| quiet_games(6, moves).take(400));
    let nodes = games.filter_map(|game| Position::of(&game).unwrap().node().ok());
    let mut promises = 0;
    for (node, promise) in nodes.filter_map(|node| Some((node, follow_up::guarantee(&node)?))) {
        assert!(
            survives(&node, promise, &mut Default::default()),
            "{node:?}"
        );
        promises += 1;
    }
    assert!(promises > 100, "{promises}");
}

#[test]
fn the_quick_check_hides_no_promise() {
    for (node, _) in late_nodes() {
        let children = Children::of(&node, Scalar);
        for column in
            bits::each_bit((children.columns & !children.worth_following_up(&node, Scalar)).into())
        {
            assert_eq!(follow_up::guarantee(&children.get(&node, column)), None);
        }
    }
}

/// One crowded table serves every target, so stale bounds, evictions and cut-offs through the
/// children's entries all come into it.
#[test]
fn every_probe_returns_a_true_bound() {
    let table = Table::new(0).unwrap();
    let control = Control::default();
    let context = Context {
        table: &table,
        book: Book::NONE,
        control: &control,
        cpu: Cpu::detect(),
    };
    let mut rng = fastrand::Rng::with_seed(8);
    for (node, score) in late_nodes() {
        for target in [rng.i32(-9..=9), score + 1, score] {
            let bound = Search::new(context, &table).probe(&node, target).unwrap();
            let is_true = if bound >= target {
                score >= bound
            } else {
                score <= bound
            };
            assert!(
                is_true,
                "{node:?} scores {score}, but {bound} came back for {target}"
            );
        }
    }
}

#[test]
fn keys_tell_apart_all_but_mirror_images() {
    let mut positions = HashMap::new();
    for (game, _) in late_positions() {
        let position = Position::of(&game).unwrap();
        let first = *positions.entry(position.key()).or_insert(position);
        assert!(first == position || first == position.mirrored());
        assert_eq!(position.key(), position.mirrored().key());
    }
}

#[test]
fn the_table_tells_apart_hashes_that_differ_in_any_one_bit() {
    // Each step of Newton's method doubles the number of right bits.
    let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(SCRAMBLER.wrapping_mul(x)));
    let inverse = (0..6).fold(1, step);
    assert_eq!(inverse.wrapping_mul(SCRAMBLER), 1);
    let mut rng = fastrand::Rng::with_seed(9);
    for table in [0, 3 << 20].map(|bytes| Table::new(bytes).unwrap()) {
        let bucket = |hash: u64| table.bucket(hash.wrapping_mul(inverse) << 8 >> 8);
        for hash in std::iter::repeat_with(|| rng.u64(..)).take(500) {
            bucket(hash).record(5, 5, 100);
            bucket(hash).record(7, 8, 100);
            assert_eq!(bucket(hash).bounds(), Bounds { lower: 5, upper: 7 });
            assert!((0..56).all(|bit| bucket(hash ^ 1 << bit).bounds().settle(0).is_none()));
        }
    }
}
