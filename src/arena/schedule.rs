//! The settings of a tournament, and what follows from them: who plays each game, and from which
//! position.

use std::num::NonZeroUsize;
use std::time::Duration;

use fastrand::Rng;

use super::error::ArenaError;
use super::played::Played;
use crate::rules::{Game, Rules};
use crate::solver::Control;

const ATTEMPTS: usize = 200;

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

/// The games go round by round, and a round has one game of each pairing. Two rounds in a row have
/// the same positions, with the sides swapped.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    empty_board: Game,
}

impl Schedule {
    pub fn new(contenders: usize, settings: &Settings) -> Result<Schedule, ArenaError> {
        if contenders < 2 {
            return Err(ArenaError::TooFewContenders);
        }
        let pairings = all_pairs(contenders)
            .filter(|&[a, _]| a == 0 || !settings.gauntlet)
            .collect();
        let schedule = Schedule {
            pairings,
            empty_board: Game::new(settings.rules),
        };
        for (place, position) in schedule.positions(settings).iter().enumerate() {
            if position.rules() != settings.rules {
                return Err(ArenaError::PositionOfOtherRules(place));
            }
            if position.is_over() {
                return Err(ArenaError::PositionIsOver(place));
            }
            if random_opening(position, settings.opening, settings.seed).is_none() {
                return Err(ArenaError::OpeningTooLong(settings.opening));
            }
        }
        Ok(schedule)
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    #[inline]
    pub fn round(&self, index: u64) -> u64 {
        index / self.pairings.len() as u64
    }

    /// A game before the bots' first move.
    #[inline]
    pub fn start(&self, index: u64, settings: &Settings) -> Played {
        let round = self.round(index);
        let pairing = index % self.pairings.len() as u64;
        let mut contenders = self.pairings[pairing as usize];
        if round % 2 == 1 {
            contenders.reverse();
        }
        let positions = self.positions(settings);
        let position = &positions[(round / 2 % positions.len() as u64) as usize];
        let game = match settings.opening {
            0 if position.moves().is_empty() => Game::new(settings.rules),
            0 => position.clone(),
            moves => {
                let seed = mix(mix(!settings.seed, pairing), round / 2);
                // Openings of that length may be so rare that this seed finds none.
                random_opening(position, moves, seed)
                    .or_else(|| random_opening(position, moves, settings.seed))
                    .expect("`new` found this opening")
            }
        };
        Played {
            index,
            contenders,
            game,
            setup: position.moves().len(),
            forfeit: None,
            is_recalled: false,
            times: Default::default(),
        }
    }

    fn positions<'a>(&'a self, settings: &'a Settings) -> &'a [Game] {
        match &settings.from[..] {
            [] => std::slice::from_ref(&self.empty_board),
            given => given,
        }
    }
}

/// The pairings of a round in which everyone meets everyone, as places in the list of players.
/// Neighbours meet first, so that nobody plays many games in a row.
pub fn all_pairs(players: usize) -> impl Iterator<Item = [usize; 2]> {
    (1..players).flat_map(move |gap| (gap..players).map(move |b| [b - gap, b]))
}

/// `position` with `moves` more random moves, after none of which the next player could win at once;
/// `None` if this seed finds none.
fn random_opening(position: &Game, moves: usize, seed: u64) -> Option<Game> {
    let mut rng = Rng::with_seed(seed);
    (0..ATTEMPTS).find_map(|_| {
        (0..moves).try_fold(position.clone(), |game, _| {
            after_quiet_move(&game, &mut rng)
        })
    })
}

fn after_quiet_move(game: &Game, rng: &mut Rng) -> Option<Game> {
    let mut columns: Vec<_> = game.valid_moves().collect();
    rng.shuffle(&mut columns);
    let is_quiet = |next: &Game| !next.is_over() && !next.can_win(next.turn());
    let after = |column| {
        let mut next = game.clone();
        next.make_move(column).ok()?;
        Some(next)
    };
    columns.into_iter().filter_map(after).find(is_quiet)
}

/// A seed for one part of something, unrelated to the seeds of its other parts.
#[inline]
pub fn mix(seed: u64, part: u64) -> u64 {
    let scrambled = |value| fastrand::Rng::with_seed(value).u64(..);
    scrambled(scrambled(seed) ^ part)
}
