//! How long a program may think.

use std::time::Duration;

/// A time for each move, and a reserve for each game on which slower moves draw.
pub struct Clock {
    per_move: Duration,
    overage: Duration,
    overage_left: Duration,
}

impl Clock {
    pub fn new(per_move: Duration, overage: Duration) -> Clock {
        Clock {
            per_move,
            overage,
            overage_left: overage,
        }
    }

    pub fn begin_game(&mut self) {
        self.overage_left = self.overage;
    }

    pub fn per_move(&self) -> Duration {
        self.per_move
    }

    /// `None` if the games have none.
    pub fn overage_left(&self) -> Option<Duration> {
        (!self.overage.is_zero()).then_some(self.overage_left)
    }

    /// The most that the next move may take.
    pub fn limit(&self) -> Duration {
        self.per_move.saturating_add(self.overage_left)
    }

    pub fn charge(&mut self, move_time: Duration) {
        let excess = move_time.saturating_sub(self.per_move);
        self.overage_left = self.overage_left.saturating_sub(excess);
    }
}
