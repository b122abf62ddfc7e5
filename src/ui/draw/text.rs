//! A line of styled text, measured as a terminal shows it, whose parts can be clicked.

use std::iter::Sum;
use std::ops::{Add, Range};

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::look::{Colours, Disc, Look};
use super::style::{Pen, Style};
use crate::ui::input::Key;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Span {
    text: String,
    style: Style,
    target: Option<Target>,
}

impl Line {
    pub fn plain(text: impl Into<String>) -> Line {
        Line::styled(text, Style::PLAIN)
    }

    pub fn bold(text: impl Into<String>) -> Line {
        Line::styled(text, Style::BOLD)
    }

    pub fn dim(text: impl Into<String>) -> Line {
        Line::styled(text, Style::DIM)
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Line {
        Line(vec![Span {
            text: text.into(),
            style,
            target: None,
        }])
    }

    pub fn spaces(width: usize) -> Line {
        Line::plain(" ".repeat(width))
    }

    /// Parts that have a target of their own keep it.
    pub fn clickable(mut self, target: Target) -> Line {
        for span in &mut self.0 {
            span.target.get_or_insert(target);
        }
        self
    }

    pub fn push(&mut self, text: &str, style: Style) {
        self.push_span(text, style, None);
    }

    pub fn width(&self) -> usize {
        // Most text is ASCII, and finding where characters end is most of the work of a frame.
        let width = |span: &Span| match &span.text {
            text if text.is_ascii() => text.len(),
            text => text.graphemes(true).map(UnicodeWidthStr::width).sum(),
        };
        self.0.iter().map(width).sum()
    }

    pub fn target_at(&self, x: usize) -> Option<Target> {
        let characters: Vec<_> = self.characters().collect();
        characters.get(fitting(&characters, x))?.1.target
    }

    /// The places of discs in pictures that start in this line: their columns, discs and heights.
    pub(super) fn disc_places(&self) -> impl Iterator<Item = (Range<usize>, Disc, usize)> {
        let places = self.0.iter().enumerate();
        places.filter_map(|(index, span)| {
            let Some(Target::Disc(disc, rows)) = span.target else {
                return None;
            };
            let left = Line(self.0[..index].to_vec()).width();
            Some((left..left + span.text.len(), disc, rows))
        })
    }

    /// No wider than `width`, and ending in dots if something was cut.
    pub fn clipped(self, width: usize) -> Line {
        if self.width() <= width {
            return self;
        }
        let dots = &".."[..width.min(2)];
        let (mut kept, rest) = self.split(width - dots.len());
        kept.push_span(dots, rest.0[0].style, rest.0[0].target);
        kept
    }

    /// [`clipped`](Line::clipped), for text without a style.
    pub fn shortened(text: &str, width: usize) -> String {
        Line::plain(text).clipped(width).text()
    }

    /// Exactly `width` wide.
    pub fn fitted(self, width: usize) -> Line {
        let line = self.clipped(width);
        let padding = Line::spaces(width - line.width());
        line + padding
    }

    /// Exactly `width` wide, with the same room on both sides.
    pub fn centred(self, width: usize, padding: Style) -> Line {
        let line = self.clipped(width);
        let spare = width - line.width();
        let pad = |width| Line::styled(" ".repeat(width), padding);
        pad(spare / 2) + line + pad(spare.div_ceil(2))
    }

    /// Its end, in no more than `width`.
    pub fn tail(self, width: usize) -> Line {
        let excess = self.width().saturating_sub(width);
        if excess == 0 {
            self
        } else {
            self.split(excess + 1).1
        }
    }

    /// All of it, broken between words where that is possible. An empty line gives none.
    pub fn wrapped(&self, width: usize) -> Vec<Line> {
        let characters: Vec<_> = self.characters().collect();
        let mut lines = Vec::new();
        let mut rest = &characters[..];
        while !rest.is_empty() {
            let overflow = fitting(rest, width);
            let is_gap = |&(text, span): &(&str, &Span)| text == " " && !span.style.has_paper();
            let (end, next) = match rest.iter().take(overflow + 1).rposition(is_gap) {
                _ if overflow == rest.len() => (overflow, overflow),
                Some(gap) if gap > 0 => (gap, gap + 1),
                _ => (overflow.max(1), overflow.max(1)),
            };
            lines.push(Line::of(&rest[..end]));
            rest = &rest[next..];
        }
        lines
    }

    /// Each of `paragraphs`, [`wrapped`](Line::wrapped).
    pub(super) fn all_wrapped(paragraphs: &[Line], width: usize) -> Vec<Line> {
        paragraphs
            .iter()
            .flat_map(|line| line.wrapped(width))
            .collect()
    }

    /// Without its styles.
    pub fn text(&self) -> String {
        self.0.iter().map(|span| span.text.as_str()).collect()
    }

    /// With escape codes, leaving the terminal's style as it was.
    pub fn encoded(&self, look: Look) -> String {
        let mut encoded = String::new();
        let mut pen = Pen::new(look.colours, look.is_light);
        let spans = self.0.iter().map(|span| (span.text.as_str(), span.style));
        for (text, style) in spans.chain([("", Style::PLAIN)]) {
            pen.write(&mut encoded, text, style)
                .expect("a string takes any text");
        }
        encoded
    }

    fn of(characters: &[(&str, &Span)]) -> Line {
        let mut line = Line::default();
        for (text, span) in characters {
            line.push_span(text, span.style, span.target);
        }
        line
    }

    fn push_span(&mut self, text: &str, style: Style, target: Option<Target>) {
        match self.0.last_mut() {
            Some(last) if last.style == style && last.target == target => last.text += text,
            _ => self.0.push(Span {
                text: text.to_owned(),
                style,
                target,
            }),
        }
    }

    fn characters(&self) -> impl Iterator<Item = (&str, &Span)> {
        self.0
            .iter()
            .flat_map(|span| span.text.graphemes(true).map(move |text| (text, span)))
    }

    /// The first `width` of it, and the rest.
    pub fn split(&self, width: usize) -> (Line, Line) {
        let characters: Vec<_> = self.characters().collect();
        let (first, rest) = characters.split_at(fitting(&characters, width));
        (Line::of(first), Line::of(rest))
    }
}

/// How many of the first characters fit in `width`.
fn fitting(characters: &[(&str, &Span)], width: usize) -> usize {
    let mut used = 0;
    let fitting = characters.iter().take_while(|(text, _)| {
        used += text.width();
        used <= width
    });
    fitting.count()
}

impl Add for Line {
    type Output = Line;

    fn add(mut self, other: Line) -> Line {
        self.0.extend(other.0);
        self
    }
}

impl Sum for Line {
    fn sum<I: Iterator<Item = Line>>(parts: I) -> Line {
        parts.fold(Line::default(), Line::add)
    }
}

/// What the mouse can be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Column(usize),
    /// A click types this word.
    Word(&'static str),
    /// A click presses this key.
    Key(Key),
    /// The top row of the place of a disc in a picture, which is so many rows high.
    Disc(Disc, usize),
    /// An entry of a list, counted from 0.
    Entry(usize),
    /// The arrow to an entry's next value, or to the one before.
    Arrow {
        entry: usize,
        is_forward: bool,
    },
}

/// Discs small enough for a line of text.
impl Look {
    /// Three characters wide.
    pub fn chip(self, disc: Disc) -> Line {
        if self.colours == Colours::None {
            Line::bold(format!("({})", self.dot_symbol(disc.emblem)))
        } else {
            Line::spaces(1) + self.dot(disc) + Line::spaces(1)
        }
    }

    /// One character wide.
    pub fn dot(self, disc: Disc) -> Line {
        Line::styled(self.dot_symbol(disc.emblem), Style::of(disc))
    }
}
