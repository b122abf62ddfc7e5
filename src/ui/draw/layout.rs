//! Fits a scene to the terminal: the largest board there is room for, with the rest around it.

use super::board::{self, BoardView, Geometry};
use super::buttons::{Button, button_row};
use super::frame::{BoardArea, Canvas, Frame};
use super::look::Look;
use super::style::Style;
use super::text::Line;
use crate::ui::input::Point;
use crate::ui::window::Size;

const PANEL_GAP: usize = 2;
const NARROWEST_PANEL: usize = 16;
/// Beside a board of up to this many rows, and beside a larger one in proportion.
const WIDEST_PANEL: (usize, usize) = (30, 24);
const LOWEST_PANEL: usize = 7;
/// Below this, the prompt is of no use.
const NARROWEST_SCREEN: usize = 16;
/// From this width on, the prompt and the buttons fit in one row.
const SHARED_ROW_WIDTH: usize = 70;
/// From this height on, rows are kept free for messages.
const ROOMY_HEIGHT: usize = 16;

/// Everything on a screen that shows a board. The closures are given the room that there is.
pub struct Scene<'a> {
    pub board: BoardView<'a>,
    /// Beside the board.
    pub panel: &'a dyn Fn(Size) -> Vec<Line>,
    /// Above the board, when there is no room for the panel.
    pub headline: &'a dyn Fn(usize) -> Line,
    /// A bar of colour under the board.
    pub banner: Option<(String, Style)>,
    /// Paragraphs, which are wrapped and never cut.
    pub messages: Vec<Line>,
    /// How many rows to keep for them where there is room, so that few of them move the board.
    pub message_rows: usize,
    /// In a window too small for both, whether the messages are shown rather than the board.
    pub are_messages_vital: bool,
    pub chart: &'a dyn Fn(usize) -> Vec<Line>,
    /// The cursor stands at its end.
    pub prompt: &'a dyn Fn(usize) -> Option<Line>,
    pub buttons: Vec<Button>,
}

/// What a small window does without, each along with those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sacrifice {
    Nothing,
    /// They share the prompt's row. Only the rim and the hovering disc are worth that.
    RowOfButtons,
    SpareRow,
    Headline,
    Chart,
    Buttons,
    /// This gives the buttons their row back.
    Messages,
}

const SACRIFICES: [Sacrifice; 6] = [
    Sacrifice::Nothing,
    Sacrifice::SpareRow,
    Sacrifice::Headline,
    Sacrifice::Chart,
    Sacrifice::Buttons,
    Sacrifice::Messages,
];

/// The board, whether the panel or the headline goes with it, and what is left out for it.
struct Fit {
    sacrifice: Sacrifice,
    geometry: Geometry,
    panel_width: Option<usize>,
    has_headline: bool,
}

/// The lines under the board.
struct Foot {
    lines: Vec<Line>,
    /// At the end of the prompt.
    cursor: Option<Point>,
}

