//! Things that move. They only ever show the game; it never waits for them.

use std::time::{Duration, Instant};

use connect4::rules::Game;

use crate::ui::draw::{Fall, Look};

pub const FRAME_TIME: Duration = Duration::from_millis(16);
pub const SPINNER_STEP: Duration = Duration::from_millis(100);
/// From the top of any board to the bottom.
const LONGEST_FALL: Duration = Duration::from_millis(280);

/// The fall of the last disc.
#[derive(Clone, Copy, Default)]
pub struct Gravity(Option<(Instant, Duration)>);

impl Gravity {
    pub fn drop_last_disc(game: &Game, look: Look) -> Gravity {
        let rows = game.rules().rows();
        let cell = game.last_move().filter(|_| look.animate);
        let time = |row: usize| LONGEST_FALL.mul_f32(((rows - row) as f32 / rows as f32).sqrt());
        Gravity(cell.map(|cell| (Instant::now(), time(cell.row))))
    }

    /// The same fall, over within `limit`.
    pub fn within(self, limit: Duration) -> Gravity {
        Gravity(self.0.map(|(start, time)| (start, time.min(limit))))
    }

    /// Where the disc is now; `None` once it has landed.
    pub fn fall(self) -> Option<Fall> {
        let (start, time) = self.0?;
        let part = start.elapsed().div_duration_f32(time);
        (part < 1.0).then_some(Fall(part * part))
    }
}

pub fn spinner(since: Instant, look: Look) -> char {
    let steps = if look.animate {
        since.elapsed().div_duration_f32(SPINNER_STEP) as usize
    } else {
        0
    };
    let frames = if look.animate {
        look.glyph("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", "|/-\\")
    } else {
        "*"
    };
    frames
        .chars()
        .nth(steps % frames.chars().count())
        .unwrap_or(' ')
}
