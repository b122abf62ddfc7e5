//! One or several bitboards behind one interface, so that the same code examines one move on any
//! CPU, or four at once with AVX2.

use std::ops::{BitAnd, BitOr, BitXor};

/// A value for each column, padded to a whole number of vectors.
pub type PerColumn = [u64; 8];

/// `LANES` bitboards, each treated alike.
pub trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize;

    fn all(bits: u64) -> Self;
    fn load(from: &[u64]) -> Self;
    fn store(self, to: &mut [u64]);
    /// Shifts towards the high bits.
    fn up(self, bits: i32) -> Self;
    /// Shifts towards the low bits.
    fn down(self, bits: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// All ones in each lane that is zero, and zero in the others.
    fn is_empty(self) -> Self;
    /// A bit for each lane that is zero.
    fn empty_lanes(self) -> u32;
}

impl Word for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn all(bits: u64) -> u64 {
        bits
    }
    #[inline(always)]
    fn load(from: &[u64]) -> u64 {
        from[0]
    }
    #[inline(always)]
    fn store(self, to: &mut [u64]) {
        to[0] = self;
    }
    #[inline(always)]
    fn up(self, bits: i32) -> u64 {
        self << bits
    }
    #[inline(always)]
    fn down(self, bits: i32) -> u64 {
        self >> bits
    }
    #[inline(always)]
    fn plus(self, other: u64) -> u64 {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: u64) -> u64 {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn without(self, other: u64) -> u64 {
        self & !other
    }
    #[inline(always)]
    fn is_empty(self) -> u64 {
        u64::from(self == 0).wrapping_neg()
    }
    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        u32::from(self == 0)
    }
}

/// The instructions that a search runs on. Only [`Cpu::detect`] can vouch for AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    avx2: bool,
}

impl Cpu {
    #[cfg(test)]
    pub const PORTABLE: Cpu = Cpu { avx2: false };

    pub fn detect() -> Cpu {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Cpu { avx2 }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.avx2
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Quad;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::ops::{BitAnd, BitOr, BitXor};

    use super::Word;

    /// Four bitboards in a vector register. Name this type only in code that runs after
    /// [`Cpu::has_avx2`](super::Cpu::has_avx2) has said yes.
    #[derive(Clone, Copy)]
    pub struct Quad(__m256i);

    macro_rules! avx2 {
        ($intrinsic:expr) => {
            // SAFETY: a `Quad` is used only where AVX2 was detected; pointers come from slices
            // that were cut to four lanes.
            unsafe { $intrinsic }
        };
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

    impl Word for Quad {
        const LANES: usize = 4;

        #[inline(always)]
        fn all(bits: u64) -> Quad {
            Quad(avx2!(_mm256_set1_epi64x(bits as i64)))
        }
        #[inline(always)]
        fn load(from: &[u64]) -> Quad {
            Quad(avx2!(_mm256_loadu_si256(from[..4].as_ptr().cast())))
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
}
