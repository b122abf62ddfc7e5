//! Scores of opening positions, looked up in place.
//!
//! A book is a sorted run of five-byte entries: a big-endian key, then the score. It leaves out the
//! positions that the next two moves settle, and holds one of each pair of mirror images.

use super::bits::COLUMNS;
use super::node::Node;
use super::position::Position;

/// Every position of up to this many discs is in the built-in book.
pub const COMPLETE_DISCS: i32 = 8;
/// The most discs that fit a key: 14 discs and 6 gaps are 20 ternary digits.
pub const MAX_DISCS: i32 = 14;

pub type Entry = [u8; 5];

static BUILT_IN: &[u8] = include_bytes!("book.bin");

#[derive(Clone, Copy)]
pub struct Book<'a> {
    entries: &'a [Entry],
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
    pub fn score(self, node: &Node) -> Option<i32> {
        if node.discs <= self.max_discs {
            self.look_up(node.into())
        } else {
            None
        }
    }

    #[inline(never)]
    fn look_up(self, position: Position) -> Option<i32> {
        let found = self
            .entries
            .binary_search_by_key(&key(position), |&entry| decode(entry).0);
        Some(decode(self.entries[found.ok()?]).1)
    }
}

pub fn encode(key: u32, score: i32) -> Entry {
    let [a, b, c, d] = key.to_be_bytes();
    [a, b, c, d, score as u8]
}

pub fn decode([key @ .., score]: Entry) -> (u32, i32) {
    (u32::from_be_bytes(key), i32::from(score as i8))
}

/// The columns as ternary digits, 1 and 2 for discs and 0 between columns, read from whichever side
/// gives the smaller number.
pub fn key(position: Position) -> u32 {
    let digits = |Position { mover, filled }| {
        (0..COLUMNS).fold(0, |mut key: u32, column| {
            key *= 3;
            for row in 0..(filled >> (8 * column)).trailing_ones() as usize {
                key = key * 3 + 1 + (mover >> (8 * column + row) & 1) as u32;
            }
            key
        })
    };
    digits(position).min(digits(position.mirrored()))
}
