//! Characters that can be written in any order.

use crate::ui::draw::style::Style;
use crate::ui::draw::text::Line;

/// One that is a single column wide.
pub type Glyph = (char, Style);

pub struct Sheet(Vec<Vec<Glyph>>);

impl Sheet {
    pub fn new(width: usize, height: usize) -> Sheet {
        Sheet(vec![vec![(' ', Style::PLAIN); width]; height])
    }

    /// What falls outside is dropped.
    pub fn set(&mut self, x: usize, y: usize, glyph: Glyph) {
        if let Some(place) = self.0.get_mut(y).and_then(|row| row.get_mut(x)) {
            *place = glyph;
        }
    }

    pub fn fill_row(&mut self, y: usize, glyph: Glyph) {
        self.0[y].fill(glyph);
    }

    /// Text of an even width reaches further to the right than to the left.
    pub fn write_centred(&mut self, centre: usize, y: usize, text: &str, style: Style) {
        let left = centre.saturating_sub(text.chars().count().saturating_sub(1) / 2);
        for (x, symbol) in (left..).zip(text.chars()) {
            self.set(x, y, (symbol, style));
        }
    }

    pub fn into_lines(self) -> Vec<Line> {
        let line = |row: Vec<Glyph>| {
            let mut line = Line::default();
            for (symbol, style) in row {
                line.push(symbol.encode_utf8(&mut [0; 4]), style);
            }
            line
        };
        self.0.into_iter().map(line).collect()
    }
}
