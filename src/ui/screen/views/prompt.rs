//! The line being typed.

use connect4::record::printable;
use unicode_segmentation::UnicodeSegmentation;

use crate::repl::MAX_LINE_BYTES;
use crate::ui::input::Key;

#[derive(Default)]
pub struct Prompt {
    /// Grows to just past the limit, which is enough to have it refused.
    typed: String,
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.typed
    }

    pub fn clear(&mut self) {
        self.typed.clear();
    }

    /// Edits the line, and returns it if the key ends it.
    pub fn press(&mut self, key: Key) -> Option<String> {
        match key {
            Key::Enter => return Some(std::mem::take(&mut self.typed)),
            Key::Backspace => {
                let last = self.typed.grapheme_indices(true).next_back();
                self.typed.truncate(last.map_or(0, |(start, _)| start));
            }
            Key::Ctrl('w') => {
                let space = self.typed.trim_end().rfind(' ');
                self.typed.truncate(space.map_or(0, |space| space + 1));
            }
            Key::Esc | Key::Ctrl('u') => self.clear(),
            Key::Char(c) if self.typed.len() <= MAX_LINE_BYTES => {
                self.typed += &printable(c.encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
        None
    }
}
