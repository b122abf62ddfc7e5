//! A table for keys of up to 128 bits, which it keeps whole.
//!
//! A cache line holds three entries: `| version | three times knowledge | three keys |`. That is
//! more than one store can write, so the version guards it as a seqlock. It is odd during a write,
//! and a reader that sees it odd, or sees it change, takes the line for empty.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::Table;
use super::knowledge;
use super::memory::{Memory, pick, prefetch};
use super::packed::SCRAMBLER;
use crate::solver::bounds::Bounds;

/// A board of 128 bits has at most 120 cells, and so no score beyond 60.
type WideKnowledge = knowledge::Knowledge<7>;
const WIDE_BITS: usize = 21;
const WIDE_MASK: u64 = (1 << WIDE_BITS) - 1;

const ENTRIES: usize = 3;
const VERSION: usize = 0;
const KNOWLEDGE: usize = 1;
const KEYS: usize = 2;

type CacheLine = [AtomicU64; KEYS + 2 * ENTRIES];

#[derive(Clone, Copy)]
pub struct WideTable<'a> {
    lines: &'a [CacheLine],
}

#[derive(Clone, Copy)]
pub struct WidePlace<'a> {
    line: &'a CacheLine,
    key: [u64; 2],
}

impl WideTable<'_> {
    pub fn new(memory: &Memory) -> WideTable<'_> {
        WideTable {
            lines: memory.words().as_chunks().0,
        }
    }

    /// Copies every entry to an empty table that is a whole number of times as large.
    pub fn copy_to(&self, larger: &WideTable) {
        for line in self.lines {
            let all = line[KNOWLEDGE].load(Relaxed);
            for entry in (0..ENTRIES).filter(|&entry| knowledge_of(all, entry) != 0) {
                let [low, high] = [0, 1].map(|half| line[KEYS + 2 * entry + half].load(Relaxed));
                let to = larger.place(u128::from(high) << 64 | u128::from(low)).line;
                let knowledge = all & WIDE_MASK << (entry * WIDE_BITS);
                to[KEYS + 2 * entry].store(low, Relaxed);
                to[KEYS + 2 * entry + 1].store(high, Relaxed);
                to[KNOWLEDGE].store(to[KNOWLEDGE].load(Relaxed) | knowledge, Relaxed);
            }
        }
    }
}

impl WidePlace<'_> {
    #[inline(always)]
    fn is_in(self, entry: usize) -> bool {
        let low = self.line[KEYS + 2 * entry].load(Relaxed);
        let high = self.line[KEYS + 2 * entry + 1].load(Relaxed);
        (low ^ self.key[0]) | (high ^ self.key[1]) == 0
    }
}

#[inline(always)]
fn knowledge_of(all: u64, entry: usize) -> u64 {
    all >> (entry * WIDE_BITS) & WIDE_MASK
}

impl<'a> Table for WideTable<'a> {
    type Key = u128;
    type EntryPlace = WidePlace<'a>;

    #[inline(always)]
    fn place(&self, key: u128) -> WidePlace<'a> {
        let [low, high] = [key as u64, (key >> 64) as u64];
        let folded = (low ^ low >> 32).wrapping_add(high.wrapping_mul(SCRAMBLER));
        WidePlace {
            line: pick(self.lines, folded.wrapping_mul(SCRAMBLER)),
            key: [low, high],
        }
    }

    #[inline(always)]
    fn prefetch(&self, place: WidePlace) {
        prefetch(&place.line[VERSION]);
    }

    #[inline(always)]
    fn bounds(&self, place: WidePlace) -> Bounds {
        let version = place.line[VERSION].load(Acquire);
        let all = place.line[KNOWLEDGE].load(Relaxed);
        let mut ours = 0;
        for entry in 0..ENTRIES {
            ours = select_unpredictable(place.is_in(entry), knowledge_of(all, entry), ours);
        }
        fence(Acquire);
        let is_whole = place.line[VERSION].load(Relaxed) == version & !1;
        WideKnowledge::new(if is_whole { ours } else { 0 }).bounds()
    }

    #[inline(always)]
    fn record(&self, place: WidePlace, score: i32, target: i32, nodes: u64) {
        let line = place.line;
        let version = line[VERSION].load(Relaxed) & !1;
        let claim = line[VERSION].compare_exchange(version, version + 1, Acquire, Relaxed);
        if claim.is_err() {
            // Another thread is writing here, and a table may always forget.
            return;
        }
        fence(Release);

        // The position's own entry ranks first, and the others by their work.
        let all = line[KNOWLEDGE].load(Relaxed);
        let mut first = u64::MAX;
        for entry in 0..ENTRIES {
            let work = WideKnowledge::new(knowledge_of(all, entry)).work();
            let rank = select_unpredictable(place.is_in(entry), 0, work + 1);
            first = first.min(rank << 2 | entry as u64);
        }
        let entry = (first & 3) as usize;
        let old = knowledge_of(all, entry);
        let known = WideKnowledge::new(select_unpredictable(first >> 2 == 0, old, 0));
        let new = known.with(score, target, nodes, WIDE_MASK).bits();

        line[KNOWLEDGE].store(all ^ (old ^ new) << (entry * WIDE_BITS), Relaxed);
        line[KEYS + 2 * entry].store(place.key[0], Relaxed);
        line[KEYS + 2 * entry + 1].store(place.key[1], Relaxed);
        line[VERSION].store(version + 2, Release);
    }
}
