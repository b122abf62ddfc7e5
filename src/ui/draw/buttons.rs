//! The row of words and keys at the foot of the screen. Each can be clicked.

use super::look::Look;
use super::text::{Line, Target};
use crate::ui::input::Key;

const GAP: usize = 2;

#[derive(Clone)]
pub struct Button {
    label: Line,
    meaning: Line,
    is_kept: bool,
}

impl Button {
    pub fn word(word: &'static str, meaning: &str) -> Button {
        Button::label(word, meaning).clickable(Target::Word(word))
    }

    pub fn key(label: &str, meaning: &str, key: Key) -> Button {
        Button::label(label, meaning).clickable(Target::Key(key))
    }

    /// A click on it does nothing.
    pub fn label(label: &str, meaning: &str) -> Button {
        let meaning = if meaning.is_empty() {
            String::new()
        } else {
            format!(" {meaning}")
        };
        Button {
            label: Line::bold(label),
            meaning: Line::dim(meaning),
            is_kept: false,
        }
    }

    /// Two keys that do opposite things.
    pub fn pair(keys: [(&str, Key); 2], meaning: &str) -> Button {
        let [(first_label, first), (second_label, second)] = keys;
        let mut pair = Button::key(second_label, meaning, second);
        pair.label = Button::key(&format!("{first_label} "), "", first).label + pair.label;
        pair
    }

    pub fn up_and_down(meaning: &str, look: Look) -> Button {
        let [up, down] = [look.glyph("↑", "Up"), look.glyph("↓", "Down")];
        Button::pair([(up, Key::Up), (down, Key::Down)], meaning)
    }

    pub fn left_and_right(meaning: &str, look: Look) -> Button {
        let [left, right] = [look.glyph("←", "Left"), look.glyph("→", "Right")];
        Button::pair([(left, Key::Left), (right, Key::Right)], meaning)
    }

    /// It gets its room before the others.
    pub fn kept(self) -> Button {
        Button {
            is_kept: true,
            ..self
        }
    }

    fn clickable(self, target: Target) -> Button {
        Button {
            label: self.label.clickable(target),
            meaning: self.meaning.clickable(target),
            ..self
        }
    }
}

/// As many as fit. Room goes first to the last button and those that are kept, if need be without
/// their meanings.
pub fn button_row(buttons: &[Button], width: usize) -> Line {
    let is_kept = |&index: &usize| buttons[index].is_kept || index + 1 == buttons.len();
    let (kept, others): (Vec<_>, Vec<_>) = (0..buttons.len()).partition(is_kept);
    let mut shown: Vec<Option<Line>> = vec![None; buttons.len()];
    let mut show = |index: usize, line: Line| {
        let before = shown[index].replace(line);
        if joined(&shown).width() > width {
            shown[index] = before;
        }
    };
    for &index in kept.iter().rev() {
        show(index, buttons[index].label.clone());
    }
    for index in kept.into_iter().chain(others) {
        let Button { label, meaning, .. } = buttons[index].clone();
        show(index, label + meaning);
    }
    joined(&shown)
}

fn joined(parts: &[Option<Line>]) -> Line {
    let parts = parts.iter().flatten().cloned();
    parts
        .reduce(|row, part| row + Line::spaces(GAP) + part)
        .unwrap_or_default()
}
