//! A line of styled text, measured as a terminal shows it.

use std::ops::Add;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Colours, Style};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(Vec<(String, Style)>);

impl Line {
    pub fn plain(text: impl Into<String>) -> Line {
        Line::styled(text, Style::PLAIN)
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Line {
        Line(vec![(text.into(), style)])
    }

    pub fn spaces(width: usize) -> Line {
        Line::plain(" ".repeat(width))
    }

    /// Keys in bold and what they do in dim, for as many as fit. The last always stays.
    pub fn keys(keys: &[(&str, &str)], width: usize) -> Line {
        let entry = |&(key, meaning): &(&str, &str)| {
            Line::styled(key, Style::BOLD)
                + Line::styled(format!(" {meaning}").trim_end(), Style::DIM)
        };
        let Some((last, others)) = keys.split_last() else {
            return Line::default();
        };
        let mut line = Line::default();
        for entry in others
            .iter()
            .map(entry)
            .map(|entry| entry + Line::spaces(2))
        {
            if line.width() + entry.width() + last.0.width() + last.1.width() < width {
                line = line + entry;
            }
        }
        line + entry(last)
    }

    pub fn push(&mut self, text: &str, style: Style) {
        match self.0.last_mut() {
            Some((last, last_style)) if *last_style == style => last.push_str(text),
            _ => self.0.push((text.to_owned(), style)),
        }
    }

    pub fn width(&self) -> usize {
        self.characters().map(|(text, _)| text.width()).sum()
    }

    /// No wider than `width`, and ending in dots if something was cut.
    pub fn clipped(self, width: usize) -> Line {
        if self.width() <= width {
            return self;
        }
        let dots = &".."[..width.min(2)];
        let (kept, _) = self.split(width - dots.len());
        kept + Line::plain(dots)
    }

    /// [`clipped`](Line::clipped), for text without a style.
    pub fn shortened(text: &str, width: usize) -> String {
        Line::plain(text).clipped(width).encoded(Colours::None)
    }

    /// Exactly `width` wide.
    pub fn fitted(self, width: usize) -> Line {
        let line = self.clipped(width);
        let padding = Line::spaces(width - line.width());
        line + padding
    }

    /// The last `width` of it.
    pub fn tail(self, width: usize) -> Line {
        let excess = self.width().saturating_sub(width);
        if excess == 0 {
            self
        } else {
            self.split(excess + 1).1
        }
    }

    /// The words that fit in `width`, and the rest if there is any.
    pub fn wrapped(self, width: usize) -> (Line, Option<Line>) {
        if self.width() <= width {
            return (self, None);
        }
        let (mut used, mut last_break) = (0, width);
        for (text, _) in self.split(width).0.characters() {
            used += text.width();
            last_break = if text == " " && used > width / 2 {
                used
            } else {
                last_break
            };
        }
        let (first, rest) = self.split(last_break);
        (first, Some(rest))
    }

    /// With escape codes, leaving the terminal's style as it was.
    pub fn encoded(&self, colours: Colours) -> String {
        let (mut encoded, plain) = (String::new(), Style::PLAIN.escape_code(colours));
        let mut current = plain.clone();
        for (text, style) in self
            .0
            .iter()
            .map(|(text, style)| (text.as_str(), *style))
            .chain([("", Style::PLAIN)])
        {
            let code = style.escape_code(colours);
            if code != current {
                encoded += &code;
                current = code;
            }
            encoded += text;
        }
        encoded
    }

    fn characters(&self) -> impl Iterator<Item = (&str, Style)> {
        self.0
            .iter()
            .flat_map(|(text, style)| text.graphemes(true).map(|character| (character, *style)))
    }

    fn split(&self, width: usize) -> (Line, Line) {
        let (mut first, mut rest, mut used) = (Line::default(), Line::default(), 0);
        for (text, style) in self.characters() {
            used += text.width();
            if used <= width { &mut first } else { &mut rest }.push(text, style);
        }
        (first, rest)
    }
}

impl Add for Line {
    type Output = Line;

    fn add(mut self, other: Line) -> Line {
        self.0.extend(other.0);
        self
    }
}
