//! The table of costs, in a form that suits vector code.
//!
//! A digit's *size* is its value, or its distance from 0 if buttons also work backwards. A button
//! costs its size times its weight, over its stride. Multiplying all costs by a common multiple of
//! the strides, the *scale*, removes that division.

use base::simd::*;
use itertools::izip;

use super::vectors::Block;
use crate::ring::{BLOCK, Ring, gcd};
use crate::search::code::Code;

/// A byte holds the sum of this many digits, since 28 · 9 < 256.
const DIGITS_PER_BYTE: usize = 28;

pub(super) struct Weights {
    pub(super) ring: Ring,
    /// The number of buttons.
    pub(super) len: usize,
    pub(super) scale: u64,
    /// The size of the digit v is the lesser of v and this minus v.
    pub(super) turn: u8,
    /// The scaled cost of each unit of a button's size. Empty if all are 1.
    blocks: Vec<[i16; BLOCK]>,
}

impl Weights {
    pub(super) fn new(code: &Code) -> Self {
        let prices = || (0..code.len()).map(|button| code.costs.price(button));
        let mut scale = 1;
        let mut blocks = Vec::new();
        if !code.costs.are_plain() && prices().any(|price| price.weight > 1 || price.stride > 1) {
            scale = prices().fold(1, |lcm, price| lcm / gcd(lcm, price.stride) * price.stride);
            blocks = vec![[0; BLOCK]; code.len().div_ceil(BLOCK)];
            for (weight, price) in blocks.as_flattened_mut().iter_mut().zip(prices()) {
                *weight = (price.weight * scale / price.stride) as i16;
            }
        }
        let ring = Ring::new(code.modulus);
        Self { ring, len: code.len(), scale: scale.into(), turn: code.turn(), blocks }
    }

    pub(super) fn of(&self, button: usize) -> u32 {
        self.blocks.as_flattened().get(button).map_or(1, |&weight| weight as u32)
    }

    pub(super) fn size(&self, digit: u8) -> u8 {
        digit.min(self.turn - digit)
    }

    pub(super) fn is_two_way(&self) -> bool {
        self.turn == self.ring.states()
    }

    /// No plan has a greater scaled cost.
    pub(super) fn most(&self) -> u64 {
        let largest = (0..self.ring.states()).map(|digit| self.size(digit)).fold(0, u8::max);
        u64::from(largest) * (0..self.len).map(|button| u64::from(self.of(button))).sum::<u64>()
    }

    /// The scaled cost of `a` + `b`.
    #[inline(always)]
    pub(super) fn of_sum<S: Simd>(&self, simd: S, a: &[Block], b: &[Block]) -> u64 {
        let turn = u8x64::splat(simd, self.turn);
        let mut cost = 0;
        // Nothing wraps below, but a check for overflow would keep it from being vectorized.
        if !self.blocks.is_empty() {
            for (a, b, weights) in izip!(a, b, &self.blocks) {
                let sizes = self.sizes(simd, turn, a, b);
                let mut sum = 0i32;
                for (&size, &weight) in sizes.iter().zip(weights) {
                    sum = sum.wrapping_add(i32::from(size).wrapping_mul(weight.into()));
                }
                cost += sum as u64;
            }
            return cost;
        }
        for (a, b) in a.chunks(DIGITS_PER_BYTE).zip(b.chunks(DIGITS_PER_BYTE)) {
            let mut sums = u8x64::splat(simd, 0);
            for (a, b) in a.iter().zip(b) {
                sums += self.sizes(simd, turn, a, b);
            }
            cost += u64::from(sums.iter().fold(0u16, |total, &sum| total.wrapping_add(sum.into())));
        }
        cost
    }

    /// The sizes of the digits of `a` + `b`.
    #[inline(always)]
    fn sizes<S: Simd>(&self, simd: S, turn: u8x64<S>, a: &Block, b: &Block) -> u8x64<S> {
        let (a, b) = (u8x64::load_array_ref(simd, a), u8x64::load_array_ref(simd, b));
        let digits = self.ring.block_plus(a, b);
        digits.min(turn - digits)
    }
}
