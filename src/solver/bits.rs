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

use super::simd::Bitboards;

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
pub fn lowest<B: Bitboards>(cells: B) -> B {
    cells.without(cells.minus(cells.splat(1)))
}

/// The cell where a disc would land in each column that has room.
#[inline(always)]
pub fn playable<B: Bitboards>(filled: B) -> B {
    filled.plus(filled.splat(BOTTOM)) & filled.splat(BOARD)
}

/// Each column from the bottom up to its lowest cell in `stops`; the whole column if it has none.
#[inline(always)]
pub fn up_to<B: Bitboards>(stops: B) -> B {
    let stops = stops | stops.splat(LID);
    (stops ^ stops.minus(stops.splat(BOTTOM))) & stops.splat(BOARD)
}

/// Every cell of the columns that `cells` touches.
#[inline(always)]
pub fn whole_columns<B: Bitboards>(cells: B) -> B {
    let lids = cells.plus(cells.splat(BOARD)) & cells.splat(LID);
    lids.minus(lids.down(6))
}

/// The first cell of each line of four within `cells`.
#[inline(always)]
pub fn lines<B: Bitboards>(cells: B) -> B {
    let [right, falling, rising] = SIDEWAYS_STEPS;
    lines_along(cells, 1)
        | lines_along(cells, right)
        | lines_along(cells, falling)
        | lines_along(cells, rising)
}

#[inline(always)]
pub fn lines_along<B: Bitboards>(cells: B, step: i32) -> B {
    let pairs = cells & cells.down(step);
    pairs & pairs.down(2 * step)
}

/// The empty cells that would complete a line for `discs`.
#[inline(always)]
pub fn threats<B: Bitboards>(discs: B, filled: B) -> B {
    let [right, falling, rising] = SIDEWAYS_STEPS;
    let vertical = discs.up(1) & discs.up(2) & discs.up(3);
    let sideways = gaps(discs, right) | gaps(discs, falling) | gaps(discs, rising);
    (vertical | sideways) & discs.splat(BOARD).without(filled)
}

#[inline(always)]
fn gaps<B: Bitboards>(discs: B, step: i32) -> B {
    let behind = discs.up(step);
    let ahead = discs.down(step);
    let two_behind = behind & discs.up(2 * step);
    let two_ahead = ahead & discs.down(2 * step);
    (two_behind & (ahead | discs.up(3 * step))) | (two_ahead & (behind | discs.down(3 * step)))
}

/// The moves that do not let the opponent, who has `threats`, win at once.
#[inline(always)]
pub fn safe_moves<B: Bitboards>(playable: B, threats: B) -> B {
    let blocks = playable & threats;
    let at_most_one = (blocks & blocks.minus(playable.splat(1))).is_empty();
    let candidates = (blocks | (playable & blocks.is_empty())) & at_most_one;
    candidates.without(threats.down(1))
}
