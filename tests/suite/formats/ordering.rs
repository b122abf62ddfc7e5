//! The search for moves that reach a grid.

use std::collections::HashSet;

use connect4::record::{Grid, GridError};
use connect4::rules::{Board, Cell, Game, Player, Rules};

use crate::support::{play_at_random, random_rules};

/// Each column from the bottom, in `X`, `O` and `.`.
fn grid(rules: Rules, columns: &[&str]) -> Grid {
    let mut grid = Grid::new(rules);
    for (column, discs) in columns.iter().enumerate() {
        for (row, mark) in discs.chars().enumerate() {
            let disc = Player::BOTH.into_iter().find(|side| side.mark() == mark);
            grid.set(Cell { column, row }, disc);
        }
    }
    grid
}

#[test]
fn any_played_position_is_reached_again() {
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..500 {
        let mut game = Game::new(random_rules(&mut rng));
        play_at_random(&mut game, rng.usize(..=400), &mut rng);
        let (record, first) = Grid::of(game.board()).to_record(None).unwrap();
        assert_eq!((record.game.board(), first), (game.board(), Player::One));
        assert_eq!(record.status(), game.status());
        assert_eq!(record.setup, game.moves().len());
    }
}

#[test]
fn a_small_grid_opens_exactly_if_some_game_reaches_it() {
    fn reach(game: &Game, reached: &mut HashSet<Board>) {
        if reached.insert(game.board().clone()) {
            for column in game.valid_moves() {
                let mut next = game.clone();
                next.make_move(column).unwrap();
                reach(&next, reached);
            }
        }
    }
    let rules = Rules::new(4, 3, 3).unwrap();
    let mut reached = HashSet::new();
    reach(&Game::new(rules), &mut reached);

    let stacks = "X O XX XO OX OO XXX XXO XOX XOO OXX OXO OOX OOO ".split(' ');
    let stacks: Vec<_> = stacks.collect();
    let mut opened = 0;
    for number in 0..stacks.len().pow(4) {
        let columns =
            [0, 1, 2, 3].map(|place| stacks[number / stacks.len().pow(place) % stacks.len()]);
        let grid = grid(rules, &columns);
        match grid.to_record(Some(Player::One)) {
            Ok((record, _)) => {
                assert_eq!(Grid::of(record.game.board()), grid);
                opened += 1;
            }
            Err(error) => assert_ne!(error, GridError::Undecided),
        }
    }
    assert_eq!(opened, reached.len());
}

#[test]
fn the_first_mover_is_told_by_the_counts_and_then_by_the_order() {
    let first = |columns, first| {
        let found = grid(Rules::STANDARD, columns).to_record(first);
        found.map(|(record, first)| (record.game.moves().to_vec(), first))
    };
    assert_eq!(first(&["X", "O"], None), Ok((vec![0, 1], Player::One)));
    assert_eq!(
        first(&["X", "O"], Some(Player::Two)),
        Ok((vec![1, 0], Player::Two))
    );
    assert_eq!(first(&["OX"], None), Ok((vec![0, 0], Player::Two)));
    assert_eq!(
        first(&["OX"], Some(Player::One)),
        Err(GridError::Unreachable)
    );
    assert_eq!(first(&["O"], None), Ok((vec![0], Player::Two)));
    assert_eq!(
        first(&["O"], Some(Player::One)),
        Err(GridError::UnevenCounts([0, 1]))
    );
}

#[test]
fn each_flaw_has_its_own_error() {
    for (columns, error) in [
        (
            &["O", ".X"][..],
            GridError::Floating(Cell { column: 1, row: 1 }),
        ),
        (&["XXX", "XXOO"], GridError::UnevenCounts([5, 2])),
        (&["XXXX", "OOOO"], GridError::BothHaveLines),
        (&["XXXXO", "OO"], GridError::PlayedOnAfterWin(Player::One)),
        (
            &["XXXX", "OOO", "OO"],
            GridError::PlayedOnAfterWin(Player::One),
        ),
        (&["XXOO"], GridError::Unreachable),
    ] {
        assert_eq!(grid(Rules::STANDARD, columns).to_record(None), Err(error));
    }
}

#[test]
fn a_search_that_gives_up_does_not_claim_that_no_game_exists() {
    // Nothing can come between the two X of the last column, but the others have countless orders.
    let mut columns = vec!["XOXOXO"; 18];
    columns.push("XXOO");
    let large = grid(Rules::new(20, 20, 20).unwrap(), &columns);
    assert_eq!(large.to_record(None), Err(GridError::Undecided));
    let small = grid(Rules::new(8, 6, 8).unwrap(), &columns[12..]);
    assert_eq!(small.to_record(None), Err(GridError::Unreachable));
}
