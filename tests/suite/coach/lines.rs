//! Threats, the best line, and a solved position as JSON.

use connect4::bots::Level;
use connect4::coach::{Coach, threats};
use connect4::rules::{Board, Cell, Game, Player, Rules};
use connect4::solver::{Outcome, SolveError, Solver};

use super::reasons::{after, played_by};
use crate::support::{game, play_at_random, random_rules};

/// Fills the column up to `cell` with the opponent's discs, and asks the board.
fn would_win(board: &Board, cell: Cell, player: Player) -> bool {
    let mut board = board.clone();
    while board
        .next_available_row(cell.column)
        .is_some_and(|row| row < cell.row)
    {
        board.make_move(cell.column, player.other()).unwrap();
    }
    board.next_available_row(cell.column) == Some(cell.row)
        && board.is_winning_move(cell.column, player)
}

#[test]
fn threats_are_the_cells_where_a_disc_would_win_on_any_board() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut found = 0;
    for _ in 0..200 {
        let rules = random_rules(&mut rng);
        let mut game = Game::new(rules);
        play_at_random(&mut game, rules.cells(), &mut rng);
        assert_eq!(threats(&game), []);
        game.undo();

        let mut expected = Vec::new();
        for player in Player::BOTH {
            for column in 0..rules.columns() {
                for row in 0..rules.rows() {
                    let cell = Cell { column, row };
                    if would_win(game.board(), cell, player) {
                        expected.push((player, cell, (row + 1) % 2 == 1));
                    }
                }
            }
        }
        let said: Vec<_> = threats(&game)
            .iter()
            .map(|threat| (threat.player, threat.cell, threat.is_odd()))
            .collect();
        assert_eq!(said, expected, "{:?}", game.board());
        found += said.len();
    }
    assert!(found > 200, "{found}");
}

#[test]
fn the_best_line_keeps_the_score_to_the_end() {
    let mut coach = Coach::default();
    let mut solver = Solver::default();
    for seed in 0..12 {
        let whole = played_by(Level::Six, Rules::STANDARD, seed);
        let discs = (whole.moves().len() - 1).min(18);
        let mut game = after(&Game::default(), &whole.moves()[..discs]);
        let line = coach.best_line(&game).unwrap();
        assert_eq!(line[0], coach.analyse(&game).unwrap().hint().column);
        for column in line {
            let scores = solver.scores_by_column(&game).unwrap();
            assert_eq!(Some(&scores[column]), scores.iter().max());
            game.make_move(column).unwrap();
        }
        assert_eq!(coach.best_line(&game), Err(SolveError::GameOver));
    }
}

#[test]
fn on_other_boards_the_best_line_goes_as_far_as_is_proven() {
    let mut coach = Coach::default();
    let wide = Game::new(Rules::new(15, 12, 5).unwrap());
    assert_eq!(coach.best_line(&wide).unwrap(), [0; 0]);
    assert!(matches!(coach.solve(&wide), Err(SolveError::TooLarge(_))));

    let open_three = after(&wide, &[6, 6, 7, 7, 8, 8]);
    let line = coach.best_line(&open_three).unwrap();
    assert_eq!(line.len(), 3);
    assert_eq!(after(&open_three, &line).winner(), Some(Player::One));
}

#[test]
fn a_solved_position_prints_as_one_line_of_json() {
    let solution = Coach::default().solve(&game("121212")).unwrap();
    assert_eq!(solution.score.outcome(6), Outcome::Win(1));
    assert_eq!(
        solution.to_json(),
        concat!(
            r#"{"score":18,"columns":[18,-3,-18,-18,-18,-18,-18],"line":[1],"threats":"#,
            r#"[{"player":1,"column":1,"row":4},{"player":2,"column":2,"row":4}]}"#
        )
    );
    let with_a_full_column = Coach::default().solve(&game("444444")).unwrap().to_json();
    assert!(with_a_full_column.starts_with(r#"{"score":1,"columns":[-1,0,1,null,1,0,-1],"#));
}
