//! Runs a game's clocks, by the time that it is told.

use std::time::{Duration, Instant};

use connect4::rules::Player;

use crate::evening::Snapshot;

/// A running clock is saved this often, so that a killed game gives little time back.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// How much less a guest may say that a turn took than the host has measured. It covers the link's
/// delay, and the silence after which a link counts as lost.
const LEEWAY: Duration = Duration::from_secs(8);

pub struct Timekeeper {
    /// The game's clocks are right as of this moment. It lies ahead while a disc falls.
    charged_until: Instant,
    next_save: Instant,
    pub is_stopped: bool,
    /// What the mover had when this turn began, and how long the turn has taken here.
    had: Duration,
    measured: Duration,
}

impl Timekeeper {
    /// Stopped, until someone is there to play.
    pub fn new(game: &Snapshot, now: Instant) -> Timekeeper {
        let had = game.clock.map(|clock| clock.left[game.game.turn().index()]);
        Timekeeper {
            charged_until: now,
            next_save: now + SAVE_EVERY,
            is_stopped: true,
            had: had.unwrap_or_default(),
            measured: Duration::ZERO,
        }
    }

    /// Nobody is charged for the time before `start`.
    pub fn begin_turn(&mut self, game: &Snapshot, start: Instant) {
        let is_stopped = self.is_stopped;
        *self = Timekeeper::new(game, start);
        self.is_stopped = is_stopped;
    }

    /// Whose time is running.
    pub fn running(&self, game: &Snapshot) -> Option<Player> {
        (game.is_timed() && !self.is_stopped).then(|| game.game.turn())
    }

    pub fn time_left(&self, game: &Snapshot, side: Player, now: Instant) -> Option<Duration> {
        let left = game.clock?.left[side.index()];
        if self.running(game) != Some(side) {
            return Some(left);
        }
        Some(left.saturating_sub(self.uncharged(game, now)))
    }

    /// Whose clock is running, and what it shows at `now`. The game has to be told.
    pub fn charge(&mut self, game: &Snapshot, now: Instant) -> Option<(Player, Duration)> {
        let running = self.running(game);
        let charged = running.and_then(|side| Some((side, self.time_left(game, side, now)?)));
        if charged.is_some() {
            self.measured += self.uncharged(game, now);
        }
        self.charged_until = self.charged_until.max(now);
        charged
    }

    /// The most that a guest who is to move can have left.
    pub fn most_for_a_guest(&self) -> Duration {
        self.had
            .saturating_sub(self.measured.saturating_sub(LEEWAY))
    }

    /// Says yes once for each save.
    pub fn is_save_due(&mut self, now: Instant) -> bool {
        let is_due = now >= self.next_save;
        if is_due {
            self.next_save = now + SAVE_EVERY;
        }
        is_due
    }

    /// The next save, or the end of the mover's time.
    pub fn deadline(&self, game: &Snapshot) -> Option<Instant> {
        let left = game.clock?.left[self.running(game)?.index()];
        Some(if left.is_zero() && game.remote.is_some() {
            self.next_save
        } else {
            self.next_save.min(self.charged_until + left)
        })
    }

    /// A tick comes every second. Between two machines a much longer gap means that this program
    /// was stopped, and the link with it.
    fn uncharged(&self, game: &Snapshot, now: Instant) -> Duration {
        let gap = now - self.charged_until;
        game.remote.map_or(gap, |_| gap.min(2 * SAVE_EVERY))
    }
}
