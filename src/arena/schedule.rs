//! Who plays each game of a tournament, and from which position.

use super::error::ArenaError;
use super::opening::random_opening;
use super::played::Played;
use super::settings::Settings;
use crate::rules::Game;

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
        // Neighbours in the list meet first, so that nobody plays many games in a row.
        let pairings = (1..contenders)
            .flat_map(|gap| (gap..contenders).map(move |b| [b - gap, b]))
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
        let [a, b] = self.pairings[pairing as usize];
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
            contenders: if round.is_multiple_of(2) {
                [a, b]
            } else {
                [b, a]
            },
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

/// A seed for one part of something, unrelated to the seeds of its other parts.
#[inline]
pub fn mix(seed: u64, part: u64) -> u64 {
    let scrambled = |value| fastrand::Rng::with_seed(value).u64(..);
    scrambled(scrambled(seed) ^ part)
}
