//! A screen with no board: a title, a body that scrolls, and buttons.

use std::ops::Range;

use super::buttons::{Button, button_row};
use super::frame::Frame;
use super::style::Style;
use super::text::Line;
use crate::ui::input::Point;
use crate::ui::window::Size;

const WIDEST: usize = 78;

#[derive(Default)]
pub struct Page {
    pub title: &'static str,
    /// No wider than [`Page::width`].
    pub body: Vec<Line>,
    /// The lines of the body to keep in sight.
    pub focus: Range<usize>,
    /// The line of the body at whose end the cursor stands.
    pub cursor_line: Option<usize>,
    pub messages: Vec<Line>,
    pub buttons: Vec<Button>,
}

impl Page {
    pub fn width(size: Size) -> usize {
        if size.width <= 30 {
            size.width
        } else {
            (size.width - 2).min(WIDEST)
        }
    }

    /// How many lines of the body show, when there is no message.
    pub fn height(size: Size) -> usize {
        size.height.saturating_sub(2 + 2 * gap(size)).max(1)
    }

    pub fn compose(self, size: Size) -> Frame {
        let width = Page::width(size);
        let gap = gap(size);
        let messages: Vec<_> = self
            .messages
            .iter()
            .flat_map(|message| message.wrapped(width))
            .collect();
        let room = Page::height(size).saturating_sub(messages.len()).max(1);
        let first = self.focus.end.saturating_sub(room).min(self.focus.start);
        let shown = first.min(self.body.len())..self.body.len().min(first + room);

        let mut title = Line::styled(self.title, Style::BOLD);
        if shown.end < self.body.len() {
            title.push("  more below", Style::DIM);
        }
        // Messages come and go below, without moving what the mouse is aimed at.
        let top = Page::height(size).saturating_sub(self.body.len() + 2) / 2;
        let mut lines = vec![Line::default(); top.min(room - shown.len())];
        lines.push(title);
        lines.extend(vec![Line::default(); gap]);
        let body_top = lines.len();
        lines.extend_from_slice(&self.body[shown.clone()]);
        lines.extend(vec![Line::default(); gap]);
        lines.extend(messages);
        lines.push(button_row(&self.buttons, width));
        lines.truncate(size.height);

        let margin = (size.width - width) / 2;
        let lines: Vec<_> = lines
            .into_iter()
            .map(|line| Line::spaces(margin) + line.clipped(width))
            .collect();
        let cursor = self
            .cursor_line
            .filter(|line| shown.contains(line))
            .and_then(|line| {
                let y = body_top + line - shown.start;
                Some(Point {
                    x: lines.get(y)?.width(),
                    y,
                })
            });
        Frame {
            lines,
            cursor,
            ..Frame::default()
        }
    }
}

/// The empty rows above and below the body.
fn gap(size: Size) -> usize {
    usize::from(size.height >= 14)
}
