//! Fits a scene to the terminal: the largest board there is room for, with the rest around it.

use super::board::{self, BoardView, Geometry};
use super::frame::{BoardArea, Frame};
use super::sprites;
use super::{Line, Look, Style};
use crate::ui::input::Point;
use crate::ui::window::Size;

const PANEL_GAP: usize = 2;
const NARROWEST_PANEL: usize = 15;
const WIDEST_PANEL: usize = 34;
/// Below this, the prompt is of no use.
const NARROWEST_SCREEN: usize = 16;

/// Everything on the screen. The closures are given the width that there is for their text.
pub struct Scene<'a> {
    pub board: BoardView<'a>,
    /// Beside the board.
    pub panel: &'a dyn Fn(usize) -> Vec<Line>,
    /// Above the board, when there is no room for the panel.
    pub headline: &'a dyn Fn(usize) -> Line,
    /// May take the place of the keys, if it needs a second line.
    pub message: Line,
    /// Below the message.
    pub footer: &'a dyn Fn(usize) -> Vec<Line>,
    /// Whether the cursor stands at the end of the footer.
    pub has_cursor: bool,
    pub keys: &'a dyn Fn(usize) -> Line,
}

/// Where a scene's parts go.
#[derive(Clone, Copy, Debug)]
struct Layout {
    geometry: Geometry,
    left: usize,
    top: usize,
    hover_rows: usize,
    panel_width: Option<usize>,
    has_headline: bool,
    has_keys: bool,
    /// Of the pointers and the board.
    height: usize,
}

impl Layout {
    /// Spare rows go first to the keys, then the headline, then the hovering disc.
    fn fit(geometry: Geometry, other_rows: usize, Size { width, height }: Size) -> Option<Layout> {
        if width < NARROWEST_SCREEN {
            return None;
        }
        let spare_width = width.checked_sub(geometry.width())?;
        let mut spare = height.checked_sub(geometry.height() + other_rows)?;
        let mut take = |rows: usize| {
            let taken = spare.min(rows);
            spare -= taken;
            taken
        };
        let room = spare_width.saturating_sub(PANEL_GAP + 1);
        let has_panel = room >= NARROWEST_PANEL && geometry.height() >= 7;
        let panel_width = has_panel.then_some(room.min(WIDEST_PANEL));
        let has_keys = take(1) == 1;
        let has_headline = panel_width.is_none() && take(1) == 1;
        let hover_rows = take(geometry.sprite.height());
        // Big discs are not worth losing the rest of the screen for.
        if geometry.sprite.height() > 1 && hover_rows == 0 {
            return None;
        }
        let left = (spare_width - panel_width.map_or(0, |panel| panel + PANEL_GAP)).div_ceil(2);
        let height = hover_rows + geometry.height();
        Some(Layout {
            geometry,
            left,
            top: spare / 3,
            hover_rows,
            panel_width,
            has_headline,
            has_keys,
            height,
        })
    }
}

impl Scene<'_> {
    pub fn compose(self, size: Size, look: Look) -> Frame {
        let Size { width, height } = size;
        let rules = self.board.game.rules();
        let other_rows = 1 + (self.footer)(width).len() + usize::from(self.board.labels.is_some());
        let mut geometries = sprites::ALL
            .into_iter()
            .map(|sprite| Geometry { sprite, rules });
        let Some(layout) = geometries
            .clone()
            .find_map(|geometry| Layout::fit(geometry, other_rows, size))
        else {
            let least = geometries
                .next_back()
                .map(|least| (least.width(), least.height() + other_rows));
            return plea_for_room(least.unwrap_or_default(), size);
        };

        let mut lines = vec![Line::default(); layout.top];
        // Text lines up with the board, unless that would leave it less than 80 columns.
        let text_left = layout.left.min(width.saturating_sub(80).max(1));
        let text_width = width - text_left;
        let indented = |line: Line| Line::spaces(text_left) + line.clipped(text_width);
        lines.extend(
            layout
                .has_headline
                .then(|| indented((self.headline)(text_width))),
        );
        lines.extend(
            self.board_and_panel(layout, look)
                .into_iter()
                .map(|line| Line::spaces(layout.left) + line),
        );

        let footer = (self.footer)(text_width);
        let (message, overflow) = self.message.wrapped(if layout.has_keys {
            text_width
        } else {
            usize::MAX
        });
        lines.extend(
            [message]
                .into_iter()
                .chain(overflow)
                .chain(footer)
                .map(indented),
        );
        let end = Point {
            x: lines.last().map_or(0, Line::width),
            y: lines.len().min(height) - 1,
        };
        lines.push(indented((self.keys)(text_width)));
        lines.truncate(height);
        let board = BoardArea {
            geometry: layout.geometry,
            left: layout.left,
            bottom: layout.top + usize::from(layout.has_headline) + layout.height,
        };
        Frame {
            lines,
            cursor: self.has_cursor.then_some(end),
            board: Some(board),
        }
    }

    fn board_and_panel(&self, layout: Layout, look: Look) -> Vec<Line> {
        let board = board::draw(&self.board, layout.geometry, layout.hover_rows, look);
        let Some(width) = layout.panel_width else {
            return board;
        };
        let mut panel: Vec<_> = (self.panel)(width)
            .into_iter()
            .map(|line| line.clipped(width))
            .collect();
        if panel.len() > layout.geometry.height() {
            panel.retain(|line| line.width() > 0);
        }
        let top = layout.hover_rows + usize::from(panel.len() < layout.geometry.height() - 2);
        side_by_side(board, top, panel)
    }
}

/// A board of modest size with `text` beside it, for printing.
pub fn beside_board(
    view: &BoardView,
    text: Vec<Line>,
    terminal_width: usize,
    look: Look,
) -> Vec<Line> {
    let sprite = if terminal_width >= 70 {
        &sprites::MEDIUM
    } else {
        &sprites::SMALL
    };
    let board = board::draw(
        view,
        Geometry {
            sprite,
            rules: view.game.rules(),
        },
        0,
        look,
    );
    let top = board.len().saturating_sub(text.len()) / 2;
    side_by_side(board, top, text)
}

fn side_by_side(board: Vec<Line>, top: usize, text: Vec<Line>) -> Vec<Line> {
    let mut text = std::iter::repeat_n(Line::default(), top).chain(text);
    let join = |line: Line| match text.next() {
        Some(text) if text.width() > 0 => line + Line::spaces(PANEL_GAP) + text,
        _ => line,
    };
    board.into_iter().map(join).collect()
}

fn plea_for_room(
    (least_width, least_height): (usize, usize),
    Size { width, height }: Size,
) -> Frame {
    let needed = format!("{}x{least_height}", least_width.max(NARROWEST_SCREEN));
    let lines = ["Too small:", "enlarge the", "terminal to", &needed];
    let lines = if width >= 48 {
        vec![lines.join(" ")]
    } else {
        lines.map(String::from).to_vec()
    };
    let lines = lines
        .into_iter()
        .take(height)
        .map(|text| Line::styled(text, Style::BOLD).clipped(width));
    Frame {
        lines: lines.collect(),
        ..Frame::default()
    }
}
