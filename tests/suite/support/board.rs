//! Finds the board on a screen and reads it, much as a person would.

use std::ops::Range;

use vt100::{Color, Screen};

/// Where the columns' numbers are, on a board of 5 to 9 columns that counts from 1 or 0.
pub struct Numbers {
    pub y: u16,
    /// Of each, from the one that says 1.
    pub xs: Vec<u16>,
}

impl Numbers {
    /// They are the digits from 1 up that stand evenly spaced in one row.
    pub fn find(screen: &Screen) -> Option<Numbers> {
        let (height, width) = screen.size();
        (0..height.get()).find_map(|y| {
            let place_of = |digit| (0..width.get()).find(|&x| symbol(screen, x, y) == digit);
            let first = place_of("1")?;
            let pitch = place_of("2")?
                .checked_sub(first)
                .filter(|&pitch| pitch > 1)?;
            let xs: Vec<_> = (0..9)
                .map(|index| (index + 1, first + index * pitch))
                .take_while(|&(number, x)| symbol(screen, x, y) == number.to_string())
                .map(|(_, x)| x)
                .collect();
            (xs.len() >= 4).then_some(Numbers { y, xs })
        })
    }
}

/// A board that is drawn in characters.
pub struct TextBoard<'a> {
    screen: &'a Screen,
    columns: Range<u16>,
    rows: Range<u16>,
    /// A sheet of colour, rather than an outline.
    is_solid: bool,
}

impl<'a> TextBoard<'a> {
    pub fn find(screen: &'a Screen) -> Option<TextBoard<'a>> {
        let foot = Numbers::find(screen)?.y;
        let is_side = |x, y| has_paper(screen, x, y) || "┃┗┛|+".contains(symbol(screen, x, y));
        let mut xs = 0..screen.size().1.get();
        let left = xs.find(|&x| is_side(x, foot))?;
        let is_solid = has_paper(screen, left, foot);
        let right = xs.find(|&x| is_side(x, foot) != is_solid);
        let height = (0..foot).rev().take_while(|&y| is_side(left, y)).count();
        Some(TextBoard {
            screen,
            columns: left..right.unwrap_or(screen.size().1.get()),
            rows: foot - height as u16..foot,
            is_solid,
        })
    }

    pub fn text(&self) -> String {
        let row = |y| self.columns.clone().map(move |x| symbol(self.screen, x, y));
        self.rows
            .clone()
            .flat_map(|y| row(y).chain(["\n"]))
            .collect()
    }

    /// How many discs have the first pattern, and how many the second.
    pub fn discs(&self) -> (usize, usize) {
        let places = self
            .rows
            .clone()
            .flat_map(|y| self.columns.clone().map(move |x| (x, y)));
        let patterns: Vec<_> = places.filter_map(|(x, y)| self.is_first(x, y)).collect();
        let first = patterns.iter().filter(|&&is_first| is_first).count();
        (first, patterns.len() - first)
    }

    /// Behind a solid frame a falling disc shows no pattern. In an outline it does, but no mark.
    pub fn is_still(&self) -> bool {
        self.is_solid || self.discs() == (0, 0) || self.text().contains(['[', '*'])
    }

    /// `None` unless this is the one character by which a disc is counted.
    fn is_first(&self, x: u16, y: u16) -> Option<bool> {
        let cell = self.screen.cell(y, x)?;
        match cell.contents() {
            "◆" | "X" => Some(true),
            "○" | "◉" | "O" => Some(false),
            // In an empty hole, it only shows where a disc would land.
            "●" if !self.is_solid || has_paper(self.screen, x, y) => Some(true),
            // The corner of a disc of two rows, which is all one colour or has a band.
            "▗" if !cell.inverse() && symbol(self.screen, x + 2, y) == "▆" => {
                Some(cell.fgcolor() == self.screen.cell(y, x + 1)?.fgcolor())
            }
            _ => None,
        }
    }
}

fn symbol(screen: &Screen, x: u16, y: u16) -> &str {
    match screen.cell(y, x) {
        Some(cell) if cell.has_contents() => cell.contents(),
        _ => " ",
    }
}

fn has_paper(screen: &Screen, x: u16, y: u16) -> bool {
    screen
        .cell(y, x)
        .is_some_and(|cell| cell.bgcolor() != Color::Default)
}
