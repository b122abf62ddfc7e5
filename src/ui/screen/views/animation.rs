//! Things that move. They only ever show the game; no key waits for them.

use std::time::{Duration, Instant};

use connect4::rules::Game;

use crate::ui::draw::{Fall, Glow, Look};

const FRAME_TIME: Duration = Duration::from_millis(16);
const SPINNER_STEP: Duration = Duration::from_millis(100);
/// From the top of any board to the bottom, with the bounce.
const LONGEST_FALL: Duration = Duration::from_millis(400);
/// How much of its speed a disc keeps when it bounces.
const BOUNCE: f32 = 0.2;

/// The fall of the last disc.
#[derive(Default)]
pub struct Gravity {
    /// `None` once a frame has shown it landed.
    start: Option<Instant>,
    duration: Duration,
}

impl Gravity {
    pub fn drop_last_disc(game: &Game, look: Look) -> Gravity {
        match game.last_move() {
            Some(cell) if look.animate => {
                let rows = game.rules().rows();
                let height = (rows - cell.row) as f32 / rows as f32;
                Gravity {
                    start: Some(Instant::now()),
                    duration: LONGEST_FALL.mul_f32(height.sqrt()),
                }
            }
            _ => Gravity::default(),
        }
    }

    /// The same fall, over within `limit`.
    pub fn within(self, limit: Duration) -> Gravity {
        Gravity {
            duration: self.duration.min(limit),
            ..self
        }
    }

    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// Call it before each frame.
    pub fn tick(&mut self) {
        if self.fall().is_none() {
            self.start = None;
        }
    }

    /// Where the disc is now; `None` once it has landed.
    pub fn fall(&self) -> Option<Fall> {
        let part = self.start?.elapsed().div_duration_f32(self.duration);
        (part < 1.0).then_some(Fall(fallen(part)))
    }

    pub fn next_frame(&self) -> Option<Instant> {
        Some(next_step(self.start?, FRAME_TIME))
    }
}

/// How far down a disc is after this part of its time: it drops, bounces once and settles.
fn fallen(part: f32) -> f32 {
    // The drop takes 1, and the bounce as long as gravity needs to turn the disc round and back.
    let time = part * (1.0 + 2.0 * BOUNCE);
    if time < 1.0 {
        time * time
    } else {
        let since = time - 1.0;
        1.0 - since * (2.0 * BOUNCE - since)
    }
}

/// The lighting up of a win, once the last disc has landed.
#[derive(Default)]
pub struct Celebration {
    /// `None` once a frame has shown it over.
    start: Option<Instant>,
    is_for_series: bool,
}

impl Celebration {
    pub fn after(gravity: &Gravity, is_for_series: bool, look: Look) -> Celebration {
        Celebration {
            start: look.animate.then(|| Instant::now() + gravity.duration()),
            is_for_series,
        }
    }

    /// Call it before each frame.
    pub fn tick(&mut self) {
        if self.progress() >= 1.0 {
            self.start = None;
        }
    }

    /// A series keeps its stars when the movement is over.
    pub fn glow(&self) -> Option<Glow> {
        let progress = self.progress();
        (progress < 1.0 || self.is_for_series).then_some(Glow {
            progress,
            is_for_series: self.is_for_series,
        })
    }

    fn progress(&self) -> f32 {
        let seconds = if self.is_for_series { 3.0 } else { 1.2 };
        let elapsed = self
            .start
            .map_or(seconds, |start| start.elapsed().as_secs_f32());
        (elapsed / seconds).min(1.0)
    }

    pub fn next_frame(&self) -> Option<Instant> {
        Some(next_step(self.start?, FRAME_TIME))
    }
}

/// Turns while someone thinks.
#[derive(Clone, Copy)]
pub struct Spinner {
    start: Instant,
    look: Look,
}

impl Spinner {
    pub fn new(look: Look) -> Spinner {
        Spinner {
            start: Instant::now(),
            look,
        }
    }

    pub fn symbol(self) -> char {
        if !self.look.animate {
            return '*';
        }
        let frames = self.look.glyph("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", "|/-\\");
        let steps = self.start.elapsed().div_duration_f32(SPINNER_STEP) as usize;
        frames
            .chars()
            .nth(steps % frames.chars().count())
            .unwrap_or(' ')
    }

    pub fn next_frame(self) -> Option<Instant> {
        self.look
            .animate
            .then(|| next_step(self.start, SPINNER_STEP))
    }
}

/// Steps are counted from the start, so that the time spent drawing does not slow them.
fn next_step(start: Instant, step: Duration) -> Instant {
    start + step * (start.elapsed().div_duration_f64(step) as u32).saturating_add(1)
}
