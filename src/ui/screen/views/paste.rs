//! Telling a paste from key presses, by its speed. That works on every terminal, and cannot leave
//! the keyboard waiting for the end of a paste that was cut off.

use std::time::{Duration, Instant};

use crate::ui::input::Key;

/// Nobody types this fast.
const WITHIN_A_BURST: Duration = Duration::from_millis(20);
/// A slow link can hold up the rest of a paste for this long.
const WITHIN_A_PASTE: Duration = Duration::from_millis(400);
/// Text in a burst of this many characters, or with a line break inside, is a paste.
const SHORTEST_PASTE: usize = 4;
/// More than the largest board in any form.
const LONGEST_PASTE: usize = 64 * 1024;

pub enum Burst {
    Keys(Vec<Key>),
    Paste(String),
    TooLong,
}

#[derive(Default)]
pub struct PasteCatcher {
    keys: Vec<Key>,
    last_key_at: Option<Instant>,
}

impl PasteCatcher {
    pub fn push(&mut self, key: Key, now: Instant) {
        if self.keys.len() <= LONGEST_PASTE {
            self.keys.push(key);
        }
        self.last_key_at = Some(now);
    }

    /// When the burst is over, unless more comes.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = if self.is_paste() {
            WITHIN_A_PASTE
        } else {
            WITHIN_A_BURST
        };
        Some(self.last_key_at? + patience)
    }

    pub fn take(&mut self, now: Instant) -> Option<Burst> {
        if now < self.deadline()? {
            return None;
        }
        let is_paste = self.is_paste();
        let keys = std::mem::take(self).keys;
        Some(match keys.len() {
            _ if !is_paste => Burst::Keys(keys),
            ..=LONGEST_PASTE => Burst::Paste(keys.into_iter().filter_map(character).collect()),
            _ => Burst::TooLong,
        })
    }

    fn is_paste(&self) -> bool {
        let text: String = self
            .keys
            .iter()
            .copied()
            .map_while(character)
            .take(SHORTEST_PASTE)
            .collect();
        text.chars().count() == SHORTEST_PASTE || text.trim_end_matches('\n').contains('\n')
    }
}

fn character(key: Key) -> Option<char> {
    match key {
        Key::Char(c) => Some(c),
        Key::Enter => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}
