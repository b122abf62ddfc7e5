//! The solver against a plain minimax that knows nothing but [`Game`].

mod book;
mod pruning;
mod scores;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use super::{Options, Solver};
use crate::rules::{Cell, Game};

/// A seeded game of this many moves in which no win in one was on offer, if that came about.
fn quiet_game(rng: &mut fastrand::Rng, moves: usize) -> Option<Game> {
    let mut game = Game::default();
    for _ in 0..moves {
        let mut columns: Vec<_> = game.valid_moves().collect();
        rng.shuffle(&mut columns);
        game = columns
            .into_iter()
            .map(|column| after(&game, column))
            .find(|next| {
                !next.is_over()
                    && !next
                        .valid_moves()
                        .any(|c| next.board().is_winning_move(c, next.turn()))
            })?;
    }
    Some(game)
}

fn quiet_games(seed: u64, moves: usize) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || quiet_game(&mut rng, moves)).flatten()
}

fn after(game: &Game, column: usize) -> Game {
    let mut next = game.clone();
    next.make_move(column).unwrap();
    next
}

fn grid_key(game: &Game) -> u128 {
    let cells = (0..42).map(|i| {
        game.board().get(Cell {
            column: i / 6,
            row: i % 6,
        })
    });
    cells.fold(0, |key, disc| {
        key * 3 + disc.map_or(0, |player| player.index() as u128 + 1)
    })
}

/// Every move of every position, with no pruning.
fn minimax(game: &mut Game, known: &mut HashMap<u128, (Vec<usize>, i32)>) -> i32 {
    if game.is_over() {
        let winners_discs = game.moves().len().div_ceil(2) as i32;
        return if game.is_draw() {
            0
        } else {
            winners_discs - 22
        };
    }
    if let Some(&(_, score)) = known.get(&grid_key(game)) {
        return score;
    }
    let mut best = i32::MIN;
    for column in game.valid_moves().collect::<Vec<_>>() {
        game.make_move(column).unwrap();
        best = best.max(-minimax(game, known));
        game.undo();
    }
    known.insert(grid_key(game), (game.moves().to_vec(), best));
    best
}

/// Every position below some seeded late ones, with its true score.
fn late_positions() -> impl Iterator<Item = (Game, i32)> {
    static KNOWN: LazyLock<Vec<(Vec<usize>, i32)>> = LazyLock::new(|| {
        let mut known = HashMap::new();
        for (moves, games) in [(26, 6), (27, 6), (28, 20), (29, 30), (31, 100)] {
            quiet_games(7, moves)
                .take(games)
                .for_each(|mut game| _ = minimax(&mut game, &mut known));
        }
        let mut known: Vec<_> = known.into_values().collect();
        known.sort();
        known
    });
    let game =
        |moves: &[usize]| Game::from_moves(Default::default(), moves.iter().copied()).unwrap();
    KNOWN
        .iter()
        .map(move |(moves, score)| (game(moves), *score))
}

fn solver(threads: usize, hash_mib: usize) -> Solver {
    let threads = NonZeroUsize::new(threads).unwrap();
    Solver::new(Options {
        book: false,
        threads,
        hash_mib,
        ..Options::default()
    })
}
