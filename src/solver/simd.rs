//! One or several bitboards behind one interface, so that the same code examines one move on any
//! CPU, or four at once with AVX2.

use std::ops::{BitAnd, BitOr, BitXor};

/// A value for each column, padded to a whole number of vectors.
pub type PerColumn = [u64; 8];

/// A way to work on `LANES` bitboards at once. Holding a value proves that this CPU can.
pub trait InstructionSet: Copy {
    type Boards: Bitboards;
    const LANES: usize;

    /// `bits` in every lane.
    fn splat(self, bits: u64) -> Self::Boards;
    fn load(self, from: &[u64]) -> Self::Boards;
}

/// One bitboard in each lane, all treated alike.
pub trait Bitboards:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// `bits` in every lane. It takes `self` only as proof that this CPU has such lanes.
    fn splat(self, bits: u64) -> Self;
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

/// One bitboard at a time, which any CPU can do.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl InstructionSet for Scalar {
    type Boards = u64;
    const LANES: usize = 1;

    #[inline(always)]
    fn splat(self, bits: u64) -> u64 {
        bits
    }
    #[inline(always)]
    fn load(self, from: &[u64]) -> u64 {
        from[0]
    }
}

impl Bitboards for u64 {
    #[inline(always)]
    fn splat(self, bits: u64) -> u64 {
        bits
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
