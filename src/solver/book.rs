//! Scores of the standard board's opening positions, looked up in place.
//!
//! A book is a sorted run of five-byte entries: a big-endian key, then the score. It leaves out the
//! positions that the next two moves settle, and holds one of each pair of mirror images.

use super::grid::STANDARD;
use super::node::Node;
use super::simd::Word;

/// Every position of up to this many discs is in the built-in book.
pub const COMPLETE_DISCS: i32 = 8;
/// The most discs that fit a key: 14 discs and 6 gaps are 20 ternary digits.
pub const MAX_DISCS: i32 = 14;

pub type BookEntry = [u8; 5];

static BUILT_IN: &[u8] = include_bytes!("book.bin");

#[derive(Clone, Copy)]
pub struct Book<'a> {
    entries: &'a [BookEntry],
    max_discs: i32,
}

impl Book<'_> {
    pub const NONE: Book<'static> = Book {
        entries: &[],
        max_discs: -1,
    };

    pub fn built_in() -> Book<'static> {
        Book {
            entries: BUILT_IN.as_chunks().0,
            max_discs: MAX_DISCS,
        }
    }

    #[inline(always)]
    pub fn score<W: Word>(self, node: &Node<W>) -> Option<i32> {
        if node.discs <= self.max_discs {
            self.look_up(node.mover.into(), node.filled.into())
        } else {
            None
        }
    }

    #[inline(never)]
    fn look_up(self, mover: u128, filled: u128) -> Option<i32> {
        let found = self
            .entries
            .binary_search_by_key(&key(mover, filled), |&entry| decode(entry).0);
        Some(decode(self.entries[found.ok()?]).1)
    }
}

pub fn encode(key: u32, score: i32) -> BookEntry {
    let [a, b, c, d] = key.to_be_bytes();
    [a, b, c, d, score as u8]
}

pub fn decode([key @ .., score]: BookEntry) -> (u32, i32) {
    (u32::from_be_bytes(key), i32::from(score as i8))
}

/// The position as a number in base 3, after an idea of Pascal Pons's. Each column is a 0 and then
/// its discs from the bottom up, 2 for the mover's and 1 for the opponent's. The columns are joined
/// from whichever side gives the smaller number, so mirror images share a key.
pub fn key(mover: u128, filled: u128) -> u32 {
    let marked = (mover + filled) as u64 + STANDARD.bottom;
    let columns = (0..7).map(|column| COLUMN_DIGITS[(marked >> (7 * column)) as usize % 128]);
    let append = |key: u32, digits: Digits| key * digits.scale + digits.value;
    columns
        .clone()
        .fold(0, append)
        .min(columns.rfold(0, append))
}

/// One column's part of a key.
#[derive(Clone, Copy)]
struct Digits {
    value: u32,
    /// 3 to the power of their number, the leading 0 included.
    scale: u32,
}

/// By the mover's discs in the column, and a marker just above its highest disc.
static COLUMN_DIGITS: [Digits; 128] = {
    let mut table = [Digits { value: 0, scale: 3 }; 128];
    let mut column = 2;
    while column < table.len() {
        // The bottom disc is the leading digit, before those of the shorter column above it.
        let bottom = 1 + (column & 1) as u32;
        let above = table[column >> 1];
        table[column] = Digits {
            value: bottom * above.scale / 3 + above.value,
            scale: 3 * above.scale,
        };
        column += 1;
    }
    table
};
