//! A table for keys of up to 64 bits.
//!
//! An entry is one word, so that a racing thread sees all of it or none: `| tag | knowledge |`.
//! The tag leaves out only as many bits of the key's hash as the entry's place implies.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Table;
use super::knowledge;
use super::memory::{Memory, pick, prefetch};
use crate::rules::Rules;
use crate::solver::bounds::Bounds;
use crate::solver::shape::bits_for;

/// An odd multiplier permutes the keys, so a hash still names exactly one position.
pub const SCRAMBLER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A board of 64 bits has at most 60 cells, and so no score beyond 30.
type PackedKnowledge = knowledge::Knowledge<6>;
/// Two bounds, and from two to five bits of work.
const PACKED_KNOWLEDGE_BITS: std::ops::RangeInclusive<u32> = 14..=17;

/// The search of one word is compiled for no more columns.
const MAX_PACKED_COLUMNS: usize = 12;

type EntryPair = [AtomicU64; 2];

#[derive(Clone, Copy)]
pub struct PackedTable<'a> {
    pairs: &'a [EntryPair],
    /// Scrambles a key, and moves it to the top of the word.
    to_hash: u64,
    /// Does the same, and drops the bits that the place implies.
    to_tag: u64,
    knowledge_mask: u64,
}

#[derive(Clone, Copy)]
pub struct PackedPlace<'a> {
    pair: &'a EntryPair,
    tag: u64,
}

impl PackedTable<'_> {
    /// `None` if the board is too large, or `memory` has too few places for a place and a tag to
    /// pin a key down.
    pub fn new(memory: &Memory, rules: Rules) -> Option<PackedTable<'_>> {
        let pairs = memory.words().as_chunks().0;
        let unused = 64u32.checked_sub(bits_for(rules) as u32)?;
        let knowledge_bits = (unused + pairs.len().ilog2()).min(*PACKED_KNOWLEDGE_BITS.end());
        let fits = PACKED_KNOWLEDGE_BITS.contains(&knowledge_bits)
            && rules.columns() <= MAX_PACKED_COLUMNS;
        fits.then(|| PackedTable {
            pairs,
            to_hash: SCRAMBLER << unused,
            to_tag: SCRAMBLER << unused.max(knowledge_bits),
            knowledge_mask: (1 << knowledge_bits) - 1,
        })
    }

    /// Copies every entry to an empty table that is a whole number of times as large.
    pub fn copy_to(&self, larger: &PackedTable) {
        if larger.knowledge_mask != self.knowledge_mask {
            // Only a table of less than 2 MiB has other tags, and it holds little.
            return;
        }
        let implied_bits = self.to_tag.trailing_zeros() - self.to_hash.trailing_zeros();
        for (index, pair) in self.pairs.iter().enumerate() {
            let first_hash = ((index as u128) << 64).div_ceil(self.pairs.len() as u128) as u64;
            for (slot, entry) in pair.iter().map(|entry| entry.load(Relaxed)).enumerate() {
                // The hash is the first of this place that ends as the tag does.
                let ending = (entry & !self.knowledge_mask) >> implied_bits;
                let offset = ending.wrapping_sub(first_hash) & u64::MAX >> implied_bits;
                if entry != 0 {
                    pick(larger.pairs, first_hash + offset)[slot].store(entry, Relaxed);
                }
            }
        }
    }

    /// An entry less its tag: within the mask only if the entry is this position's.
    #[inline(always)]
    fn untagged(place: PackedPlace) -> [u64; 2] {
        let [first, second] = place.pair;
        [
            first.load(Relaxed) ^ place.tag,
            second.load(Relaxed) ^ place.tag,
        ]
    }
}

impl<'a> Table for PackedTable<'a> {
    type Key = u64;
    type EntryPlace = PackedPlace<'a>;

    #[inline(always)]
    fn place(&self, key: u64) -> PackedPlace<'a> {
        PackedPlace {
            pair: pick(self.pairs, key.wrapping_mul(self.to_hash)),
            tag: key.wrapping_mul(self.to_tag),
        }
    }

    #[inline(always)]
    fn prefetch(&self, place: PackedPlace) {
        prefetch(&place.pair[0]);
    }

    #[inline(always)]
    fn bounds(&self, place: PackedPlace) -> Bounds {
        // Racing threads can leave a position in both entries; either is true.
        let [first, second] = Self::untagged(place);
        let nearest = first.min(second);
        let ours = select_unpredictable(nearest <= self.knowledge_mask, nearest, 0);
        PackedKnowledge::new(ours).bounds()
    }

    #[inline(always)]
    fn record(&self, place: PackedPlace, score: i32, target: i32, nodes: u64) {
        let mask = self.knowledge_mask;
        let [first, second] = Self::untagged(place);
        let nearest = first.min(second);
        let is_there = nearest <= mask;
        let work = |entry: u64| PackedKnowledge::new(entry & mask).work();
        let in_second = select_unpredictable(is_there, second < first, work(second) < work(first));
        let old = PackedKnowledge::new(select_unpredictable(is_there, nearest, 0));
        let entry = place.tag | old.with(score, target, nodes, mask).bits();
        place.pair[usize::from(in_second)].store(entry, Relaxed);
    }
}
