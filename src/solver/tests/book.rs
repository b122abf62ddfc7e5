use super::super::book::{self, Book};
use super::super::workshop::BookBuilder;
use super::super::{Position, SolveError};
use super::*;
use crate::rules::Player;

const BOOK: &[u8] = include_bytes!("../book.bin");

fn book_key(game: &Game) -> u32 {
    let position = Position::of(game).unwrap();
    book::key(position.mover, position.filled)
}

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
    let mut layer = HashMap::from([(Vec::new(), Vec::new())]);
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
        for (score, game) in quiet_games(Rules::STANDARD, 10, moves)
            .filter_map(in_book)
            .take(4)
        {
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
    for game in (1..=book::MAX_DISCS as usize)
        .flat_map(|moves| quiet_games(Rules::STANDARD, 11, moves).take(1000))
    {
        let grid = grid_key(&game).min(grid_key(&mirrored(&game)));
        assert_eq!(*keys.entry(book_key(&game)).or_insert(grid.clone()), grid);
        assert_eq!(book_key(&game), book_key(&mirrored(&game)));
    }
}

#[test]
fn the_builder_fills_the_gaps_in_a_book() {
    let games = (0..=8).flat_map(|moves| quiet_games(Rules::STANDARD, 12, moves).take(2));
    let gaps: Vec<_> = games.map(|game| book_key(&game)).collect();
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
fn no_other_board_looks_in_the_book() {
    let game = Game::new(Rules::new(6, 4, 4).unwrap());
    assert_eq!(Solver::default().score(&game).unwrap().value(), -1);
}
