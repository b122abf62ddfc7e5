//! Runs a game's clocks, by the time that it is told.

use std::time::{Duration, Instant};

use connect4::record::{Ending, Record};
use connect4::rules::{Player, Status};

/// A running clock is saved this often, so that a killed game gives little time back.
const SAVE_EVERY: Duration = Duration::from_secs(1);

pub struct Timekeeper {
    /// The record's clocks are right as of this moment. It lies ahead while a disc falls.
    charged_until: Instant,
    next_save: Instant,
    is_stopped: bool,
}

impl Timekeeper {
    pub fn new(now: Instant) -> Timekeeper {
        Timekeeper {
            charged_until: now,
            next_save: now + SAVE_EVERY,
            is_stopped: false,
        }
    }

    /// Whose time is running. Nobody's is before the first move.
    pub fn running(&self, record: &Record) -> Option<Player> {
        let is_under_way = record.status() == Status::InProgress && !record.game.moves().is_empty();
        (record.clock.is_some() && is_under_way && !self.is_stopped).then(|| record.game.turn())
    }

    pub fn time_left(&self, record: &Record, player: Player, now: Instant) -> Option<Duration> {
        let left = record.clock?.left[player.index()];
        if self.running(record) != Some(player) {
            return Some(left);
        }
        Some(left.saturating_sub(now - self.charged_until))
    }

    /// Brings the record's clocks up to `now`, and ends the game if one has run out.
    pub fn charge(&mut self, record: &mut Record, now: Instant) {
        if let Some(player) = self.running(record)
            && let Some(left) = self.time_left(record, player, now)
            && let Some(clock) = &mut record.clock
        {
            clock.left[player.index()] = left;
            if left.is_zero() {
                record.ending = Some(Ending::OutOfTime(player));
            }
        }
        self.charged_until = self.charged_until.max(now);
    }

    pub fn set_stopped(&mut self, is_stopped: bool) {
        self.is_stopped = is_stopped;
    }

    /// Nobody is charged for the time before `start`.
    pub fn begin_turn(&mut self, start: Instant) {
        self.charged_until = start;
        self.next_save = start + SAVE_EVERY;
    }

    /// Says yes once for each save.
    pub fn is_save_due(&mut self, record: &Record, now: Instant) -> bool {
        let is_due = self.running(record).is_some() && now >= self.next_save;
        if is_due {
            self.next_save = now + SAVE_EVERY;
        }
        is_due
    }

    /// The next save, or the end of the mover's time.
    pub fn deadline(&self, record: &Record) -> Option<Instant> {
        let left = record.clock?.left[self.running(record)?.index()];
        Some(self.next_save.min(self.charged_until + left))
    }
}
