//! Playing the games of a schedule: on which thread, and one game from start to end.

use std::io::ErrorKind::{OutOfMemory, WouldBlock};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::contender::{Contender, Seat};
use super::error::ArenaError;
use super::played::{Activity, Listener, Observer, Played, Reporter};
use super::program::TimeBudget;
use super::schedule::{Schedule, Settings, mix};
use super::standings::Standings;
use crate::bots::Level;
use crate::record::{Name, Record};
use crate::rules::Status;
use crate::solver::{Options, share_work};

/// Reading the clock takes longer than a move of `random` or `rocky`, so a long run between them is
/// only sampled. The step is odd, to catch both sides starting.
const ROUNDS_ALL_TIMED: u64 = 1000;
const TIMED_EVERY: u64 = 31;

/// Every contender against every other, or the first against the rest. With one seed, built-in bots
/// play the same games however many jobs there are.
pub struct Tournament {
    contenders: Vec<Contender>,
    schedule: Schedule,
    settings: Settings,
    listener: Option<Arc<dyn Listener>>,
    finished: AtomicU64,
}

impl Tournament {
    /// Checks the entries, and tells equal names apart as `name`, `name-2` and so on.
    pub fn new(entries: Vec<Contender>, settings: Settings) -> Result<Tournament, ArenaError> {
        let schedule = Schedule::new(entries.len(), &settings)?;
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
        Ok(Tournament {
            contenders,
            schedule,
            settings,
            listener: None,
            finished: AtomicU64::new(0),
        })
    }

    /// Lets `listener` hear what the contenders do.
    pub fn set_listener(&mut self, listener: Arc<dyn Listener>) {
        self.listener = Some(listener);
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
        let pairings = self.schedule.pairings().len() as u64;
        self.settings.games.saturating_mul(pairings)
    }

    /// How many games have ended, for another thread to show while [`run`](Tournament::run) runs.
    pub fn finished_games(&self) -> u64 {
        self.finished.load(Relaxed)
    }

    /// Standings with no game counted.
    pub fn empty_standings(&self) -> Standings {
        let names = self.contenders.iter().map(|entry| entry.name().clone());
        Standings::new(names.collect(), self.schedule.pairings())
    }

    /// A game as it would be saved.
    pub fn record(&self, played: &Played) -> Record {
        let name = |contender: usize| self.contenders[contender].name().clone();
        let mut record = Record::new(played.game.clone());
        record.players = played.contenders.map(name);
        record.setup = played.setup;
        record.forfeit = played.forfeit.as_ref().map(|forfeit| forfeit.fault);
        record
    }

    /// Seats everyone, and only then plays. No program is left running when it returns.
    ///
    /// The first job runs on this thread. Those for which the system has no thread or no memory
    /// leave their games to the others.
    pub fn run<O: Observer>(&self, observer: &O) -> Result<Standings, ArenaError> {
        let games = self.total_games().try_into().unwrap_or(usize::MAX);
        let jobs = self.settings.jobs.get().min(games);
        let mut seated = Vec::new();
        for job in 0..jobs {
            match self.seats(jobs) {
                Err(ArenaError::CannotStart { cause, .. })
                    if job > 0 && matches!(cause.kind(), OutOfMemory | WouldBlock) =>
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
        let settings = &self.settings;
        let mut options = Options {
            control: settings.control.clone(),
            ..Options::default()
        };
        options.threads =
            NonZeroUsize::new(options.threads.get() / jobs).unwrap_or(NonZeroUsize::MIN);
        let seat = |(place, contender): (usize, &Contender)| {
            let reporter = Reporter::new(self.listener.clone(), place);
            let budget = TimeBudget::new(settings.time, settings.overage);
            contender.seat_with(settings.rules, budget, reporter, options.clone())
        };
        self.contenders.iter().enumerate().map(seat).collect()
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
                let mut played = self.schedule.start(index, &self.settings);
                match observer.recall(&played) {
                    Some(earlier) => played = earlier,
                    None => self.play(&mut played, &mut seats, observer),
                }
                if self.settings.control.is_cancelled() {
                    return standings;
                }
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

    /// To its end, unless the tournament is cancelled.
    fn play<O: Observer>(&self, played: &mut Played, seats: &mut [Seat], observer: &O) {
        let (index, contenders) = (played.index, played.contenders);
        let game_seed = mix(self.settings.seed, index);
        for (side, contender) in (0..).zip(contenders) {
            seats[contender].begin_game(played, mix(game_seed, side));
        }

        let round = self.schedule.round(index);
        let is_instant = |contender: usize| {
            let level = self.contenders[contender].level();
            matches!(level, Some(Level::Random | Level::Rocky))
        };
        let is_timed = round < ROUNDS_ALL_TIMED
            || round.is_multiple_of(TIMED_EVERY)
            || !contenders.into_iter().all(is_instant);
        while played.status() == Status::InProgress {
            observer.moving(played);
            let side = played.game.turn().index();
            let seat = &mut seats[contenders[side]];
            let asked = (is_timed && !seat.is_starting()).then(Instant::now);
            let reply = seat.choose(&played.game);
            if let Some(asked) = asked {
                played.times[side].add_move(asked.elapsed());
                if let Some(listener) = &self.listener
                    && seat.has_guessed()
                {
                    listener.hear(contenders[side], Some(index), Activity::Guess);
                }
            }
            if self.settings.control.is_cancelled() {
                return;
            }
            match reply {
                Ok(column) => _ = played.game.make_move(column).expect("the seat checked it"),
                Err(forfeit) => played.forfeit = Some(forfeit),
            }
        }
    }
}
