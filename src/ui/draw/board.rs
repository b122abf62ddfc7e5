//! The frame, its discs, and what hovers above it.

use connect4::coach::{Analysis, Value};
use connect4::rules::{Cell, Game, Numbering, Player, Rules};
use connect4::solver::Outcome;

use super::chip::mark;
use super::disc::Disc;
use super::sprites::{self, Sprite};
use super::style::Paint;
use super::{Colours, Line, Look, Style};
use crate::ui::window::Size;

/// What shows above a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// A disc, ready to drop.
    Disc(Player),
    /// Where the arrow keys would start from.
    Resting,
    /// A column that the review prefers.
    Better,
}

/// How far the last disc has fallen, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Fall(pub f32);

/// How far the lighting up of a win has come.
#[derive(Clone, Copy, Debug)]
#[expect(dead_code)]
pub struct Glow {
    /// From 0 to 1.
    pub progress: f32,
    pub is_for_series: bool,
}

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub numbering: Numbering,
    /// By side.
    pub discs: [Disc; 2],
    /// `None` once a win is still.
    #[expect(dead_code)]
    pub celebration: Option<Glow>,
    pub pointers: Vec<(usize, Pointer)>,
    pub fall: Option<Fall>,
    /// `Some(None)` keeps a row free for labels that are on their way.
    pub labels: Option<Option<&'a Analysis>>,
}

impl<'a> BoardView<'a> {
    pub fn of(game: &'a Game, numbering: Numbering) -> BoardView<'a> {
        BoardView {
            game,
            numbering,
            discs: Disc::USUAL,
            celebration: None,
            pointers: Vec::new(),
            fall: None,
            labels: None,
        }
    }
}

/// Where things lie in a board drawn with some sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub sprite: &'static Sprite,
    pub rules: Rules,
    hover_rows: usize,
    has_labels: bool,
}

impl Geometry {
    /// The room is for all that [`draw`] gives: pointers, frame, numbers and labels.
    pub fn largest(view: &BoardView, room: Size, look: Look) -> Option<Geometry> {
        sprites::ALL.into_iter().find_map(|sprite| {
            let bare = Geometry {
                sprite,
                ..Geometry::smallest(view, look)
            };
            let hover_rows = room.height.checked_sub(bare.height())?.min(sprite.height());
            let fits = bare.width() <= room.width && (hover_rows > 0 || sprite.height() == 1);
            fits.then_some(Geometry { hover_rows, ..bare })
        })
    }

    pub fn smallest(view: &BoardView, _look: Look) -> Geometry {
        Geometry {
            sprite: sprites::ALL[sprites::ALL.len() - 1],
            rules: view.game.rules(),
            hover_rows: 0,
            has_labels: view.labels.is_some(),
        }
    }

    pub fn height(self) -> usize {
        self.hover_rows + self.frame_height() + usize::from(self.has_labels)
    }

    /// The rows above the frame.
    pub fn frame_top(self) -> usize {
        self.hover_rows
    }

    fn margin(self) -> usize {
        if self.sprite.pitch >= sprites::LARGE.pitch {
            2
        } else {
            usize::from(self.sprite.pitch > 2)
        }
    }

    fn left_of(self, column: usize) -> usize {
        self.margin() + column * self.sprite.pitch
    }

    pub fn width(self) -> usize {
        self.left_of(self.rules.columns() - 1) + self.sprite.width() + self.margin()
    }

    /// The discs and the column numbers.
    fn frame_height(self) -> usize {
        self.rules.rows() * self.sprite.height() + self.number_rows()
    }

    /// Two digits need two rows when columns are two characters apart.
    fn number_rows(self) -> usize {
        if self.sprite.pitch == 2 && self.rules.columns() > 9 {
            2
        } else {
            1
        }
    }

    pub fn column_at(self, x: usize) -> Option<usize> {
        (x < self.width()).then(|| {
            (x.saturating_sub(self.margin()) / self.sprite.pitch).min(self.rules.columns() - 1)
        })
    }
}

type Glyph = (char, Style);

pub fn draw(view: &BoardView, geometry: Geometry, look: Look) -> Vec<Line> {
    let rows = geometry.height();
    let canvas = vec![vec![(' ', Style::PLAIN); geometry.width()]; rows];
    let mut painter = Painter {
        view,
        geometry,
        look,
        top: geometry.hover_rows,
        canvas,
    };
    painter.frame();
    painter.discs();
    painter.numbers();
    painter.pointers();
    painter.labels();
    let line = |glyphs: &Vec<Glyph>| {
        let mut line = Line::default();
        glyphs
            .iter()
            .for_each(|(symbol, style)| line.push(symbol.encode_utf8(&mut [0; 4]), *style));
        line
    };
    painter.canvas.iter().map(line).collect()
}

struct Painter<'a> {
    view: &'a BoardView<'a>,
    geometry: Geometry,
    look: Look,
    /// The first row of the frame.
    top: usize,
    canvas: Vec<Vec<Glyph>>,
}

