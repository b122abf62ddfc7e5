//! What an entry says of its position.

use crate::solver::bounds::Bounds;

/// `| work | upper: BITS | lower: BITS |` in the low bits of a word. Zero says nothing.
#[derive(Clone, Copy)]
pub struct Knowledge<const BITS: u32>(u64);

impl<const BITS: u32> Knowledge<BITS> {
    const MASK: u64 = (1 << BITS) - 1;
    /// Past every score, so that a bound of this size says nothing.
    const UNBOUNDED: i32 = (1 << (BITS - 1)) - 1;

    #[inline(always)]
    pub fn new(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        Bounds {
            lower: (self.0 & Self::MASK) as i32 - Self::UNBOUNDED,
            upper: Self::UNBOUNDED - (self.0 >> BITS & Self::MASK) as i32,
        }
    }

    /// Grows by one as the search behind it grows fourfold.
    #[inline(always)]
    pub fn work(self) -> u64 {
        self.0 >> (2 * BITS)
    }

    /// With a search for `target` that returned `score` after visiting `nodes`. The result has no
    /// bit outside `mask`.
    #[inline(always)]
    pub fn with(self, score: i32, target: i32, nodes: u64, mask: u64) -> Self {
        let bounds = self.bounds().with_probe(score, target);
        let work = u64::from((nodes | 1).ilog2() / 2 + 1);
        let work = work.max(self.work()).min(Self(mask).work());
        let lower = (bounds.lower + Self::UNBOUNDED) as u64;
        let upper = (Self::UNBOUNDED - bounds.upper) as u64;
        Self(work << (2 * BITS) | upper << BITS | lower)
    }
}
