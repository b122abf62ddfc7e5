//! Discs small enough for a line of text.

use super::disc::{Disc, Pattern};
use super::style::{Colours, Look, Style};
use super::text::Line;

impl Look {
    /// Three characters wide.
    pub fn chip(self, disc: Disc) -> Line {
        match self.colours {
            Colours::None => Line::styled(format!("({})", mark(disc)), Style::BOLD),
            _ => Line::styled(format!(" {} ", mark(disc)), Style::banner(disc)),
        }
    }

    /// One character wide.
    pub fn dot(self, disc: Disc) -> Line {
        Line::styled(mark(disc), Style::of(disc))
    }
}

pub(super) fn mark(disc: Disc) -> char {
    match disc.pattern {
        Pattern::First => 'X',
        Pattern::Second => 'O',
    }
}
