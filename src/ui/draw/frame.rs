//! One whole screen, ready to be shown.

use super::board::{self, BoardView, Geometry};
use super::look::Look;
use super::target::Target;
use super::text::Line;
use crate::ui::input::Point;
use crate::ui::picture::Picture;
use crate::ui::window::Size;

/// What a frame is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub size: Size,
    pub look: Look,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub lines: Vec<Line>,
    pub cursor: Option<Point>,
    pub board: Option<BoardArea>,
}

/// Where the board is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardArea {
    geometry: Geometry,
    top_left: Point,
    picture: Option<Picture>,
}

impl BoardArea {
    pub(super) fn new(
        view: &BoardView,
        geometry: Geometry,
        top_left: Point,
        _look: Look,
    ) -> BoardArea {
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

impl Frame {
    /// With its top left corner.
    pub fn picture(&self) -> Option<(Point, &Picture)> {
        let board = self.board.as_ref()?;
        Some((board.top_left, board.picture.as_ref()?))
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        let in_text = self
            .lines
            .get(point.y)
            .and_then(|line| line.target_at(point.x));
        in_text.or_else(|| self.board.as_ref()?.column_at(point).map(Target::Column))
    }
}
