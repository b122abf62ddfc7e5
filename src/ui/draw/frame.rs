//! One whole screen, ready to be shown, and the layout of one that has no board.

use std::ops::Range;

use super::board::{self, BoardView, Geometry};
use super::buttons::{Button, button_row};
use super::look::Look;
use super::style::Style;
use super::text::{Line, Target};
use crate::ui::input::Point;
use crate::ui::picture::{Picture, Pixels};
use crate::ui::window::Size;

const WIDEST_PAGE: usize = 2 * Page::COLUMN_WIDTH;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub lines: Vec<Line>,
    pub cursor: Option<Point>,
    pub board: Option<BoardArea>,
}

impl Frame {
    /// The board's, and those of the discs beside the names, each with its top left corner.
    pub fn pictures(&self, character: Pixels) -> Vec<(Point, Picture)> {
        let board = self
            .board
            .iter()
            .filter_map(|it| Some((it.top_left, it.picture.clone()?)));
        let discs = self.lines.iter().enumerate().flat_map(|(y, line)| {
            line.disc_places().map(move |(columns, disc, rows)| {
                let size = Pixels {
                    width: columns.len() * character.width,
                    height: rows * character.height,
                };
                let x = columns.start;
                (Point { x, y }, board::lone_picture(disc, size))
            })
        });
        board.chain(discs).collect()
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        let line = self.lines.get(point.y);
        let in_text = line.and_then(|line| line.target_at(point.x));
        in_text.or_else(|| self.board.as_ref()?.column_at(point).map(Target::Column))
    }
}

/// What a frame is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub size: Size,
    pub look: Look,
}

/// Where the board is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardArea {
    geometry: Geometry,
    top_left: Point,
    picture: Option<Picture>,
}

impl BoardArea {
    pub(super) fn new(view: &BoardView, geometry: Geometry, top_left: Point) -> BoardArea {
        BoardArea {
            geometry,
            top_left,
            picture: board::picture(view, geometry),
        }
    }

    /// The columns reach up to the top of the screen.
    fn column_at(&self, point: Point) -> Option<usize> {
        if point.y >= self.top_left.y + self.geometry.height() {
            return None;
        }
        self.geometry
            .column_at(point.x.checked_sub(self.top_left.x)?)
    }
}

/// A screen with no board: a title, a body that scrolls, and buttons.
#[derive(Default)]
pub struct Page {
    pub title: &'static str,
    /// No wider than [`Page::width`].
    pub body: Vec<Line>,
    /// The lines of the body to keep in sight.
    pub focus: Range<usize>,
    /// Within the body.
    pub cursor: Option<Point>,
    pub messages: Vec<Line>,
    pub buttons: Vec<Button>,
}

impl Page {
    /// Of each of two columns.
    pub const COLUMN_WIDTH: usize = 39;

    pub fn has_two_columns(size: Size) -> bool {
        Page::width(size) == WIDEST_PAGE
    }

    pub fn column_width(size: Size) -> usize {
        if Page::has_two_columns(size) {
            Page::COLUMN_WIDTH
        } else {
            Page::width(size)
        }
    }

    pub fn in_columns(left: &[Line], right: &[Line], size: Size) -> Vec<Line> {
        let line = |lines: &[Line], y: usize| lines.get(y).cloned().unwrap_or_default();
        let row = |y| line(left, y).fitted(Page::column_width(size)) + line(right, y);
        (0..left.len().max(right.len())).map(row).collect()
    }

    pub fn width(size: Size) -> usize {
        if size.width <= 30 {
            size.width
        } else {
            (size.width - 2).min(WIDEST_PAGE)
        }
    }

    /// How many lines of the body show, when there is no message.
    pub fn height(size: Size) -> usize {
        size.height.saturating_sub(2 + 2 * gap(size)).max(1)
    }

    /// How many lines of the body do not fit above the messages.
    pub fn hidden_lines(&self, size: Size) -> usize {
        self.body.len().saturating_sub(self.room(size))
    }

    fn room(&self, size: Size) -> usize {
        let messages = Line::all_wrapped(&self.messages, Page::width(size));
        Page::height(size).saturating_sub(messages.len()).max(1)
    }

    /// For a page that is only read: from the line `first` on, with the keys to scroll if it is long.
    pub fn compose_from(mut self, first: usize, Canvas { size, look }: Canvas) -> Frame {
        self.focus = first..self.body.len().min(first + self.room(size));
        if self.hidden_lines(size) > 0 {
            self.buttons.insert(0, Button::up_and_down("scroll", look));
        }
        self.compose(size)
    }

    pub fn compose(self, size: Size) -> Frame {
        let width = Page::width(size);
        let gap = gap(size);
        let room = self.room(size);
        let first = self.focus.end.saturating_sub(room).min(self.focus.start);
        let shown = first.min(self.body.len())..self.body.len().min(first + room);

        let mut title = Line::bold(self.title);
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
        lines.extend(Line::all_wrapped(&self.messages, width));
        lines.push(button_row(&self.buttons, width));
        lines.truncate(size.height);

        let margin = (size.width - width) / 2;
        let indented = |line: Line| Line::spaces(margin) + line.clipped(width);
        let cursor = self.cursor.filter(|point| shown.contains(&point.y));
        Frame {
            lines: lines.into_iter().map(indented).collect(),
            cursor: cursor.map(|Point { x, y }| Point {
                x: margin + x.min(width),
                y: body_top + y - shown.start,
            }),
            board: None,
        }
    }
}

/// The empty rows above and below the body.
fn gap(size: Size) -> usize {
    usize::from(size.height >= 14)
}
