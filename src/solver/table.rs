//! What is known of positions already searched, shared between threads without locks.

use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The score of a position lies in `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// The bound that says whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn settle(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else {
            (self.upper < target).then_some(self.upper)
        }
    }
}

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
        let (lower, upper) = (bounds.lower + UNBOUNDED, UNBOUNDED - bounds.upper);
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
        let (lower, upper) = ((self.0 & 63) as i32, (self.0 >> 6 & 63) as i32);
        Bounds {
            lower: lower - UNBOUNDED,
            upper: UNBOUNDED - upper,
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
    pub fn slot(&self, key: u64) -> Slot<'_> {
        let hash = key.wrapping_mul(SCRAMBLER) << (64 - KEY_BITS);
        let index = (u128::from(hash) * self.pairs.len() as u128) >> 64;
        Slot {
            pair: &self.pairs[index as usize],
            tag: hash << (KEY_BITS + TAG_SHIFT - 64),
        }
    }
}

/// Where one position's entry is, or would go.
#[derive(Clone, Copy)]
pub struct Slot<'t> {
    pair: &'t Pair,
    tag: u64,
}

impl Slot<'_> {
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
        let [first, second] = self.entries();
        let use_second =
            !first.has_tag(self.tag) && (second.has_tag(self.tag) || second.work() < first.work());
        let old = if use_second { second } else { first };
        let old = if old.has_tag(self.tag) { old } else { Entry(0) };
        let mut bounds = old.bounds();
        if score >= target {
            bounds.lower = bounds.lower.max(score);
        } else {
            bounds.upper = bounds.upper.min(score);
        }
        let work = old.work().max(u64::from((nodes | 1).ilog2()) + 1).min(63);
        self.pair[usize::from(use_second)].store(Entry::new(self.tag, bounds, work).0, Relaxed);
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
    const HUGE_PAGE: usize = 2 << 20;
    let start = pairs.as_ptr().cast::<u8>();
    let skip = start.align_offset(HUGE_PAGE);
    if let Some(length) = size_of_val(pairs).checked_sub(skip) {
        // SAFETY: the range lies within the table, and this advice leaves its contents alone.
        unsafe {
            libc::madvise(
                start.add(skip).cast_mut().cast(),
                length,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_: &[Pair]) {}
