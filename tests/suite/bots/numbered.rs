//! `level-1` to `level-10`, and the rule that moves between them.

use connect4::bots::{Bot, Level};
use connect4::rules::{Game, Player, Rules, Status};
use connect4::solver::{Options, Solver};

use crate::support::{game, play_at_random, random_rules};

fn seeded(level: Level, rules: Rules, seed: u64) -> Box<dyn Bot> {
    let mut bot = level.bot(rules).unwrap();
    bot.reseed(seed);
    bot
}

/// The result of a game in which `bot` is `side`, and its points.
fn play(bot: &mut dyn Bot, side: Player, opponent: &mut dyn Bot) -> (Status, f64) {
    let mut game = Game::default();
    while !game.is_over() {
        let column = if game.turn() == side {
            bot.choose(&game)
        } else {
            opponent.choose(&game)
        };
        game.make_move(column).unwrap();
    }
    let points = game
        .winner()
        .map_or(0.5, |winner| f64::from(winner == side));
    (game.status(), points)
}

fn share_of_points(level: Level, opponent: Level, games: usize) -> f64 {
    let mut bot = seeded(level, Rules::STANDARD, 1);
    let mut opponent = seeded(opponent, Rules::STANDARD, 2);
    let points = |index| play(bot.as_mut(), Player::after(index), opponent.as_mut()).1;
    (0..games).map(points).sum::<f64>() / games as f64
}

#[test]
fn the_levels_are_read_by_name() {
    for (number, &level) in (1..).zip(Level::NUMBERED) {
        assert_eq!(format!("Level-{number}").parse(), Ok(level));
        assert_eq!(
            level.bot(Rules::STANDARD).unwrap().name(),
            format!("level-{number}")
        );
    }
    for name in ["level-0", "level-11", "level-"] {
        assert!(name.parse::<Level>().is_err());
    }
}

#[test]
#[ignore = "slow"]
fn each_level_beats_the_one_below_but_not_always() {
    // The upper levels take too long for more games, so their limits are wider.
    for (pair, games) in Level::NUMBERED
        .windows(2)
        .zip([200, 200, 200, 200, 100, 20, 20, 20, 20])
    {
        let share = share_of_points(pair[1], pair[0], games);
        let expected = if games >= 100 { 0.6..0.85 } else { 0.55..0.97 };
        assert!(expected.contains(&share), "{pair:?}: {share}");
    }
    let lowest = share_of_points(Level::One, Level::Rocky, 400);
    assert!((0.45..0.65).contains(&lowest), "{lowest}");
}

#[test]
fn every_level_takes_a_win_and_blocks_one() {
    for &level in Level::NUMBERED {
        let mut bot = seeded(level, Rules::STANDARD, 1);
        assert_eq!(bot.choose(&game("1223433447")), 3);
        assert_eq!(bot.choose(&game("71717")), 6);
    }
}

#[test]
fn a_low_level_overlooks_diagonals_more_often_than_rows() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut bot = seeded(Level::Three, Rules::STANDARD, 1);
    // For rows and then diagonals: the chances to play under such a threat, and those taken.
    let mut chances = [0.0; 2];
    let mut falls = [0.0; 2];
    for _ in 0..6_000 {
        let mut game = Game::default();
        play_at_random(&mut game, 14, &mut rng);
        let is_urgent = |column| {
            Player::BOTH
                .iter()
                .any(|&p| game.board().is_winning_move(column, p))
        };
        if game.is_over() || game.valid_moves().any(is_urgent) {
            continue;
        }
        let chosen = bot.choose(&game);
        for column in game.valid_moves() {
            let mut next = game.clone();
            next.make_move(column).unwrap();
            if next.make_move(column).is_ok() && next.is_over() {
                let line = next.winning_cells();
                let is_diagonal = line[0].row != line[1].row;
                chances[usize::from(is_diagonal)] += 1.0;
                falls[usize::from(is_diagonal)] += f64::from(chosen == column);
            }
        }
    }
    let [rows, diagonals] = [0, 1].map(|kind| falls[kind] / chances[kind]);
    assert!(
        diagonals > 2.0 * rows && diagonals < 0.2,
        "{falls:?} of {chances:?}"
    );
}

#[test]
fn the_upper_levels_miss_nothing_that_is_near() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut solver = Solver::default();
    let mut bot = seeded(Level::Seven, Rules::STANDARD, 1);
    let mut checked = 0;
    while checked < 60 {
        let mut game = Game::default();
        play_at_random(&mut game, 20, &mut rng);
        if let Ok(scores) = solver.scores_by_column(&game) {
            let best = scores.iter().max().unwrap().unwrap();
            assert_eq!(scores[bot.choose(&game)], Some(best), "{:?}", game.moves());
            checked += 1;
        }
    }
}

#[test]
fn the_levels_play_on_any_board_even_when_cancelled() {
    let mut rng = fastrand::Rng::with_seed(2);
    for &level in Level::NUMBERED {
        for rules in [Rules::STANDARD, random_rules(&mut rng)] {
            let options = Options::default();
            let control = options.control.clone();
            let mut bot = level.bot_with(rules, options).unwrap();
            let mut game = Game::new(rules);
            game.make_move(bot.choose(&game)).unwrap();
            control.cancel();
            while !game.is_over() && game.moves().len() < 12 {
                game.make_move(bot.choose(&game)).unwrap();
            }
        }
    }
}

#[test]
fn a_player_of_fixed_strength_settles_near_half_the_points() {
    for person in [Level::Two, Level::Medium] {
        let mut bot = seeded(person, Rules::STANDARD, 1);
        let mut level = Level::One;
        let mut points = 0.0;
        for index in 0..150 {
            let side = Player::after(index);
            let mut opponent = seeded(level, Rules::STANDARD, 100 + index as u64);
            let (result, won) = play(bot.as_mut(), side, opponent.as_mut());
            level = level.after_game(result, side);
            points += won;
        }
        let share = points / 150.0;
        assert!((0.42..0.56).contains(&share), "{person}: {share}");
    }
}

#[test]
fn the_level_stops_at_both_ends() {
    let won = Status::Won(Player::Two);
    assert_eq!(Level::Ten.after_game(won, Player::Two), Level::Ten);
    assert_eq!(Level::One.after_game(won, Player::One), Level::One);
    assert_eq!(Level::Perfect.after_game(won, Player::Two), Level::Perfect);
}
