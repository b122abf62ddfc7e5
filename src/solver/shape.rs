//! Where a board's cells lie in a word. On the standard board:
//!
//! ```text
//!   6 13 20 27 34 41 48   the lid: a spare row that keeps
//! +---------------------+ lines from wrapping into the next column
//! | 5 12 19 26 33 40 47 |
//! | 4 11 18 25 32 39 46 |
//! | 3 10 17 24 31 38 45 |
//! | 2  9 16 23 30 37 44 |
//! | 1  8 15 22 29 36 43 |
//! | 0  7 14 21 28 35 42 |
//! +---------------------+
//! ```

use super::simd::{Bitboards, Word};
use crate::rules::Rules;

/// The most bits that a board may take, its lid included.
pub const MAX_BITS: usize = 128;
pub const MAX_COLUMNS: usize = Rules::MAX_SIDE;

/// How many bits a board takes.
pub const fn bits_for(rules: Rules) -> usize {
    rules.columns() * (rules.rows() + 1)
}

#[derive(Clone, Copy, Debug)]
pub struct Shape<W = u128> {
    pub rules: Rules,
    pub bottom: W,
    pub board: W,
    pub lid: W,
    /// The top row and every second row below it. As a board fills up in pairs of discs, these
    /// fall to the player who moves last.
    pub last_movers_rows: W,
    /// The cells of each column; none for a column that the board lacks.
    pub columns: [W; MAX_COLUMNS],
}

impl Shape {
    /// `rules` must take at most [`MAX_BITS`].
    pub fn of(rules: Rules) -> Shape {
        let rows = rules.rows();
        let first_column = (1 << rows) - 1;
        let mut bottom = 0;
        let mut columns = [0; MAX_COLUMNS];
        let mut foot: u128 = 1;
        for cells in &mut columns[..rules.columns()] {
            bottom |= foot;
            *cells = foot * first_column;
            foot = foot.up(rows as u32 + 1);
        }
        Shape {
            rules,
            bottom,
            board: bottom * first_column,
            lid: bottom << rows,
            last_movers_rows: bottom * (u128::from(0xAAAA_AAAAu32) >> (32 - rows)),
            columns,
        }
    }

    /// The same shape in a word that it is known to fit.
    pub fn in_word<W: Word>(&self) -> Shape<W> {
        Shape {
            rules: self.rules,
            bottom: W::cut_from(self.bottom),
            board: W::cut_from(self.board),
            lid: W::cut_from(self.lid),
            last_movers_rows: W::cut_from(self.last_movers_rows),
            columns: self.columns.map(W::cut_from),
        }
    }
}

/// The standard board as a constant, which the compiler folds into its search.
pub const STANDARD: Shape<u64> = {
    let bottom = 0b1_0000001_0000001_0000001_0000001_0000001_0000001;
    let mut columns = [0; MAX_COLUMNS];
    let mut column = 0;
    while column < 7 {
        columns[column] = 0b11_1111 << (7 * column);
        column += 1;
    }
    Shape {
        rules: Rules::STANDARD,
        bottom,
        board: bottom * 0b11_1111,
        lid: bottom << 6,
        last_movers_rows: bottom * 0b10_1010,
        columns,
    }
};
