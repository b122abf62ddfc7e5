//! The line being typed.

use connect4::record::printable;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;

use crate::repl::MAX_LINE_BYTES;

#[derive(Default)]
pub struct Prompt {
    /// Grows to just past the limit, which is enough to have it refused.
    typed: String,
    follows_return: bool,
}

impl Prompt {
    pub fn text(&self) -> &str {
        &self.typed
    }

    pub fn clear(&mut self) {
        self.typed.clear();
    }

    /// Edits the line, and returns it if the key ends it.
    pub fn press(&mut self, key: KeyEvent) -> Option<String> {
        let follows_return =
            std::mem::replace(&mut self.follows_return, key.code == KeyCode::Enter);
        let held = key.modifiers - KeyModifiers::SHIFT;
        // Windows reports AltGr as both.
        let is_text =
            held.is_empty() || (cfg!(windows) && held == KeyModifiers::CONTROL | KeyModifiers::ALT);
        match (held, key.code) {
            // A line feed arrives as Ctrl-J, and after a carriage return it is the same Enter.
            (KeyModifiers::CONTROL, KeyCode::Char('j')) if follows_return => {}
            (_, KeyCode::Enter) | (KeyModifiers::CONTROL, KeyCode::Char('j')) => {
                return Some(std::mem::take(&mut self.typed));
            }
            (_, KeyCode::Backspace) | (KeyModifiers::CONTROL, KeyCode::Char('h')) => {
                let last = self.typed.grapheme_indices(true).next_back();
                self.typed.truncate(last.map_or(0, |(start, _)| start));
            }
            (KeyModifiers::CONTROL, KeyCode::Char('w')) => {
                self.typed.truncate(
                    self.typed
                        .trim_end()
                        .rfind(' ')
                        .map_or(0, |space| space + 1),
                );
            }
            (_, KeyCode::Esc) | (KeyModifiers::CONTROL, KeyCode::Char('u')) => self.clear(),
            (_, KeyCode::Char(c)) if is_text && self.typed.len() <= MAX_LINE_BYTES => {
                self.typed += &printable(c.encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
        None
    }
}
