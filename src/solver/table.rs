//! What is known of positions already searched, shared between threads without locks.

use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bounds::Bounds;

/// One word, so that a racing thread sees all of it or none:
/// `| tag: 46 | work: 6 | upper: 6 | lower: 6 |`. Zero means that nothing is known.
#[derive(Clone, Copy)]
struct Entry(u64);

const TAG_SHIFT: u32 = 18;
const KEY_BITS: u32 = 56;
/// An odd multiplier permutes the keys, so a hash still names exactly one position.
pub const SCRAMBLER: u64 = 0x9E37_79B9_7F4A_7C15;
/// Past every score, so that a bound of this size says nothing.
const UNBOUNDED: i32 = 31;

impl Entry {
    #[inline(always)]
    fn new(tag: u64, bounds: Bounds, work: u64) -> Entry {
        let lower = bounds.lower + UNBOUNDED;
        let upper = UNBOUNDED - bounds.upper;
        Entry(tag | work << 12 | (upper as u64) << 6 | lower as u64)
    }

    #[inline(always)]
    fn has_tag(self, tag: u64) -> bool {
        (self.0 ^ tag) >> TAG_SHIFT == 0
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 >> 12 & 63
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds {
            lower: (self.0 & 63) as i32 - UNBOUNDED,
            upper: UNBOUNDED - (self.0 >> 6 & 63) as i32,
        }
    }
}

type Pair = [AtomicU64; 2];

pub struct Table {
    pairs: Box<[Pair]>,
}

impl Table {
    /// With fewer pairs, a pair's place and an entry's tag would not pin a key down.
    pub const MIN_BYTES: usize = size_of::<Pair>() << (KEY_BITS + TAG_SHIFT - 64);

    /// `None` if the memory is not to be had. Pages are touched only as they are used.
    pub fn new(bytes: usize) -> Option<Table> {
        let count = bytes.max(Table::MIN_BYTES) / size_of::<Pair>();
        let layout = Layout::array::<Pair>(count).ok()?;
        // SAFETY: the layout is not empty, zeroed atomics are valid, and the box frees the same
        // layout. No safe call is both fallible and lazy about zeroing.
        let pairs = unsafe {
            let start = alloc::alloc_zeroed(layout).cast::<Pair>();
            (!start.is_null())
                .then(|| Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, count)))
        }?;
        ask_for_huge_pages(&pairs);
        Some(Table { pairs })
    }

    pub fn of_mib(mib: usize) -> Option<Table> {
        Table::new(mib.checked_mul(1 << 20)?)
    }

    pub fn clear(&mut self) {
        self.pairs.fill_with(Pair::default);
    }

    #[inline(always)]
    pub fn bucket(&self, key: u64) -> Bucket<'_> {
        let hash = key.wrapping_mul(SCRAMBLER) << (64 - KEY_BITS);
        let index = (u128::from(hash) * self.pairs.len() as u128) >> 64;
        Bucket {
            pair: &self.pairs[index as usize],
            tag: hash << (KEY_BITS + TAG_SHIFT - 64),
        }
    }
}

/// The two entries that may hold one position, and the tag that it goes by there.
#[derive(Clone, Copy)]
pub struct Bucket<'t> {
    pair: &'t Pair,
    tag: u64,
}

impl Bucket<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.pair.as_ptr().cast());
        }
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let [first, second] = self.entries();
        let if_ours =
            |entry: Entry| std::hint::select_unpredictable(entry.has_tag(self.tag), entry.0, 0);
        // Racing threads can leave a position in both entries; either is true, but not a blend.
        Entry(if_ours(first).max(if_ours(second))).bounds()
    }

    /// Records a search for `target` that returned `score` after visiting `nodes`.
    #[inline(always)]
    pub fn record(self, score: i32, target: i32, nodes: u64) {
        let (index, old) = self.entry_to_overwrite();
        let mut bounds = old.bounds();
        if score >= target {
            bounds.lower = bounds.lower.max(score);
        } else {
            bounds.upper = bounds.upper.min(score);
        }
        let work = old.work().max(u64::from((nodes | 1).ilog2()) + 1).min(63);
        self.pair[index].store(Entry::new(self.tag, bounds, work).0, Relaxed);
    }

    /// Where to write, and what is known there of this position. It keeps an entry that it has;
    /// otherwise the entry that took less work gives way. The rule is from Christophe Steininger's
    /// `c4`.
    #[inline(always)]
    fn entry_to_overwrite(self) -> (usize, Entry) {
        let entries = self.entries();
        match entries.iter().position(|entry| entry.has_tag(self.tag)) {
            Some(own) => (own, entries[own]),
            None => (usize::from(entries[1].work() < entries[0].work()), Entry(0)),
        }
    }

    #[inline(always)]
    fn entries(self) -> [Entry; 2] {
        [
            Entry(self.pair[0].load(Relaxed)),
            Entry(self.pair[1].load(Relaxed)),
        ]
    }
}

/// Random reads over small pages spend much of their time on address translation.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(pairs: &[Pair]) {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    let start = pairs.as_ptr().cast::<u8>();
    let skip = start.align_offset(HUGE_PAGE);
    if let Some(length) = size_of_val(pairs).checked_sub(skip) {
        let start = start.wrapping_add(skip).cast_mut().cast();
        // SAFETY: the range lies within the table, and this advice leaves its contents alone.
        // A kernel without huge pages refuses it, which costs only speed.
        let _ = unsafe { madvise(start, length, Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &[Pair]) {}