impl<'a> Scene<'a> {
    /// The board, with nothing around it.
    pub fn of(board: BoardView<'a>) -> Scene<'a> {
        Scene {
            board,
            panel: &|_| Vec::new(),
            headline: &|_| Line::default(),
            banner: None,
            messages: Vec::new(),
            message_rows: 2,
            are_messages_vital: false,
            chart: &|_| Vec::new(),
            prompt: &|_| None,
            buttons: Vec::new(),
        }
    }

    pub fn compose(&self, canvas: Canvas) -> Frame {
        let Size { width, height } = canvas.size;
        if width < NARROWEST_SCREEN {
            return self.plea_for_room(canvas.size);
        }
        let fit_with = |sacrifice| {
            let foot = self.foot(sacrifice, text_width(width), height);
            let height = height.saturating_sub(foot.lines.len());
            self.fit(Size { width, height }, sacrifice, canvas.look)
        };
        let Some(fit) = SACRIFICES.into_iter().find_map(fit_with) else {
            return self.plea_for_room(canvas.size);
        };
        let has_rim = |fit: &Fit| fit.geometry.frame_top() > 0;
        let fit = match fit.sacrifice {
            Sacrifice::Nothing if !has_rim(&fit) && width >= SHARED_ROW_WIDTH => {
                fit_with(Sacrifice::RowOfButtons)
                    .filter(has_rim)
                    .unwrap_or(fit)
            }
            Sacrifice::Messages if self.are_messages_vital => {
                return self.messages_alone(canvas.size);
            }
            _ => fit,
        };
        self.assemble(&fit, canvas)
    }

    /// The panel is worth a slightly smaller board.
    fn fit(&self, room: Size, sacrifice: Sacrifice, look: Look) -> Option<Fit> {
        let largest = |width, height| Geometry::largest(&self.board, Size { width, height }, look);
        let has_headline = sacrifice < Sacrifice::Headline;
        let below_headline = room.height.saturating_sub(usize::from(has_headline));
        let left_of_panel = room.width.saturating_sub(NARROWEST_PANEL + PANEL_GAP + 1);
        let alone = largest(room.width, below_headline);
        if let Some(geometry) = largest(left_of_panel, room.height)
            && geometry.height() >= LOWEST_PANEL
            && alone.is_none_or(|alone| 5 * geometry.width() >= 4 * alone.width())
        {
            let spare = room.width - geometry.width() - PANEL_GAP - 1;
            let widest = WIDEST_PANEL.0 * geometry.height().max(WIDEST_PANEL.1) / WIDEST_PANEL.1;
            return Some(Fit {
                sacrifice,
                geometry,
                panel_width: Some((spare - 1).clamp(NARROWEST_PANEL, widest)),
                has_headline: false,
            });
        }
        alone.map(|geometry| Fit {
            sacrifice,
            geometry,
            panel_width: None,
            has_headline,
        })
    }

    fn foot(&self, sacrifice: Sacrifice, width: usize, screen_height: usize) -> Foot {
        let mut lines = Vec::new();
        if sacrifice < Sacrifice::Messages {
            lines = Line::all_wrapped(&self.messages, width);
            let is_roomy = sacrifice < Sacrifice::SpareRow && screen_height >= ROOMY_HEIGHT;
            let has_banner = self.banner.is_some() && sacrifice < Sacrifice::Headline;
            let kept = if is_roomy { self.message_rows } else { 1 };
            let kept = kept.max(lines.len() + usize::from(has_banner));
            lines.splice(..0, vec![Line::default(); kept - lines.len()]);
        }
        if sacrifice < Sacrifice::Chart {
            lines.extend((self.chart)(width));
        }
        let prompt = (self.prompt)(width);
        let cursor = cursor_after(prompt.as_ref(), lines.len());
        match (prompt, sacrifice) {
            (Some(prompt), Sacrifice::RowOfButtons) => {
                let room = width.saturating_sub(prompt.width());
                let buttons = button_row(&self.buttons, room.saturating_sub(6));
                lines.push(prompt + Line::spaces(room - buttons.width()) + buttons);
            }
            (prompt, Sacrifice::Buttons) => lines.extend(prompt),
            (prompt, _) => {
                lines.extend(prompt.into_iter().chain([button_row(&self.buttons, width)]))
            }
        }
        Foot { lines, cursor }
    }

    fn assemble(&self, fit: &Fit, Canvas { size, look }: Canvas) -> Frame {
        let (geometry, sacrifice) = (fit.geometry, fit.sacrifice);
        // The board is in the middle, unless the panel then has no room.
        let beside = fit.panel_width.map_or(0, |panel| PANEL_GAP + panel + 1);
        let spare_width = size.width - geometry.width();
        let left = (spare_width / 2).min(spare_width - beside);
        // Text lines up with the board, as far as its width allows.
        let text_width = text_width(size.width);
        let text_left = left.max(1).min(size.width - text_width);
        let indented = |line: Line| Line::spaces(text_left) + line.clipped(text_width);

        let foot = self.foot(sacrifice, text_width, size.height);
        let used = usize::from(fit.has_headline) + geometry.height() + foot.lines.len();
        let mut lines = vec![Line::default(); (size.height - used) / 2];
        if fit.has_headline {
            lines.push(indented((self.headline)(text_width)));
        }
        let top_left = Point {
            x: left,
            y: lines.len(),
        };
        let board = self.board_and_panel(fit, look).into_iter();
        lines.extend(board.map(|line| Line::spaces(left) + line));
        let foot_top = lines.len();
        lines.extend(foot.lines.into_iter().map(indented));
        if let Some((text, style)) = &self.banner
            && sacrifice < Sacrifice::Headline
        {
            let text = Line::styled(text, *style);
            let width = geometry.width().max(text.width()).min(size.width);
            lines[foot_top] =
                Line::spaces(left.min(size.width - width)) + text.centred(width, *style);
        }
        let cursor = foot.cursor.map(|Point { x, y }| Point {
            x: text_left + x.min(text_width),
            y: foot_top + y,
        });
        Frame {
            lines,
            cursor,
            board: Some(BoardArea::new(&self.board, geometry, top_left)),
        }
    }

    fn board_and_panel(&self, fit: &Fit, look: Look) -> Vec<Line> {
        let board = board::draw(&self.board, fit.geometry, look);
        let Some(width) = fit.panel_width else {
            return board;
        };
        let top = fit.geometry.frame_top().min(board.len() - LOWEST_PANEL);
        let height = board.len() - top;
        let panel = (self.panel)(Size { width, height }).into_iter();
        side_by_side(board, top, panel.map(|line| line.clipped(width)).collect())
    }

    fn messages_alone(&self, size: Size) -> Frame {
        let mut lines = Line::all_wrapped(&self.messages, size.width);
        lines.truncate(size.height - 1);
        let prompt = (self.prompt)(size.width);
        let cursor = cursor_after(prompt.as_ref(), lines.len());
        lines.push(prompt.unwrap_or_else(|| button_row(&self.buttons, size.width)));
        Frame {
            lines,
            cursor,
            board: None,
        }
    }

    fn plea_for_room(&self, size: Size) -> Frame {
        let least = Geometry::smallest(&self.board);
        let foot = self.foot(Sacrifice::Messages, NARROWEST_SCREEN, 0);
        let width = least.width().max(NARROWEST_SCREEN);
        let height = least.height() + foot.lines.len();
        let plea = format!("Too small: enlarge the terminal to {width}x{height}");
        let mut lines = Line::bold(plea).wrapped(size.width);
        lines.truncate(size.height);
        Frame {
            lines,
            ..Frame::default()
        }
    }
}

/// Text has a margin where there is room for one, and stays short enough to read.
fn text_width(screen_width: usize) -> usize {
    if screen_width <= 30 {
        screen_width
    } else {
        (screen_width - 1).min(100)
    }
}

fn cursor_after(prompt: Option<&Line>, y: usize) -> Option<Point> {
    let x = prompt?.width();
    Some(Point { x, y })
}

/// The game's board with `text` beside it, for printing.
pub fn beside_board(view: &BoardView, text: Vec<Line>, Canvas { size, look }: Canvas) -> Frame {
    let text_width = text.iter().map(Line::width).max().unwrap_or(0);
    let room = Size {
        width: size.width.saturating_sub(text_width + PANEL_GAP),
        // A picture cannot be drawn on rows that have scrolled away.
        height: size.height.saturating_sub(4).min(20),
    };
    let geometry = Geometry::largest(view, room, look).unwrap_or_else(|| Geometry::smallest(view));
    let mut board = board::draw(view, geometry, look);
    board.resize(board.len().max(text.len()), Line::spaces(geometry.width()));
    let top = (board.len() - text.len()) / 2;
    Frame {
        lines: side_by_side(board, top, text),
        cursor: None,
        board: Some(BoardArea::new(view, geometry, Point::default())),
    }
}

fn side_by_side(board: Vec<Line>, top: usize, text: Vec<Line>) -> Vec<Line> {
    let mut text = std::iter::repeat_n(Line::default(), top).chain(text);
    let join = |line: Line| match text.next() {
        Some(text) if text.width() > 0 => line + Line::spaces(PANEL_GAP) + text,
        _ => line,
    };
    board.into_iter().map(join).collect()
}
