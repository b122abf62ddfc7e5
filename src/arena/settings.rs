use std::num::NonZeroUsize;
use std::time::Duration;

use crate::rules::{Game, Rules};
use crate::solver::Control;

/// How a [`Tournament`](super::Tournament) is played. Change the fields of [`Settings::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The board. Standard by default.
    pub rules: Rules,
    /// Games for each pairing, with alternating starts. 20 by default.
    pub games: u64,
    /// The seed of the openings and the built-in bots. 0 by default.
    pub seed: u64,
    /// A program's time for each move. 5 seconds by default.
    pub time: Duration,
    /// A program's reserve for each game, on which moves that take longer draw. None by default.
    pub overage: Duration,
    /// The positions that the games start from in turn, each from both sides. They must have
    /// `rules`, and not be over. With none, the default, games start from the empty board.
    pub from: Vec<Game>,
    /// Whether only the first contender meets the others. By default everyone does.
    pub gauntlet: bool,
    /// How many random moves are then made for each pair of games. None by default.
    pub opening: usize,
    /// How many games are played at once. One by default.
    pub jobs: NonZeroUsize,
    /// Cancelling this stops the tournament, and drops the games in progress.
    pub control: Control,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::STANDARD,
            games: 20,
            seed: 0,
            time: Duration::from_secs(5),
            overage: Duration::ZERO,
            from: Vec::new(),
            gauntlet: false,
            opening: 0,
            jobs: NonZeroUsize::MIN,
            control: Control::default(),
        }
    }
}
