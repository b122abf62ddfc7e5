use std::time::Duration;

use super::super::book::Book;
use super::super::cpu::Cpu;
use super::super::search::{Context, Search};
use super::super::table::Table;
use super::super::{Control, Outcome, Position, SolveError, bits};
use super::*;
use crate::rules::Rules;

#[test]
fn scores_agree_with_minimax() {
    let mut solver = solver(1, 1);
    for (game, score) in late_positions() {
        assert_eq!(
            solver.score(&game).unwrap().value(),
            score,
            "{:?}",
            game.moves()
        );
    }
}

#[test]
fn the_bitboard_agrees_with_the_board() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut game = Game::default();
        while let Ok(position) = Position::of(&game) {
            let wins =
                bits::threats(position.mover, position.filled) & bits::playable(position.filled);
            for (column, row) in (0..7).flat_map(|column| (0..6).map(move |row| (column, row))) {
                let bit = 1 << (8 * column + row);
                let disc = game.board().get(Cell { column, row });
                assert_eq!(position.filled & bit != 0, disc.is_some());
                assert_eq!(position.mover & bit != 0, disc == Some(game.turn()));
                let lands_here = game.board().next_available_row(column) == Some(row);
                assert_eq!(
                    wins & bit != 0,
                    lands_here && game.board().is_winning_move(column, game.turn())
                );
            }
            assert!(
                position
                    .moves()
                    .map(|(column, _)| column)
                    .eq(game.valid_moves())
            );
            game = after(
                &game,
                rng.choice(game.valid_moves().collect::<Vec<_>>()).unwrap(),
            );
        }
    }
}

#[test]
fn mirror_images_score_alike() {
    for game in quiet_games(2, 15).take(20) {
        let mirrored = Game::from_moves(
            Rules::STANDARD,
            game.moves().iter().map(|column| 6 - column),
        );
        let mut scores = solver(1, 4).column_scores(&mirrored.unwrap()).unwrap();
        scores.reverse();
        assert_eq!(solver(1, 4).column_scores(&game).unwrap(), scores);
    }
}

#[test]
fn threads_and_table_size_change_no_score() {
    let mut roomy = solver(1, 64);
    let mut cramped = solver(1, 0);
    let mut team = solver(4, 8);
    for game in quiet_games(3, 12)
        .take(15)
        .chain(quiet_games(3, 13).take(15))
    {
        let score = roomy.score(&game).unwrap();
        assert_eq!(cramped.score(&game).unwrap(), score, "{:?}", game.moves());
        assert_eq!(team.score(&game).unwrap(), score, "{:?}", game.moves());
    }
    assert!(
        roomy.control().nodes() > 500_000,
        "too easy to start threads or fill a table"
    );
}

#[test]
fn every_cpu_searches_the_same_nodes() {
    for game in quiet_games(4, 16).take(30) {
        let node = Position::of(&game).unwrap().node().unwrap();
        let [portable, best] = [Cpu::Portable, Cpu::detect()].map(|cpu| {
            let table = Table::new(1 << 20).unwrap();
            let control = Control::default();
            let mut search = Search::new(
                Context {
                    table: &table,
                    book: Book::NONE,
                    control: &control,
                    cpu,
                },
                &table,
            );
            (search.probe(&node, 1), search.nodes())
        });
        assert_eq!(portable, best);
    }
}

#[test]
fn a_cancelled_search_leaves_nothing_false_behind() {
    let game = Game::from_moves(Rules::STANDARD, [3, 3, 3, 3, 3, 3, 0, 0, 6]).unwrap();
    let mut interrupted = solver(2, 8);
    let control = interrupted.control().clone();
    for (game, nodes) in [(&Game::default(), 20_000), (&Game::default(), 200_000)] {
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while control.nodes() < nodes {
                    std::thread::sleep(Duration::from_millis(1));
                }
                control.cancel();
            });
            assert_eq!(interrupted.score(game), Err(SolveError::Cancelled));
        });
        control.reset();
    }
    assert_eq!(interrupted.score(&game), solver(1, 8).score(&game));
}

#[test]
fn an_outcome_counts_the_winners_moves_to_the_end() {
    let mut solver = solver(1, 4);
    for mut game in quiet_games(5, 20)
        .take(20)
        .chain(quiet_games(5, 21).take(20))
    {
        let mover = game.turn();
        let start = game.moves().len();
        let outcome = solver.score(&game).unwrap().outcome(start);
        while let Ok(scores) = solver.column_scores(&game) {
            game = after(&game, (0..7).max_by_key(|&column| scores[column]).unwrap());
        }
        let moves = (game.moves().len() - start).div_ceil(2);
        let played_out = match game.winner() {
            None => Outcome::Draw,
            Some(winner) if winner == mover => Outcome::Win(moves),
            Some(_) => Outcome::Loss(moves),
        };
        assert_eq!(outcome, played_out);
    }
}
