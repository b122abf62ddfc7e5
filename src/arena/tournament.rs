//! A round robin: who plays whom, on which thread, and one game from start to end.

use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use std::time::{Duration, Instant};

use super::contender::Contender;
use super::error::ArenaError;
use super::opening::random_opening;
use super::played::Played;
use super::seat::Seat;
use super::standings::Standings;
use crate::bots::Level;
use crate::record::{Name, Record};
use crate::rules::{Game, Rules, Status};
use crate::solver::{Control, Options, share_work};

/// Reading the clock takes longer than a move of `random` or `rocky`, so a long run between them is
/// only sampled. The step is odd, to catch both sides starting.
const ROUNDS_ALL_TIMED: u64 = 1000;
const TIMED_EVERY: u64 = 31;

/// How a [`Tournament`] is played. Change the fields of [`Settings::default`].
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
    /// How many random moves start each pair of games. None by default.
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
            opening: 0,
            jobs: NonZeroUsize::MIN,
            control: Control::default(),
        }
    }
}

/// Follows a tournament, from the threads that play it. `()` follows nothing.
pub trait Observer: Sync {
    /// A bot is about to be asked for a move. The time spent here is not counted as its own.
    fn moving(&self, _played: &Played) {}

    /// A game has ended. With several jobs, games end out of order.
    fn finished(&self, _played: &Played) {}
}

impl Observer for () {}

/// Every contender against every other. With one seed, built-in bots play the same games however
/// many jobs there are.
pub struct Tournament {
    contenders: Vec<Contender>,
    pairings: Vec<[usize; 2]>,
    settings: Settings,
    /// Where openings of the length asked for are so rare that a game's seed finds none.
    spare_opening: Game,
    finished: AtomicU64,
}

impl Tournament {
    /// Checks the entries, and tells equal names apart as `name`, `name-2` and so on.
    pub fn new(entries: Vec<Contender>, settings: Settings) -> Result<Tournament, ArenaError> {
        if entries.len() < 2 {
            return Err(ArenaError::TooFewContenders);
        }
        let spare_opening = random_opening(settings.rules, settings.opening, settings.seed)
            .ok_or(ArenaError::OpeningTooLong(settings.opening))?;
        let mut contenders: Vec<Contender> = Vec::new();
        for entry in &entries {
            let mut name = entry.name().clone();
            let mut copy = 1;
            let has =
                |list: &[Contender], name: &Name| list.iter().any(|other| other.name() == name);
            while has(&contenders, &name) || (copy > 1 && has(&entries, &name)) {
                copy += 1;
                name = Name::new(&format!("{}-{copy}", entry.name()))?;
            }
            contenders.push(entry.clone().named(name));
        }
        // Neighbours in the list meet first, so that nobody plays many games in a row.
        let count = contenders.len();
        let pairings = (1..count)
            .flat_map(|gap| (gap..count).map(move |b| [b - gap, b]))
            .collect();
        Ok(Tournament {
            contenders,
            pairings,
            settings,
            spare_opening,
            finished: AtomicU64::new(0),
        })
    }

    /// The entries, under the names that the results use.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    /// How it is played.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many games there are in all.
    pub fn total_games(&self) -> u64 {
        self.settings
            .games
            .saturating_mul(self.pairings.len() as u64)
    }

    /// How many games have ended, for another thread to show while [`run`](Tournament::run) runs.
    pub fn finished_games(&self) -> u64 {
        self.finished.load(Relaxed)
    }

    /// Standings with no game counted.
    pub fn empty_standings(&self) -> Standings {
        Standings::new(
            self.contenders
                .iter()
                .map(|contender| contender.name().clone())
                .collect(),
        )
    }

    /// A game as it would be saved.
    pub fn record(&self, played: &Played) -> Record {
        let mut record = Record::new(played.game.clone());
        record.players = played
            .contenders
            .map(|contender| self.contenders[contender].name().clone());
        record.forfeit = played.forfeit.as_ref().map(|forfeit| forfeit.fault);
        record
    }

