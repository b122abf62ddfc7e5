//! What has to be said on standard error while the games go on.

use std::fmt::Display;
use std::sync::Mutex;

use connect4::record::printable;

use crate::cli::errors::say;
use crate::store::files::locked;
use crate::ui::progress_bar;

/// More than these would scroll out of sight anyway.
const MOST_HELD: usize = 100;

pub struct Notices {
    /// While the full screen would hide them.
    held: Mutex<Option<Held>>,
}

#[derive(Default)]
struct Held {
    texts: Vec<String>,
    left_out: u64,
}

impl Notices {
    pub fn new(is_held_back: bool) -> Notices {
        Notices {
            held: Mutex::new(is_held_back.then(Held::default)),
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.tell(printable(&message.to_string()));
    }

    /// `text` may have several lines, and must be safe to print.
    pub fn tell(&self, text: String) {
        match &mut *locked(&self.held) {
            Some(held) if held.texts.len() == MOST_HELD => held.left_out += 1,
            Some(held) => held.texts.push(text),
            None => say(&format!("{}connect4: {text}", progress_bar::erasure())),
        }
    }

    /// Says what was held back, and holds nothing back from now on.
    pub fn release(&self) {
        let held = locked(&self.held).take();
        let Held { texts, left_out } = held.unwrap_or_default();
        texts.into_iter().for_each(|text| self.tell(text));
        if left_out > 0 {
            self.tell(format!("and {left_out} more warnings"));
        }
    }
}
