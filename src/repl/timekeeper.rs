//! Runs a game's clocks, by the time that it is told.

use std::time::{Duration, Instant};

use connect4::record::{Ending, Record};
use connect4::rules::Player;

use super::opening;
use super::players::PlayerKind;

/// A running clock is saved this often, so that a killed game gives little time back.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// How far the two machines of a game may differ about a clock. A move and its answer can each be
/// held up for six seconds before the link counts as lost.
pub const LEEWAY: Duration = Duration::from_secs(15);

/// The opening and the first move cost no time, and gain none.
pub fn is_under_way(record: &Record) -> bool {
    opening::has_played_moves(record) && opening::stage(record).is_none()
}

pub struct Timekeeper {
    /// The record's clocks are right as of this moment. It lies ahead while a disc falls.
    charged_until: Instant,
    next_save: Instant,
    is_stopped: bool,
    /// How long the other machine's clock has shown zero here.
    overdue: Duration,
}

impl Timekeeper {
    /// Stopped, until someone is there to play.
    pub fn new(now: Instant) -> Timekeeper {
        Timekeeper {
            charged_until: now,
            next_save: now + SAVE_EVERY,
            is_stopped: true,
            overdue: Duration::ZERO,
        }
    }

    /// Whose time is running.
    pub fn running(&self, record: &Record) -> Option<Player> {
        let is_timed = record.clock.is_some() && !record.is_over() && is_under_way(record);
        (is_timed && !self.is_stopped).then(|| record.game.turn())
    }

    pub fn time_left(&self, record: &Record, player: Player, now: Instant) -> Option<Duration> {
        let left = record.clock?.left[player.index()];
        if self.running(record) != Some(player) {
            return Some(left);
        }
        Some(left.saturating_sub(self.uncharged(record, now)))
    }

    /// Brings the record's clocks up to `now`, and ends the game if one has run out. Another
    /// machine gets some leeway to say so itself.
    pub fn charge(&mut self, record: &mut Record, now: Instant) {
        let spent = self.uncharged(record, now);
        self.charged_until = self.charged_until.max(now);
        let Some(player) = self.running(record) else {
            return;
        };
        let is_remote = PlayerKind::of(record, player) == PlayerKind::Remote;
        let Some(clock) = &mut record.clock else {
            return;
        };
        let left = &mut clock.left[player.index()];
        self.overdue += spent.saturating_sub(*left);
        *left = left.saturating_sub(spent);
        if left.is_zero() && (!is_remote || self.overdue > LEEWAY) {
            record.ending = Some(Ending::OutOfTime(player));
        }
    }

    /// Takes another machine's word for its own clock, within what was measured here.
    pub fn correct(
        &mut self,
        record: &mut Record,
        player: Player,
        claimed: Duration,
        may_gain: bool,
    ) {
        let is_over = record.ending == Some(Ending::OutOfTime(player));
        let Some(clock) = &mut record.clock else {
            return;
        };
        let control = clock.control_of(player);
        let left = &mut clock.left[player.index()];
        let mut most = *left;
        if may_gain && !is_over {
            most += LEEWAY;
            self.overdue = Duration::ZERO;
        }
        if control.increment().is_zero() {
            most = most.min(control.base());
        }
        *left = claimed.min(most);
    }

    pub fn set_stopped(&mut self, is_stopped: bool) {
        self.is_stopped = is_stopped;
    }

    /// Nobody is charged for the time before `start`.
    pub fn begin_turn(&mut self, start: Instant) {
        self.charged_until = start;
        self.overdue = Duration::ZERO;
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
        Some(if left.is_zero() && record.remote.is_some() {
            self.next_save
        } else {
            self.next_save.min(self.charged_until + left)
        })
    }

    /// A tick comes every second. Between two machines a much longer gap means that this program
    /// was stopped, and the link with it.
    fn uncharged(&self, record: &Record, now: Instant) -> Duration {
        let gap = now - self.charged_until;
        if record.remote.is_some() {
            gap.min(2 * SAVE_EVERY)
        } else {
            gap
        }
    }
}
