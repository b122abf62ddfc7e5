//! Where a board's cells lie in a word, and its lines, threats and moves as operations on sets of
//! cells. On the standard board:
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

use super::score;
use super::simd::{Bitboards, MOST_LANES, Word};
use crate::rules::Rules;

/// The most bits that a board may take, its lid included.
pub const MAX_BITS: usize = 128;
/// The most columns of any board, rounded up to whole vectors.
pub const MAX_COLUMNS: usize = Rules::MAX_SIDE.next_multiple_of(MOST_LANES);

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

/// A board's shape, of which the compiler may know all, a part or nothing.
pub trait BitGrid: Copy {
    type Word: Word;

    fn shape(&self) -> &Shape<Self::Word>;

    #[inline(always)]
    fn connect(self) -> u32 {
        self.shape().rules.connect() as u32
    }

    #[inline(always)]
    fn columns(self) -> usize {
        self.shape().rules.columns()
    }

    #[inline(always)]
    fn rows(self) -> u32 {
        self.shape().rules.rows() as u32
    }

    #[inline(always)]
    fn cells(self) -> i32 {
        self.shape().rules.cells() as i32
    }

    /// The score of a win by the disc that is played when `discs` are on the board.
    #[inline(always)]
    fn win_score(self, discs: i32) -> i32 {
        score::win_score(self.cells(), discs)
    }

    /// How far a step moves a bit: right, down and right, up and right. A step up moves it by 1.
    #[inline(always)]
    fn sideways_steps(self) -> [u32; 3] {
        [self.rows() + 1, self.rows(), self.rows() + 2]
    }

    /// The cell where a disc would land in each column that has room.
    #[inline(always)]
    fn playable<B: Bitboards<Word = Self::Word>>(self, filled: B) -> B {
        filled.plus(filled.splat(self.shape().bottom)) & filled.splat(self.shape().board)
    }

    /// Each column from the bottom up to its lowest cell in `stops`; all of it if it has none.
    #[inline(always)]
    fn up_to<B: Bitboards<Word = Self::Word>>(self, stops: B) -> B {
        let shape = self.shape();
        let stops = stops | stops.splat(shape.lid);
        (stops ^ stops.minus(stops.splat(shape.bottom))) & stops.splat(shape.board)
    }

    /// Every cell of the columns that `cells` touches.
    #[inline(always)]
    fn whole_columns<B: Bitboards<Word = Self::Word>>(self, cells: B) -> B {
        let lids = cells.plus(cells.splat(self.shape().board)) & cells.splat(self.shape().lid);
        lids.minus(lids.down(self.rows()))
    }

    /// The first cell of each winning line within `cells`.
    #[inline(always)]
    fn lines<B: Bitboards>(self, cells: B) -> B {
        self.lines_along(cells, 1) | self.sideways_lines(cells)
    }

    /// The same without the upright lines.
    #[inline(always)]
    fn sideways_lines<B: Bitboards>(self, cells: B) -> B {
        let [right, falling, rising] = self.sideways_steps();
        self.lines_along(cells, right)
            | self.lines_along(cells, falling)
            | self.lines_along(cells, rising)
    }

    #[inline(always)]
    fn lines_along<B: Bitboards>(self, cells: B, step: u32) -> B {
        let mut starts = cells & cells.down(step);
        if self.connect() == 4 {
            return starts & starts.down(2 * step);
        }
        for _ in 2..self.connect() {
            starts = starts & starts.down(step);
        }
        starts
    }

    /// All the cells of the lines that begin at `starts`.
    #[inline(always)]
    fn cells_along<B: Bitboards>(self, starts: B, step: u32) -> B {
        let mut cells = starts | starts.up(step);
        if self.connect() == 4 {
            return cells | cells.up(2 * step);
        }
        for _ in 2..self.connect() {
            cells = cells | cells.up(step);
        }
        cells
    }

    /// The empty cells that would complete a line for `discs`.
    #[inline(always)]
    fn threats<B: Bitboards<Word = Self::Word>>(self, discs: B, filled: B) -> B {
        let [right, falling, rising] = self.sideways_steps();
        let empty = discs.splat(self.shape().board).without(filled);
        let completing = if self.connect() == 4 {
            (discs.up(1) & discs.up(2) & discs.up(3))
                | gaps_in_four(discs, right)
                | gaps_in_four(discs, falling)
                | gaps_in_four(discs, rising)
        } else {
            gaps(self, discs, empty, 1)
                | gaps(self, discs, empty, right)
                | gaps(self, discs, empty, falling)
                | gaps(self, discs, empty, rising)
        };
        completing & empty
    }

    /// The columns of `bits` in the opposite order, each with its lid.
    fn mirror(self, bits: Self::Word) -> Self::Word {
        let height = self.rows() + 1;
        let first_column = Self::Word::cut_from((1 << height) - 1);
        let mut rest = bits;
        let mut mirrored = Self::Word::EMPTY;
        for _ in 0..self.columns() {
            mirrored = mirrored.up(height) | (rest & first_column);
            rest = rest.down(height);
        }
        mirrored
    }
}

/// The cells of the lines that `discs` fill but for one `empty` cell.
#[inline(always)]
fn gaps<B: Bitboards>(grid: impl BitGrid, discs: B, empty: B, step: u32) -> B {
    let mut whole = discs;
    let mut one_short = empty;
    for _ in 1..grid.connect() {
        one_short = (one_short.down(step) & discs) | (whole.down(step) & empty);
        whole = whole.down(step) & discs;
    }
    grid.cells_along(one_short, step)
}

/// The cells that three of `discs` would make a line of four with, in fewer steps than [`gaps`].
#[inline(always)]
fn gaps_in_four<B: Bitboards>(discs: B, step: u32) -> B {
    let behind = discs.up(step);
    let ahead = discs.down(step);
    let two_behind = behind & discs.up(2 * step);
    let two_ahead = ahead & discs.down(2 * step);
    (two_behind & (ahead | behind.up(2 * step))) | (two_ahead & (behind | ahead.down(2 * step)))
}

/// The moves that do not let the opponent, who has `threats`, win at once.
#[inline(always)]
pub fn safe_moves<B: Bitboards>(playable: B, threats: B) -> B {
    let blocks = playable & threats;
    let at_most_one = blocks.without_lowest().if_empty();
    let candidates = (blocks | (playable & blocks.if_empty())) & at_most_one;
    candidates.without(threats.down(1))
}

impl<W: Word> BitGrid for &Shape<W> {
    type Word = W;

    #[inline(always)]
    fn shape(&self) -> &Shape<W> {
        self
    }
}

/// A shape whose lines are known to be four long.
#[derive(Clone, Copy)]
pub struct Fours<'a, W>(pub &'a Shape<W>);

impl<W: Word> BitGrid for Fours<'_, W> {
    type Word = W;

    #[inline(always)]
    fn shape(&self) -> &Shape<W> {
        self.0
    }

    #[inline(always)]
    fn connect(self) -> u32 {
        4
    }
}

#[derive(Clone, Copy)]
pub struct Standard;

impl BitGrid for Standard {
    type Word = u64;

    #[inline(always)]
    fn shape(&self) -> &Shape<u64> {
        &STANDARD
    }
}
