//! Discs small enough for a line of text.

use super::disc::{Disc, DiscPattern};
use super::look::{Colours, Look};
use super::paint::Paint;
use super::style::Style;
use super::text::Line;

impl Look {
    /// Three characters wide. It sits in a piece of the frame, so any colour shows on any background.
    pub fn chip(self, disc: Disc) -> Line {
        let dot = self.dot_symbol(disc.pattern);
        if self.colours == Colours::None {
            Line::styled(format!("({dot})"), Style::BOLD)
        } else if self.ascii {
            Line::styled(format!(" {dot} "), Style::banner(disc))
        } else {
            let style = Style::on(Paint::Disc(disc.colour), Paint::Backing);
            Line::styled(format!(" {dot} "), style)
        }
    }

    /// One character wide.
    pub fn dot(self, disc: Disc) -> Line {
        Line::styled(self.dot_symbol(disc.pattern), Style::of(disc))
    }

    /// The pattern alone, to go on a larger disc.
    pub(super) fn pattern_symbol(self, pattern: DiscPattern) -> &'static str {
        match pattern {
            DiscPattern::First => self.glyph("◆", "X"),
            DiscPattern::Second => self.glyph("○", "O"),
        }
    }

    /// A whole disc, solid or ringed.
    pub(super) fn dot_symbol(self, pattern: DiscPattern) -> &'static str {
        match pattern {
            DiscPattern::First => self.glyph("●", "X"),
            DiscPattern::Second if self.is_solid() => "◉",
            DiscPattern::Second => self.glyph("○", "O"),
        }
    }
}
