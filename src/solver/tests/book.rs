use super::super::book::{self, Book};
use super::super::workshop::{BookBuilder, Sample, Sampler, train};
use super::super::{Position, SolveError, network};
use super::*;
use crate::rules::Player;

const BOOK: &[u8] = include_bytes!("../book.bin");

/// Won, drawn and lost for the first player, from Markus Böck's strong solution.
#[test]
fn the_book_has_the_published_counts() {
    let published = [
        [1, 0, 0],
        [1, 2, 4],
        [27, 12, 10],
        [35, 58, 145],
        [690, 200, 230],
        [1_080, 697, 2_486],
        [10_889, 1_943, 3_590],
        [17_507, 5_944, 31_408],
        [124_624, 14_676, 44_975],
    ];
    let mut solver = Solver::default();
    let mut layer = HashMap::from([(0, Vec::new())]);
    for (discs, expected) in published.into_iter().enumerate() {
        let mut counts = [0; 3];
        let mut next = HashMap::new();
        for moves in layer.into_values() {
            let game = Game::from_moves(Default::default(), moves).unwrap();
            let for_mover = if game.is_over() {
                -1
            } else {
                solver.score(&game).unwrap().value().signum()
            };
            counts[(1 + if game.turn() == Player::One {
                -for_mover
            } else {
                for_mover
            }) as usize] += 1;
            if discs == 8 {
                continue;
            }
            for child in game.valid_moves().map(|column| after(&game, column)) {
                next.insert(grid_key(&child), child.moves().to_vec());
            }
        }
        assert_eq!(counts, expected, "{discs} discs");
        layer = next;
    }
    assert_eq!(
        solver.control().nodes(),
        0,
        "a position was missing from the book"
    );
    assert!(BOOK.len() <= 4_000_000);
}

#[test]
fn deep_entries_agree_with_the_search() {
    let mut solver = solver(1, 16);
    for moves in 10..=12 {
        let in_book = |game: Game| {
            Some((
                Book::built_in().score(&Position::of(&game).ok()?.node().ok()?)?,
                game,
            ))
        };
        for (score, game) in quiet_games(10, moves).filter_map(in_book).take(4) {
            assert_eq!(
                solver.score(&game).unwrap().value(),
                score,
                "{:?}",
                game.moves()
            );
        }
    }
}

#[test]
fn book_keys_tell_apart_all_but_mirror_images() {
    let mut keys = HashMap::new();
    for game in (1..=book::MAX_DISCS as usize).flat_map(|moves| quiet_games(11, moves).take(1000)) {
        let position = Position::of(&game).unwrap();
        assert_eq!(
            *keys.entry(book::key(position)).or_insert(position.key()),
            position.key()
        );
    }
}

#[test]
fn the_builder_fills_the_gaps_in_a_book() {
    let games = (0..=8).flat_map(|moves| quiet_games(12, moves).take(2));
    let gaps: Vec<_> = games
        .map(|game| book::key(Position::of(&game).unwrap()))
        .collect();
    let kept = BOOK
        .as_chunks()
        .0
        .iter()
        .filter(|&&entry| !gaps.contains(&book::decode(entry).0));
    let partial: Vec<u8> = kept.flatten().copied().collect();
    assert!(partial.len() < BOOK.len());

    let mut builder = BookBuilder::new(&partial, Options::default())
        .unwrap()
        .unwrap();
    builder.build(0, |_, _| Ok::<(), SolveError>(())).unwrap();
    assert!(builder.to_bytes() == BOOK);
    assert!(
        BookBuilder::new(b"not a book", Options::default())
            .unwrap()
            .is_none()
    );
}

#[test]
fn training_on_samples_lowers_the_regret() {
    let mut sampler = Sampler::new(1).unwrap();
    let samples: Vec<_> = std::iter::repeat_with(|| sampler.next_batch())
        .flatten()
        .take(500)
        .collect();
    assert!(
        samples
            .iter()
            .all(|&sample| Sample::parse(&sample.to_string()) == Some(sample))
    );
    let mut regrets = Vec::new();
    let network = train(samples, 30, |regret| regrets.push(regret));
    assert!(regrets[29] < regrets[0] / 2.0, "{regrets:?}");
    assert_eq!(network.len(), network::ROWS * network::HIDDEN * 2);
}
