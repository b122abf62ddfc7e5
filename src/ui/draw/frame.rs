//! One whole screen, ready to be shown.

use super::board::Geometry;
use super::text::Line;
use crate::ui::input::Point;

/// What the mouse can be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Column(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub lines: Vec<Line>,
    pub cursor: Option<Point>,
    pub board: Option<BoardArea>,
}

/// Where the board is. Its columns reach up to the top of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardArea {
    pub(super) geometry: Geometry,
    pub(super) left: usize,
    /// The first row below it.
    pub(super) bottom: usize,
}

impl Frame {
    pub fn target_at(&self, point: Point) -> Option<Target> {
        let board = self.board?;
        if point.y >= board.bottom {
            return None;
        }
        board
            .geometry
            .column_at(point.x.checked_sub(board.left)?)
            .map(Target::Column)
    }
}
