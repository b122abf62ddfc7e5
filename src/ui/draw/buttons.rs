//! The row of words and keys at the foot of the screen. Each can be clicked.

use super::style::Style;
use super::target::Target;
use super::text::Line;
use crate::ui::input::Key;

const GAP: usize = 2;

#[derive(Clone)]
pub struct Button {
    label: Line,
    meaning: Line,
}

impl Button {
    pub fn word(word: &'static str, meaning: &str) -> Button {
        Button::new(word, meaning, Target::Word(word))
    }

    pub fn key(label: &str, meaning: &str, key: Key) -> Button {
        Button::new(label, meaning, Target::Key(key))
    }

    /// Two keys that do opposite things.
    pub fn pair(keys: [(&str, Key); 2], meaning: &str) -> Button {
        let [(first_label, first), (second_label, second)] = keys;
        let mut pair = Button::key(second_label, meaning, second);
        pair.label = Button::key(&format!("{first_label} "), "", first).label + pair.label;
        pair
    }

    fn new(label: &str, meaning: &str, target: Target) -> Button {
        let meaning = if meaning.is_empty() {
            String::new()
        } else {
            format!(" {meaning}")
        };
        Button {
            label: Line::styled(label, Style::BOLD).clickable(target),
            meaning: Line::styled(meaning, Style::DIM).clickable(target),
        }
    }
}

/// As many as fit, in order. The first and the last always stay, if need be without their meanings.
pub fn button_row(buttons: &[Button], width: usize) -> Line {
    let [first, others @ .., last] = buttons else {
        return buttons.first().map(whole).unwrap_or_default();
    };
    let mut row = whole(first);
    let mut end = Line::spaces(GAP) + whole(last);
    if row.width() + end.width() > width {
        row = first.label.clone();
    }
    if row.width() + end.width() > width {
        end = Line::spaces(GAP) + last.label.clone();
    }
    for button in others {
        let entry = Line::spaces(GAP) + whole(button);
        if row.width() + entry.width() + end.width() <= width {
            row = row + entry;
        }
    }
    row + end
}

fn whole(button: &Button) -> Line {
    button.label.clone() + button.meaning.clone()
}
