//! Two lanes, on aarch64.

use std::arch::aarch64::*;

use super::lanes::{Operation, Vectors};

/// Every aarch64 CPU that runs an operating system has NEON, and the compiler counts on it.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Neon {
    pub fn detect() -> Option<Neon> {
        // The halves of a `u128` are taken to lie with the lower one first.
        cfg!(target_endian = "little").then_some(Neon)
    }
}

impl Vectors for Neon {
    type Vector = uint64x2_t;
    const LANES: usize = 2;

    #[inline(never)]
    fn call<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(self, bits: u64) -> uint64x2_t {
        proven!(vdupq_n_u64(bits))
    }

    #[inline(always)]
    fn load(self, from: &[u64]) -> uint64x2_t {
        proven!(vld1q_u64(from[..2].as_ptr()))
    }

    #[inline(always)]
    fn store(self, vector: uint64x2_t, to: &mut [u64]) {
        proven!(vst1q_u64(to[..2].as_mut_ptr(), vector));
    }

    #[inline(always)]
    fn load_pairs(self, from: &[u64]) -> [uint64x2_t; 2] {
        let uint64x2x2_t(low, high) = proven!(vld2q_u64(from[..4].as_ptr()));
        [low, high]
    }

    #[inline(always)]
    fn store_pairs(self, [low, high]: [uint64x2_t; 2], to: &mut [u64]) {
        proven!(vst2q_u64(to[..4].as_mut_ptr(), uint64x2x2_t(low, high)));
    }

    #[inline(always)]
    fn apply(self, operation: Operation, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        proven!(match operation {
            Operation::And => vandq_u64(a, b),
            Operation::Or => vorrq_u64(a, b),
            Operation::Xor => veorq_u64(a, b),
            Operation::Without => vbicq_u64(a, b),
            Operation::Plus => vaddq_u64(a, b),
            Operation::Minus => vsubq_u64(a, b),
            Operation::Up => vshlq_u64(a, vreinterpretq_s64_u64(b)),
            Operation::Down => vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(b))),
            Operation::Equal => vceqq_u64(a, b),
        })
    }

    #[inline(always)]
    fn full_lanes(self, vector: uint64x2_t) -> u32 {
        proven!(vaddvq_u64(vandq_u64(vector, self.load(&[1, 2])))) as u32
    }
}
