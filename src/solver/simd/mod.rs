//! One or several bitboards behind one interface, so that the same code examines one move on any
//! CPU, or as many at once as its vectors have lanes.

/// Runs intrinsics within a method of [`lanes::Vectors`].
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! proven {
    ($intrinsics:expr) => {
        // SAFETY: every caller's `self` proves that the CPU has them, and its pointers come from
        // slices that were cut to the length that is read or written.
        unsafe { $intrinsics }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::Pod;

/// No instruction set has more lanes.
pub const MOST_LANES: usize = 8;

/// Which instructions a search runs on.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Cpu {
    /// Those that this machine has, the fastest first.
    pub fn all() -> impl Iterator<Item = Cpu> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Cpu::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Cpu::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Cpu::Neon),
            Some(Cpu::Portable),
        ];
        all.into_iter().flatten()
    }

    pub fn fastest() -> Cpu {
        Cpu::all().next().unwrap_or(Cpu::Portable)
    }
}

/// A way to work on `LANES` bitboards at once. Holding a value proves that this CPU can.
pub trait InstructionSet: Copy {
    type Boards<W: Word>: Bitboards<Word = W>;
    const LANES: usize;

    /// Calls `work` in a function of its own that may use these instructions. Only what is inlined
    /// into it does, hence the solver's many `#[inline(always)]`.
    fn call<R>(self, work: impl FnOnce() -> R) -> R;
    /// `bits` in every lane.
    fn splat<W: Word>(self, bits: W) -> Self::Boards<W>;
    fn load<W: Word>(self, from: &[W]) -> Self::Boards<W>;
}

/// One bitboard in each lane, all treated alike.
pub trait Bitboards:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Word: Word;

    /// `bits` in every lane. It takes `self` only as proof that this CPU has such lanes.
    fn splat(self, bits: Self::Word) -> Self;
    fn store(self, to: &mut [Self::Word]);
    /// Shifts towards the high bits, by less than 64.
    fn up(self, bits: u32) -> Self;
    /// Shifts towards the low bits, by less than 64.
    fn down(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// All ones in each lane that is zero, and zero in the others.
    fn if_empty(self) -> Self;
    /// A bit for each lane that is zero.
    fn empty_lanes(self) -> u32;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(self.splat(Self::Word::ONE))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self.without(self.minus(self.splat(Self::Word::ONE)))
    }
}

/// One bitboard: a `u64` where the board fits, and otherwise a `u128`.
pub trait Word: Bitboards<Word = Self> + Pod + Ord + Debug + Sync + Into<u128> {
    const BITS: u32;
    const EMPTY: Self;
    const ONE: Self;

    /// The low bits of `bits`.
    fn cut_from(bits: u128) -> Self;
    fn count(self) -> u32;
    /// The number of the lowest bit.
    fn first(self) -> u32;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// The number of each bit in a set, lowest first.
#[inline(always)]
pub fn each_bit<W: Word>(mut set: W) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (!set.is_empty()).then(|| set.first() as usize);
        set = set.without_lowest();
        bit
    })
}

/// One bitboard at a time, which any CPU can do.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl InstructionSet for Scalar {
    type Boards<W: Word> = W;
    const LANES: usize = 1;

    #[inline(never)]
    fn call<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
    #[inline(always)]
    fn splat<W: Word>(self, bits: W) -> W {
        bits
    }
    #[inline(always)]
    fn load<W: Word>(self, from: &[W]) -> W {
        from[0]
    }
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const EMPTY: $word = 0;
            const ONE: $word = 1;

            #[inline(always)]
            fn cut_from(bits: u128) -> $word {
                bits as $word
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }

        impl Bitboards for $word {
            type Word = $word;

            #[inline(always)]
            fn splat(self, bits: $word) -> $word {
                bits
            }
            #[inline(always)]
            fn store(self, to: &mut [$word]) {
                to[0] = self;
            }
            #[inline(always)]
            fn up(self, bits: u32) -> $word {
                self << (bits % 64)
            }
            #[inline(always)]
            fn down(self, bits: u32) -> $word {
                self >> (bits % 64)
            }
            #[inline(always)]
            fn plus(self, other: $word) -> $word {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: $word) -> $word {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn without(self, other: $word) -> $word {
                self & !other
            }
            #[inline(always)]
            fn if_empty(self) -> $word {
                <$word>::from(self == 0).wrapping_neg()
            }
            #[inline(always)]
            fn empty_lanes(self) -> u32 {
                u32::from(self == 0)
            }
        }
    };
}

word!(u64);
word!(u128);
