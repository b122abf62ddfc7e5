//! Four bitboards at once, on x86-64 CPUs that have AVX2.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::simd::{Bitboards, InstructionSet};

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

/// Four bitboards in a vector register. Making one takes an [`Avx2`] or another `Quad`, so it is
/// the same proof.
#[derive(Clone, Copy)]
pub struct Quad(__m256i);

macro_rules! avx2 {
    ($intrinsic:expr) => {
        // SAFETY: every caller's `self` is an `Avx2` or a `Quad`, and its pointers come from
        // slices that were cut to four lanes.
        unsafe { $intrinsic }
    };
}

impl InstructionSet for Avx2 {
    type Boards = Quad;
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(self, bits: u64) -> Quad {
        Quad(avx2!(_mm256_set1_epi64x(bits as i64)))
    }
    #[inline(always)]
    fn load(self, from: &[u64]) -> Quad {
        Quad(avx2!(_mm256_loadu_si256(from[..4].as_ptr().cast())))
    }
}

impl BitAnd for Quad {
    type Output = Quad;
    #[inline(always)]
    fn bitand(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitOr for Quad {
    type Output = Quad;
    #[inline(always)]
    fn bitor(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_or_si256(self.0, other.0)))
    }
}

impl BitXor for Quad {
    type Output = Quad;
    #[inline(always)]
    fn bitxor(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_xor_si256(self.0, other.0)))
    }
}

impl Bitboards for Quad {
    #[inline(always)]
    fn splat(self, bits: u64) -> Quad {
        Avx2(()).splat(bits)
    }
    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        avx2!(_mm256_storeu_si256(to[..4].as_mut_ptr().cast(), self.0));
    }
    #[inline(always)]
    fn up(self, bits: i32) -> Quad {
        Quad(avx2!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits))))
    }
    #[inline(always)]
    fn down(self, bits: i32) -> Quad {
        Quad(avx2!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits))))
    }
    #[inline(always)]
    fn plus(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_add_epi64(self.0, other.0)))
    }
    #[inline(always)]
    fn minus(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_sub_epi64(self.0, other.0)))
    }
    #[inline(always)]
    fn without(self, other: Quad) -> Quad {
        Quad(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn is_empty(self) -> Quad {
        Quad(avx2!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }
    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(self.is_empty().0))) as u32
    }
}
