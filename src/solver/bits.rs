//! Sets of cells on the standard board, a byte to a column:
//!
//! ```text
//!   7 15 23 31 39 47 55   two spare rows keep lines from
//!   6 14 22 30 38 46 54   wrapping into the next column
//! +---------------------+
//! | 5 13 21 29 37 45 53 |
//! | 4 12 20 28 36 44 52 |
//! | 3 11 19 27 35 43 51 |
//! | 2 10 18 26 34 42 50 |
//! | 1  9 17 25 33 41 49 |
//! | 0  8 16 24 32 40 48 |
//! +---------------------+
//! ```

use super::lanes::Word;

pub const COLUMNS: usize = 7;
pub const CELLS: i32 = 42;

pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const BOARD: u64 = BOTTOM * 0b11_1111;
/// The spare row just above the board.
pub const LID: u64 = BOTTOM << 6;
/// Rows 2, 4 and 6, counting from 1 as the literature on odd and even threats does.
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

/// How far a step moves a bit: right, down and right, up and right. A step up moves it by 1.
pub const SIDEWAYS_STEPS: [i32; 3] = [8, 7, 9];

pub const fn column_cells(column: usize) -> u64 {
    0b11_1111 << (8 * column)
}

/// The column of the lowest bit in a set.
#[inline(always)]
pub const fn column_of(cells: u64) -> usize {
    (cells.trailing_zeros() / 8) as usize
}

#[inline(always)]
pub const fn mirror(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

/// The position of each bit in a set, lowest first.
#[inline(always)]
pub fn each_bit(mut cells: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        bit
    })
}

#[inline(always)]
pub fn lowest<W: Word>(cells: W) -> W {
    cells.without(cells.minus(W::all(1)))
}

/// The cell where a disc would land in each column that has room.
#[inline(always)]
pub fn playable<W: Word>(filled: W) -> W {
    filled.plus(W::all(BOTTOM)) & W::all(BOARD)
}

/// Each column from the bottom up to its lowest cell in `stops`; the whole column if it has none.
#[inline(always)]
pub fn up_to<W: Word>(stops: W) -> W {
    let stops = stops | W::all(LID);
    (stops ^ stops.minus(W::all(BOTTOM))) & W::all(BOARD)
}

/// Every cell of the columns that `cells` touches.
#[inline(always)]
pub fn whole_columns<W: Word>(cells: W) -> W {
    let lids = cells.plus(W::all(BOARD)) & W::all(LID);
    lids.minus(lids.down(6))
}

/// The first cell of each line of four within `cells`.
#[inline(always)]
pub fn lines<W: Word>(cells: W) -> W {
    let [right, falling, rising] = SIDEWAYS_STEPS;
    lines_along(cells, 1)
        | lines_along(cells, right)
        | lines_along(cells, falling)
        | lines_along(cells, rising)
}

#[inline(always)]
pub fn lines_along<W: Word>(cells: W, step: i32) -> W {
    let pairs = cells & cells.down(step);
    pairs & pairs.down(2 * step)
}

/// The empty cells that would complete a line for `discs`.
#[inline(always)]
pub fn threats<W: Word>(discs: W, filled: W) -> W {
    let [right, falling, rising] = SIDEWAYS_STEPS;
    let vertical = discs.up(1) & discs.up(2) & discs.up(3);
    let sideways = gaps(discs, right) | gaps(discs, falling) | gaps(discs, rising);
    (vertical | sideways) & W::all(BOARD).without(filled)
}

#[inline(always)]
fn gaps<W: Word>(discs: W, step: i32) -> W {
    let (behind, ahead) = (discs.up(step), discs.down(step));
    let (two_behind, two_ahead) = (behind & discs.up(2 * step), ahead & discs.down(2 * step));
    (two_behind & (ahead | discs.up(3 * step))) | (two_ahead & (behind | discs.down(3 * step)))
}

/// The moves that do not let the opponent, who has `threats`, win at once.
#[inline(always)]
pub fn safe_moves<W: Word>(playable: W, threats: W) -> W {
    let blocks = playable & threats;
    let at_most_one = (blocks & blocks.minus(W::all(1))).is_empty();
    let candidates = (blocks | (playable & blocks.is_empty())) & at_most_one;
    candidates.without(threats.down(1))
}
