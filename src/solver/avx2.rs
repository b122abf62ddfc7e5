//! Four bitboards at once, on x86-64 CPUs that have AVX2.

use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

use super::simd::{Bitboards, InstructionSet, Word};

/// Proof that this CPU has AVX2, BMI1, BMI2, LZCNT and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let detected = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        detected.then_some(Avx2(()))
    }
}

/// Four bitboards in vector registers. Making one takes an [`Avx2`] or another `Quad`, so it is
/// the same proof.
#[derive(Clone, Copy)]
pub struct Quad<W> {
    low: __m256i,
    /// The upper halves of `u128`s. For `u64`s nothing reads it, and the compiler leaves it out.
    high: __m256i,
    word: PhantomData<W>,
}

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: every caller's `self` is an `Avx2` or a `Quad`, and its pointers come from
        // slices that were cut to four lanes.
        unsafe { $intrinsics }
    };
}

impl<W: Word> Quad<W> {
    const IS_WIDE: bool = W::BITS == 128;

    #[inline(always)]
    fn new(low: __m256i, high: __m256i) -> Quad<W> {
        let word = PhantomData;
        Quad { low, high, word }
    }

    /// `count` in both halves of every lane.
    #[inline(always)]
    fn each(self, count: u32) -> Quad<W> {
        let counts = Avx2(()).splat(u64::from(count)).low;
        Quad::new(counts, counts)
    }
}

/// Applies one instruction to the lower halves, and to the upper ones.
macro_rules! by_halves {
    ($intrinsic:ident, $a:expr, $b:expr) => {
        avx2!(Quad::<W>::new(
            $intrinsic($a.low, $b.low),
            $intrinsic($a.high, $b.high)
        ))
    };
}

impl InstructionSet for Avx2 {
    type Boards<W: Word> = Quad<W>;
    const LANES: usize = 4;

    #[inline(always)]
    fn splat<W: Word>(self, bits: W) -> Quad<W> {
        let bits: u128 = bits.into();
        avx2!(Quad::new(
            _mm256_set1_epi64x(bits as i64),
            _mm256_set1_epi64x((bits >> 64) as i64)
        ))
    }

    #[inline(always)]
    fn load<W: Word>(self, from: &[W]) -> Quad<W> {
        let from = from[..4].as_ptr();
        avx2!(if Quad::<W>::IS_WIDE {
            let even = _mm256_loadu2_m128i(from.add(2).cast(), from.cast());
            let odd = _mm256_loadu2_m128i(from.add(3).cast(), from.add(1).cast());
            Quad::new(
                _mm256_unpacklo_epi64(even, odd),
                _mm256_unpackhi_epi64(even, odd),
            )
        } else {
            Quad::new(_mm256_loadu_si256(from.cast()), _mm256_setzero_si256())
        })
    }
}

impl<W: Word> BitAnd for Quad<W> {
    type Output = Quad<W>;
    #[inline(always)]
    fn bitand(self, other: Quad<W>) -> Quad<W> {
        by_halves!(_mm256_and_si256, self, other)
    }
}

impl<W: Word> BitOr for Quad<W> {
    type Output = Quad<W>;
    #[inline(always)]
    fn bitor(self, other: Quad<W>) -> Quad<W> {
        by_halves!(_mm256_or_si256, self, other)
    }
}

impl<W: Word> BitXor for Quad<W> {
    type Output = Quad<W>;
    #[inline(always)]
    fn bitxor(self, other: Quad<W>) -> Quad<W> {
        by_halves!(_mm256_xor_si256, self, other)
    }
}

impl<W: Word> Bitboards for Quad<W> {
    type Word = W;

    #[inline(always)]
    fn splat(self, bits: W) -> Quad<W> {
        Avx2(()).splat(bits)
    }

    #[inline(always)]
    fn store(self, to: &mut [W]) {
        let to = to[..4].as_mut_ptr();
        avx2!(if Self::IS_WIDE {
            let even = _mm256_unpacklo_epi64(self.low, self.high);
            let odd = _mm256_unpackhi_epi64(self.low, self.high);
            _mm256_storeu2_m128i(to.add(2).cast(), to.cast(), even);
            _mm256_storeu2_m128i(to.add(3).cast(), to.add(1).cast(), odd);
        } else {
            _mm256_storeu_si256(to.cast(), self.low);
        });
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Quad<W> {
        let by = self.each(bits);
        let mut shifted = by_halves!(_mm256_sllv_epi64, self, by);
        let crossing = avx2!(_mm256_srlv_epi64(self.low, self.each(64 - bits).low));
        shifted.high = avx2!(_mm256_or_si256(shifted.high, crossing));
        shifted
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Quad<W> {
        let by = self.each(bits);
        let mut shifted = by_halves!(_mm256_srlv_epi64, self, by);
        if Self::IS_WIDE {
            let crossing = avx2!(_mm256_sllv_epi64(self.high, self.each(64 - bits).low));
            shifted.low = avx2!(_mm256_or_si256(shifted.low, crossing));
        }
        shifted
    }

    #[inline(always)]
    fn plus(self, other: Quad<W>) -> Quad<W> {
        let mut sum = by_halves!(_mm256_add_epi64, self, other);
        let carries = (self & other) | (self | other).without(sum);
        sum.high = avx2!(_mm256_add_epi64(
            sum.high,
            _mm256_srli_epi64::<63>(carries.low)
        ));
        sum
    }

    #[inline(always)]
    fn minus(self, other: Quad<W>) -> Quad<W> {
        let mut difference = by_halves!(_mm256_sub_epi64, self, other);
        let borrows = other.without(self) | difference.without(self ^ other);
        difference.high = avx2!(_mm256_sub_epi64(
            difference.high,
            _mm256_srli_epi64::<63>(borrows.low)
        ));
        difference
    }

    #[inline(always)]
    fn without(self, other: Quad<W>) -> Quad<W> {
        by_halves!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn if_empty(self) -> Quad<W> {
        let mut any = self.low;
        if Self::IS_WIDE {
            any = avx2!(_mm256_or_si256(any, self.high));
        }
        let is_empty = avx2!(_mm256_cmpeq_epi64(any, _mm256_setzero_si256()));
        Quad::new(is_empty, is_empty)
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(self.if_empty().low))) as u32
    }
}