impl Painter<'_> {
    fn base_row(&self) -> usize {
        self.top + self.geometry.rules.rows() * self.geometry.sprite.height()
    }

    fn centre_of(&self, column: usize) -> usize {
        self.geometry.left_of(column) + self.geometry.sprite.centre.1
    }

    fn write(&mut self, y: usize, centre: usize, text: &str, style: Style) {
        let left = centre.saturating_sub(text.chars().count() / 2);
        for (glyph, symbol) in self.canvas[y].iter_mut().skip(left).zip(text.chars()) {
            *glyph = (symbol, style);
        }
    }

    fn frame(&mut self) {
        let (base, look, has_sides) = (self.base_row(), self.look, self.geometry.margin() > 0);
        for y in self.top..self.top + self.geometry.frame_height() {
            let row = &mut self.canvas[y];
            if look.is_solid() {
                row.fill((
                    ' ',
                    Style::on(
                        Paint::OnFrame,
                        if y < base { Paint::Frame } else { Paint::Base },
                    ),
                ));
            } else if has_sides {
                let edges = if y < base {
                    look.glyph("┃ ┃", "| |")
                } else {
                    look.glyph("┗━┛", "+-+")
                };
                let edges: Vec<_> = edges
                    .chars()
                    .map(|edge| (edge, Style::ink(Paint::Frame)))
                    .collect();
                let last = row.len() - 1;
                row.fill(edges[1]);
                (row[0], row[last]) = (edges[0], edges[2]);
            }
        }
    }

    fn discs(&mut self) {
        let (game, sprite, rules) = (self.view.game, self.geometry.sprite, self.geometry.rules);
        let falling = game.last_move().zip(self.view.fall);
        let winning = if falling.is_some() {
            Vec::new()
        } else {
            game.winning_cells()
        };
        let depth = |row: usize| (rules.rows() - 1 - row) * sprite.height();
        for cell in (0..rules.cells()).map(|i| Cell {
            column: i / rules.rows(),
            row: i % rules.rows(),
        }) {
            let (x, y) = (
                self.geometry.left_of(cell.column),
                self.top + depth(cell.row),
            );
            let settled = game
                .board()
                .get(cell)
                .filter(|_| falling.is_none_or(|(last, _)| last != cell));
            let is_faded = !winning.is_empty() && !winning.contains(&cell);
            for line in 0..sprite.height() {
                // A falling disc is seen through the holes that it passes behind.
                let passing = falling.filter(|&(last, Fall(part))| {
                    let bottom =
                        (part * (depth(last.row) + sprite.height()) as f32).ceil() as usize;
                    let covered = bottom.saturating_sub(sprite.height())..bottom;
                    last.column == cell.column && covered.contains(&(depth(cell.row) + line))
                });
                let player = settled.or(passing.map(|_| game.turn().other()));
                self.disc_line(x, y + line, sprite, line, player, is_faded);
            }
            let brackets = match settled {
                Some(_) if winning.contains(&cell) => ['*', '*'],
                Some(_) if game.last_move() == Some(cell) => ['[', ']'],
                _ => continue,
            };
            self.bracket(y + sprite.centre.0, x + sprite.centre.1, brackets);
        }
    }

    /// One line of a disc, or of a hole if there is no `player`.
    fn disc_line(
        &mut self,
        x: usize,
        y: usize,
        sprite: &Sprite,
        line: usize,
        player: Option<Player>,
        is_faded: bool,
    ) {
        let look = self.look;
        let disc = player.map(|player| self.view.discs[player.index()]);
        let paint =
            disc.map(|disc| disc.colour)
                .map(if is_faded { Paint::Faded } else { Paint::Disc });
        let ground = (y >= self.top).then_some(Paint::Frame);
        let ink = disc.zip(paint).map(|(disc, paint)| {
            if look.colours == Colours::None {
                Style::PLAIN
            } else {
                Style::on(Paint::Ink(disc.colour), paint)
            }
        });
        let row = &mut self.canvas[y][x..x + sprite.width()];
        let is_hole_drawn = look.is_solid() && sprite.height() > 1;
        let shape = match player {
            None if !is_hole_drawn => "",
            Some(player) if !look.is_solid() => sprite.outline(player, look.ascii)[line],
            _ => sprite.solid[line],
        };
        let inside = shape
            .trim_end()
            .chars()
            .enumerate()
            .skip_while(|&(_, symbol)| symbol == ' ');
        for (i, symbol) in inside {
            row[i] = match (look.is_solid(), hanging(symbol)) {
                (true, _) if symbol == '█' => (' ', ink.unwrap_or_default()),
                (true, Some(rest)) => (rest, Style::shape(ground, paint)),
                (true, None) => (symbol, Style::shape(paint, ground)),
                (false, Some(rest)) => (rest, Style::PLAIN.reversed()),
                (false, None) => (symbol, ink.unwrap_or_default()),
            };
        }
        if line == sprite.centre.0 {
            let centre = &mut row[sprite.centre.1];
            match disc.zip(ink) {
                Some((disc, ink)) => {
                    let is_cut_out = centre.0 == '█' && look.colours == Colours::None;
                    let ink = if is_faded { ink } else { ink.bold() };
                    *centre = (mark(disc), if is_cut_out { ink.reversed() } else { ink });
                }
                None if is_hole_drawn => {}
                None if look.is_solid() => *centre = ('●', Style::on(Paint::Base, Paint::Frame)),
                None => *centre = (if look.ascii { '.' } else { '·' }, Style::DIM),
            }
        }
    }

    /// Sets the mark at `x` off with a character on each side, or on the right if that is all there
    /// is.
    fn bracket(&mut self, y: usize, x: usize, [left, right]: [char; 2]) {
        let style = self.canvas[y][x].1;
        if self.geometry.sprite.centre.1 > 0 {
            self.canvas[y][x - 1] = (left, style);
            self.canvas[y][x + 1] = (right, style);
        } else {
            self.canvas[y][x + 1] = (if right == ']' { '<' } else { right }, style);
        }
    }

    fn numbers(&mut self) {
        let plain = if self.look.is_solid() {
            Style::on(Paint::OnFrame, Paint::Base).bold()
        } else {
            Style::BOLD
        };
        for column in 0..self.geometry.rules.columns() {
            let is_pointed_at = self
                .view
                .pointers
                .iter()
                .any(|&(c, pointer)| c == column && pointer != Pointer::Resting);
            let style = if is_pointed_at {
                plain.reversed()
            } else {
                plain
            };
            let number = self.view.numbering.number(column);
            let (y, x) = (self.base_row(), self.centre_of(column));
            if self.geometry.number_rows() == 2 {
                let digits = format!("{number:2}");
                self.write(y, x, &digits[..1], style);
                self.write(y + 1, x, &digits[1..], style);
            } else if self.geometry.sprite.width() > number.to_string().len() + 1 {
                self.write(y, x, &format!(" {number} "), style);
            } else {
                self.write(y, x, &number.to_string(), style);
            }
        }
    }

    fn pointers(&mut self) {
        let Some(last_row) = self.top.checked_sub(1) else {
            return;
        };
        let own = self.geometry.sprite;
        let fits = |sprite: &&Sprite| sprite.height() <= self.top && sprite.pitch <= own.pitch;
        let sprite = sprites::ALL.into_iter().find(fits).unwrap_or(own);
        for &(column, pointer) in &self.view.pointers {
            let (x, arrow) = (self.centre_of(column), self.look.glyph("▼", "v"));
            match pointer {
                Pointer::Disc(player) => {
                    for line in 0..sprite.height() {
                        let y = self.top - sprite.height() + line;
                        self.disc_line(x - sprite.centre.1, y, sprite, line, Some(player), false);
                    }
                }
                Pointer::Resting => self.write(last_row, x, self.look.glyph("▾", "v"), Style::DIM),
                Pointer::Better => {
                    let text = arrow.repeat(if own.pitch > 4 { 3 } else { 1 });
                    self.write(last_row, x, &text, Style::ink(Paint::Good).bold());
                }
            }
        }
    }

    fn labels(&mut self) {
        let Some(Some(analysis)) = self.view.labels else {
            return;
        };
        let (best, y) = (analysis.best_columns(), self.canvas.len() - 1);
        for (column, value) in analysis.values().iter().enumerate() {
            let Some(value) = *value else { continue };
            let style = match value {
                Value::Proven(Outcome::Win(_)) => Style::ink(Paint::Good),
                Value::Proven(Outcome::Loss(_)) => Style::ink(Paint::Bad),
                _ => Style::PLAIN,
            };
            let style = if best.contains(&column) {
                style.bold().reversed()
            } else {
                style
            };
            self.write(
                y,
                self.centre_of(column),
                &label(value, self.geometry.sprite.pitch - 1),
                style,
            );
        }
    }
}

/// The part of a character that a hanging block leaves uncovered.
fn hanging(symbol: char) -> Option<char> {
    "▁▂▃▄▅▆▇"
        .chars()
        .nth(symbol.to_digit(10)?.checked_sub(1)? as usize)
}

/// The fullest spelling of a value that fits in `width`.
fn label(value: Value, width: usize) -> String {
    let spellings = match value {
        Value::Proven(Outcome::Win(moves)) => {
            [format!("win {moves}"), format!("W{moves}"), "W".into()]
        }
        Value::Proven(Outcome::Loss(moves)) => {
            [format!("loss {moves}"), format!("L{moves}"), "L".into()]
        }
        Value::Proven(Outcome::Draw) => ["draw", "D", "D"].map(String::from),
        Value::Estimate(worth) => [format!("~{worth:+}"), format!("{worth:+}"), "~".into()],
    };
    let in_full = (width > "loss in 99".len()).then(|| value.to_string());
    in_full
        .into_iter()
        .chain(spellings)
        .find(|text| text.len() <= width)
        .unwrap_or_default()
}
