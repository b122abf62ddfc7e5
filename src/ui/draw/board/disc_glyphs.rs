//! The characters and colours of one disc, for each way of drawing in text.

use super::blocks::Block;
use super::pieces::State;
use super::round_disc::{Part, RoundDisc};
use super::sheet::Glyph;
use crate::ui::draw::disc::{Disc, DiscPattern};
use crate::ui::draw::look::Look;
use crate::ui::draw::paint::Paint;
use crate::ui::draw::style::Style;

#[derive(Clone, Copy)]
pub struct DiscGlyphs {
    pub disc: Disc,
    pub state: State,
    /// What is around it; `None` is the terminal's background.
    pub ground: Option<Paint>,
    pub look: Look,
}

impl DiscGlyphs {
    /// A disc of one character. Its marks go on both sides if there is room, or else on the right.
    pub fn small(self, has_room: bool) -> (String, Style) {
        let symbol = self.look.dot_symbol(self.disc.pattern);
        let style = Style::shape(Some(self.body()), self.ground);
        match self.state {
            State::Ghost => ("◌".into(), Style::shape(Some(self.colour()), self.ground)),
            State::Last if !self.look.ascii => (symbol.into(), style.underlined()),
            State::Last if has_room => (format!("[{symbol}]"), style),
            State::Last => (format!("{symbol}<"), style),
            State::Lit if self.look.is_solid() => (symbol.into(), style.bold()),
            State::Lit if has_room => (format!("*{symbol}*"), style.bold()),
            State::Lit => (format!("{symbol}*"), style.bold()),
            _ => (symbol.into(), style),
        }
    }

    /// One character of a larger disc.
    pub fn part(self, round: &RoundDisc, part: Part) -> Glyph {
        if self.look.ascii {
            let is_first = self.disc.pattern == DiscPattern::First;
            let symbol = part.mask.nearest_ascii(if is_first { '#' } else { 'o' });
            (symbol, Style::ink(self.body()))
        } else if self.state == State::Ghost {
            part.outline.glyph(Some(self.body()), self.ground)
        } else if self.look.is_solid() {
            self.part_in_colour(round, part)
        } else {
            self.part_without_colour(round, part)
        }
    }

    /// What is written across the middle of a larger disc: a pattern that is too small for blocks,
    /// and the mark of the last move or of a win.
    pub fn middle(self, round: &RoundDisc) -> Option<(String, Style)> {
        let symbol = self.look.pattern_symbol(self.disc.pattern);
        if !self.look.is_solid() {
            let text = match self.state {
                State::Last => format!("[{symbol}]"),
                State::Lit => format!("*{symbol}*"),
                _ if self.look.ascii => format!(" {symbol} "),
                _ if round.rows == 3 => symbol.into(),
                _ => return None,
            };
            let is_on_disc = round.rows == 3 && self.disc.pattern == DiscPattern::First;
            let style = if is_on_disc && !self.look.ascii {
                Style::fill(Some(self.body()))
            } else {
                Style::ink(self.body())
            };
            return Some((text, style));
        }

        let colour = self.disc.colour;
        let on_disc = |ink| Style::on(ink, self.body());
        let on_pattern = Style::on(Paint::White, self.pattern());
        let (text, style) = match (round.rows, self.state) {
            (_, State::Ghost) | (2, _) => return None,
            (3, _) if self.is_marked() => {
                let is_ring = self.disc.pattern == DiscPattern::Second;
                (
                    if is_ring { "◉" } else { symbol },
                    on_disc(Paint::Ink(colour)),
                )
            }
            (3, State::Resting) => (symbol, on_disc(Paint::Engraving(colour))),
            (3, _) => (symbol, on_disc(self.pattern())),
            _ if self.is_marked() && round.has_middle_row() => ("●", on_pattern),
            _ => return None,
        };
        Some((text.into(), style))
    }

    fn part_in_colour(self, round: &RoundDisc, part: Part) -> Glyph {
        // Two rows are all edge, so there the ring is a band down the middle.
        let has_band = round.rows == 2 && self.disc.pattern == DiscPattern::Second;
        if has_band && !round.is_at_side(part.x) {
            part.outline.glyph(Some(self.pattern()), self.ground)
        } else if round.rows <= 3 || part.outline != Block::FULL {
            part.outline.glyph(Some(self.body()), self.ground)
        } else if self.is_marked() && !round.has_middle_row() && part.dot != Block::EMPTY {
            part.dot.glyph(Some(Paint::White), Some(self.pattern()))
        } else {
            let pattern = part.pattern(self.disc.pattern);
            pattern.glyph(Some(self.pattern()), Some(self.body()))
        }
    }

    /// The pattern is cut out.
    fn part_without_colour(self, round: &RoundDisc, part: Part) -> Glyph {
        let is_beside_middle = part.y == 1 && part.x.abs_diff(round.width / 2) <= 1;
        let cut_out = match self.disc.pattern {
            _ if part.outline != Block::FULL => return part.outline.glyph(Some(self.body()), None),
            pattern if round.rows > 3 => part.pattern(pattern),
            DiscPattern::Second if is_beside_middle => Block::FULL,
            _ => Block::EMPTY,
        };
        cut_out.glyph(None, Some(self.body()))
    }

    fn is_marked(self) -> bool {
        matches!(self.state, State::Last | State::Lit)
    }

    fn colour(self) -> Paint {
        Paint::Disc(self.disc.colour)
    }

    fn body(self) -> Paint {
        let colour = self.disc.colour;
        match self.state {
            State::Ghost if self.look.is_light == Some(true) => Paint::PaleGhost(colour),
            State::Ghost => Paint::Ghost(colour),
            State::Faded => Paint::Faded(colour),
            State::Flashing => Paint::White,
            _ => self.colour(),
        }
    }

    fn pattern(self) -> Paint {
        match self.state {
            State::Faded => Paint::FadedPattern(self.disc.colour),
            State::Flashing => self.colour(),
            _ => Paint::Pattern(self.disc.colour),
        }
    }
}
