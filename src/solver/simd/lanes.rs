//! Several bitboards in vector registers, on any CPU that can treat a register as lanes of 64 bits.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Bitboards, InstructionSet, Word};

/// A CPU's instructions for vectors of `u64`s. Holding a value proves that this CPU has them.
pub trait Vectors: Copy {
    type Vector: Copy;
    const LANES: usize;

    /// See [`InstructionSet::call`].
    fn call<R>(self, work: impl FnOnce() -> R) -> R;
    fn splat(self, bits: u64) -> Self::Vector;
    fn load(self, from: &[u64]) -> Self::Vector;
    fn store(self, vector: Self::Vector, to: &mut [u64]);
    /// The first word of each pair, and the second.
    fn load_pairs(self, from: &[u64]) -> [Self::Vector; 2];
    fn store_pairs(self, vectors: [Self::Vector; 2], to: &mut [u64]);
    fn apply(self, operation: Operation, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A bit for each lane that is all ones. The others must be zero.
    fn full_lanes(self, vector: Self::Vector) -> u32;
}

/// What one instruction does to each lane of two vectors. It is always known when compiling.
#[derive(Clone, Copy)]
pub enum Operation {
    And,
    Or,
    Xor,
    Without,
    Plus,
    Minus,
    /// A shift by 64 leaves zero, in either direction.
    Up,
    Down,
    /// All ones if so, and zero if not.
    Equal,
}

#[derive(Clone, Copy)]
pub struct Lanes<V: Vectors, W> {
    cpu: V,
    low: V::Vector,
    /// The upper halves of `u128`s. For `u64`s nothing reads it, and the compiler leaves it out.
    high: V::Vector,
    word: PhantomData<W>,
}

impl<V: Vectors, W: Word> Lanes<V, W> {
    const IS_WIDE: bool = W::BITS == 128;

    #[inline(always)]
    fn new(cpu: V, [low, high]: [V::Vector; 2]) -> Self {
        Lanes {
            cpu,
            low,
            high,
            word: PhantomData,
        }
    }

    #[inline(always)]
    fn by_halves(self, operation: Operation, other: Self) -> Self {
        let low = self.cpu.apply(operation, self.low, other.low);
        let high = self.cpu.apply(operation, self.high, other.high);
        Lanes::new(self.cpu, [low, high])
    }

    /// Shifts each half on its own.
    #[inline(always)]
    fn shifted(self, way: Operation, bits: u32) -> Self {
        self.by_halves(way, Lanes::new(self.cpu, [self.cpu.splat(bits.into()); 2]))
    }

    /// The top `bits` of each lower half, at the bottom of the upper one.
    #[inline(always)]
    fn carried(self, bits: u32) -> Self {
        let top = self.shifted(Operation::Down, 64 - bits).low;
        Lanes::new(self.cpu, [self.cpu.splat(0), top])
    }
}

impl<V: Vectors> InstructionSet for V {
    type Boards<W: Word> = Lanes<V, W>;
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn call<R>(self, work: impl FnOnce() -> R) -> R {
        Vectors::call(self, work)
    }

    #[inline(always)]
    fn splat<W: Word>(self, bits: W) -> Lanes<V, W> {
        let bits: u128 = bits.into();
        let low = Vectors::splat(self, bits as u64);
        Lanes::new(self, [low, Vectors::splat(self, (bits >> 64) as u64)])
    }

    #[inline(always)]
    fn load<W: Word>(self, from: &[W]) -> Lanes<V, W> {
        if Lanes::<V, W>::IS_WIDE {
            Lanes::new(self, self.load_pairs(cast_slice(from)))
        } else {
            Lanes::new(self, [Vectors::load(self, cast_slice(from)); 2])
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $operation:ident) => {
        impl<V: Vectors, W: Word> $trait for Lanes<V, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.by_halves(Operation::$operation, other)
            }
        }
    };
}

operator!(BitAnd, bitand, And);
operator!(BitOr, bitor, Or);
operator!(BitXor, bitxor, Xor);

impl<V: Vectors, W: Word> Bitboards for Lanes<V, W> {
    type Word = W;

    #[inline(always)]
    fn splat(self, bits: W) -> Self {
        InstructionSet::splat(self.cpu, bits)
    }

    #[inline(always)]
    fn store(self, to: &mut [W]) {
        let to = cast_slice_mut(to);
        if Self::IS_WIDE {
            self.cpu.store_pairs([self.low, self.high], to);
        } else {
            self.cpu.store(self.low, to);
        }
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        self.shifted(Operation::Up, bits) | self.carried(bits)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        let mut shifted = self.shifted(Operation::Down, bits);
        if Self::IS_WIDE {
            let crossing = self.shifted(Operation::Up, 64 - bits).high;
            shifted.low = self.cpu.apply(Operation::Or, shifted.low, crossing);
        }
        shifted
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let sum = self.by_halves(Operation::Plus, other);
        let carries = (self & other) | (self | other).without(sum);
        sum.by_halves(Operation::Plus, carries.carried(1))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let difference = self.by_halves(Operation::Minus, other);
        let borrows = other.without(self) | difference.without(self ^ other);
        difference.by_halves(Operation::Minus, borrows.carried(1))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.by_halves(Operation::Without, other)
    }

    #[inline(always)]
    fn if_empty(self) -> Self {
        let cpu = self.cpu;
        let mut any = self.low;
        if Self::IS_WIDE {
            any = cpu.apply(Operation::Or, any, self.high);
        }
        Lanes::new(cpu, [cpu.apply(Operation::Equal, any, cpu.splat(0)); 2])
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        self.cpu.full_lanes(self.if_empty().low)
    }
}