    /// Seats everyone, and only then plays. No program is left running when it returns.
    ///
    /// The first job runs on this thread. Those for which the system has no thread or no memory
    /// leave their games to the others.
    pub fn run<O: Observer>(&self, observer: &O) -> Result<Standings, ArenaError> {
        let jobs = self
            .settings
            .jobs
            .get()
            .min(self.total_games().try_into().unwrap_or(usize::MAX));
        let mut seated = Vec::new();
        for job in 0..jobs {
            match self.seats(jobs) {
                Err(ArenaError::CannotStart { cause, .. })
                    if job > 0 && cause.kind() == ErrorKind::OutOfMemory =>
                {
                    break;
                }
                seats => seated.push(seats?),
            }
        }
        let next = AtomicU64::new(0);
        let mut standings = self.empty_standings();
        self.finished.store(0, Relaxed);
        for share in share_work(seated, |seats| self.play_share(seats, &next, observer)) {
            standings.merge(share);
        }
        Ok(standings)
    }

    fn seats(&self, jobs: usize) -> Result<Vec<Seat>, ArenaError> {
        let Settings {
            rules,
            time,
            ref control,
            ..
        } = self.settings;
        let mut options = Options {
            control: control.clone(),
            ..Options::default()
        };
        options.threads =
            NonZeroUsize::new(options.threads.get() / jobs).unwrap_or(NonZeroUsize::MIN);
        self.contenders
            .iter()
            .map(|contender| contender.seat(rules, time, options.clone()))
            .collect()
    }

    fn play_share<O: Observer>(
        &self,
        mut seats: Vec<Seat>,
        next: &AtomicU64,
        observer: &O,
    ) -> Standings {
        let total = self.total_games();
        let mut standings = self.empty_standings();
        // Quick games are taken by the batch, or the threads would queue for the counters.
        let mut batch = 1;
        loop {
            let first = next.fetch_add(batch, Relaxed);
            let start = Instant::now();
            let games = first..total.min(first.saturating_add(batch));
            for index in games.clone() {
                let Some(played) = self.play(index, &mut seats, observer) else {
                    return standings;
                };
                standings.add(&played);
                observer.finished(&played);
            }
            if games.is_empty() {
                return standings;
            }
            self.finished.fetch_add(games.end - games.start, Relaxed);
            batch = if start.elapsed() < Duration::from_micros(200) {
                2 * batch
            } else {
                1.max(batch / 2)
            };
        }
    }

    /// `None` if the tournament is cancelled.
    fn play<O: Observer>(&self, index: u64, seats: &mut [Seat], observer: &O) -> Option<Played> {
        let Settings {
            rules,
            seed,
            opening,
            ref control,
            ..
        } = self.settings;
        let round = index / self.pairings.len() as u64;
        let pairing = index % self.pairings.len() as u64;
        let [a, b] = self.pairings[pairing as usize];
        let contenders = if round.is_multiple_of(2) {
            [a, b]
        } else {
            [b, a]
        };
        let game = match opening {
            0 => Game::new(rules),
            _ => random_opening(rules, opening, mix(mix(!seed, pairing), round / 2))
                .unwrap_or_else(|| self.spare_opening.clone()),
        };
        for (side, contender) in (0..).zip(contenders) {
            seats[contender].reseed(mix(mix(seed, index), side));
        }

        let mut played = Played {
            index,
            contenders,
            game,
            forfeit: None,
            times: Default::default(),
        };
        let is_instant = |contender: usize| {
            self.contenders[contender]
                .level()
                .is_some_and(|level| level <= Level::Rocky)
        };
        let is_timed = round < ROUNDS_ALL_TIMED
            || round.is_multiple_of(TIMED_EVERY)
            || !contenders.into_iter().all(is_instant);
        while played.status() == Status::InProgress {
            observer.moving(&played);
            let side = played.game.turn().index();
            let seat = &mut seats[contenders[side]];
            let asked = (is_timed && !seat.is_starting()).then(Instant::now);
            let reply = seat.choose(&played.game);
            if let Some(asked) = asked {
                played.times[side].add_move(asked.elapsed());
            }
            if control.is_cancelled() {
                return None;
            }
            match reply {
                Ok(column) => {
                    _ = played
                        .game
                        .make_move(column)
                        .expect("a seat gives only legal moves")
                }
                Err(forfeit) => played.forfeit = Some(forfeit),
            }
        }
        Some(played)
    }
}

/// A seed for one part of something, unrelated to the seeds of its other parts.
fn mix(seed: u64, part: u64) -> u64 {
    let scrambled = |value| fastrand::Rng::with_seed(value).u64(..);
    scrambled(scrambled(seed) ^ part)
}
