//! What is known of positions already searched, shared between threads.
//!
//! An entry names exactly one position, so a look-up can miss but never mislead.

mod knowledge;
mod memory;
mod packed;
mod wide;

pub use memory::Memory;
pub use packed::{PackedTable, SCRAMBLER};
pub use wide::WideTable;

use super::bounds::Bounds;
use crate::rules::Rules;

/// A way to keep entries in a [`Memory`].
///
/// A position keeps the entry that it has. Otherwise, of those that it may use, the one that took
/// the least work gives way. The rule is from Christophe Steininger's `c4`.
pub trait Table: Copy {
    type Key;
    /// Where a position belongs, and what it goes by there.
    type EntryPlace: Copy;

    fn place(&self, key: Self::Key) -> Self::EntryPlace;
    /// Starts to fetch a place from main memory.
    fn prefetch(&self, place: Self::EntryPlace);
    fn bounds(&self, place: Self::EntryPlace) -> Bounds;
    /// Records a search for `target` that returned `score` after visiting `nodes`.
    fn record(&self, place: Self::EntryPlace, score: i32, target: i32, nodes: u64);
}

/// Copies what `from` holds of a board to empty memory that is a whole number of times as large.
pub fn copy(rules: Rules, from: &Memory, to: &Memory) {
    match [from, to].map(|memory| PackedTable::new(memory, rules)) {
        [Some(from), Some(to)] => from.copy_to(&to),
        [None, None] => WideTable::new(from).copy_to(&WideTable::new(to)),
        // Memory too small to pack entries in holds next to nothing.
        _ => {}
    }
}
