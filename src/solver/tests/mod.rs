//! The solver against a plain minimax that knows nothing but [`Game`].

mod book;
mod pruning;
mod scores;
mod tables;
mod training;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use super::grid::Shape;
use super::node::Node;
use super::{Options, Position, Solver};
use crate::rules::{Cell, Game, Rules};

/// Columns, rows, connect, the cells left empty, and how many such games. Every parity of width and
/// height comes with each length of line, and so do the widest, the tallest and the fullest words.
const BOARDS: &[(usize, usize, usize, usize, usize)] = &[
    (4, 4, 4, 16, 1),
    (4, 4, 3, 16, 1),
    (4, 3, 3, 12, 1),
    (3, 4, 3, 12, 1),
    (5, 3, 3, 15, 1),
    (7, 6, 4, 15, 8),
    (5, 5, 4, 13, 8),
    (7, 5, 4, 14, 10),
    (6, 7, 4, 14, 10),
    (6, 6, 4, 14, 10),
    (6, 6, 5, 12, 4),
    (7, 6, 5, 12, 4),
    (6, 5, 5, 11, 4),
    (5, 7, 5, 12, 4),
    (8, 7, 4, 14, 6),
    (9, 5, 4, 13, 6),
    (9, 7, 4, 14, 6),
    (8, 8, 4, 14, 6),
    (10, 7, 5, 12, 3),
    (14, 3, 4, 9, 3),
    (16, 7, 5, 11, 3),
    (20, 5, 6, 9, 3),
    (6, 20, 6, 14, 3),
];

struct Solved {
    shape: Shape,
    positions: Vec<Known>,
}

struct Known {
    moves: Vec<usize>,
    position: Position,
    score: i32,
}

impl Known {
    fn node(&self) -> Option<(Node, i32)> {
        Some((self.position.node().ok()?, self.score))
    }
}

/// Every position below the seeded games of [`BOARDS`], with its true score.
static SOLVED: LazyLock<Vec<Solved>> = LazyLock::new(|| {
    let solve = |&(columns, rows, connect, empty, games): &(_, _, _, usize, _)| {
        let rules = Rules::new(columns, rows, connect).unwrap();
        let mut known = HashMap::new();
        for mut game in quiet_games(rules, 7, rules.cells() - empty).take(games) {
            minimax(&mut game, &mut known);
        }
        let mut positions: Vec<Known> = known.into_values().collect();
        positions.sort_by(|a, b| (a.moves.len(), &a.moves).cmp(&(b.moves.len(), &b.moves)));
        let shape = Shape::of(rules);
        Solved { shape, positions }
    };
    BOARDS.iter().map(solve).collect()
});

fn solved_games() -> impl Iterator<Item = (Game, i32)> {
    SOLVED.iter().flat_map(|Solved { shape, positions }| {
        positions.iter().map(|known| {
            let game = Game::from_moves(shape.rules, known.moves.iter().copied());
            (game.unwrap(), known.score)
        })
    })
}

fn solved_nodes() -> impl Iterator<Item = (&'static Shape, Node, i32)> {
    SOLVED.iter().flat_map(|Solved { shape, positions }| {
        let nodes = positions.iter().filter_map(Known::node);
        nodes.map(move |(node, score)| (shape, node, score))
    })
}

/// Every move of every position, with no pruning.
fn minimax(game: &mut Game, known: &mut HashMap<Vec<u8>, Known>) -> i32 {
    if game.is_over() {
        let empty = (game.rules().cells() - game.moves().len()) as i32;
        return if game.is_draw() { 0 } else { -1 - empty / 2 };
    }
    let key = grid_key(game);
    if let Some(known) = known.get(&key) {
        return known.score;
    }
    let mut score = i32::MIN;
    for column in game.valid_moves().collect::<Vec<_>>() {
        game.make_move(column).unwrap();
        score = score.max(-minimax(game, known));
        game.undo();
    }
    let found = Known {
        moves: game.moves().to_vec(),
        position: Position::of(game).unwrap(),
        score,
    };
    known.insert(key, found);
    score
}

fn grid_key(game: &Game) -> Vec<u8> {
    let rules = game.rules();
    let disc = |index| {
        let (column, row) = (index / rules.rows(), index % rules.rows());
        let player = game.board().get(Cell { column, row });
        player.map_or(0, |player| player.index() as u8 + 1)
    };
    (0..rules.cells()).map(disc).collect()
}

/// Seeded games of this many moves in which no win in one was ever on offer.
fn quiet_games(rules: Rules, seed: u64, moves: usize) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let mut game = Game::new(rules);
        while game.moves().len() < moves {
            let mut columns: Vec<_> = game.valid_moves().collect();
            rng.shuffle(&mut columns);
            let is_stuck = !columns.into_iter().any(|column| {
                game.make_move(column).unwrap();
                !can_win(&game) || game.undo().is_none()
            });
            if is_stuck {
                (0..rng.usize(2..16)).for_each(|_| _ = game.undo());
            }
        }
        game
    })
}

fn can_win(game: &Game) -> bool {
    game.winning_moves(game.turn()).next().is_some()
}

fn after(game: &Game, column: usize) -> Game {
    let mut next = game.clone();
    next.make_move(column).unwrap();
    next
}

fn mirrored(game: &Game) -> Game {
    let last = game.rules().columns() - 1;
    Game::from_moves(
        game.rules(),
        game.moves().iter().map(|column| last - column),
    )
    .unwrap()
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
