//! The integers modulo K.

use base::simd::*;

/// The largest modulus of a vector with a byte for each digit.
pub(crate) const MAX_BYTE_MODULUS: u16 = 10;

/// The digits in one block of such a vector.
pub(crate) const BLOCK: usize = 64;

/// For each modulus and factor, the multiples of the factor, repeated in each quarter of a block.
static MULTIPLES: [[[u8; BLOCK]; DIGITS]; DIGITS + 1] = {
    let mut table = [[[0; BLOCK]; DIGITS]; DIGITS + 1];
    let mut index = DIGITS * BLOCK;
    while index < (DIGITS + 1) * DIGITS * BLOCK {
        let (modulus, factor, lane) =
            (index / BLOCK / DIGITS, index / BLOCK % DIGITS, index % BLOCK);
        table[modulus][factor][lane] = (factor * (lane % 16) % modulus) as u8;
        index += 1;
    }
    table
};
const DIGITS: usize = MAX_BYTE_MODULUS as usize;

/// The integers modulo K. Every argument must be below K.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ring {
    pub(crate) modulus: u16,
}

impl Ring {
    pub(crate) fn new(modulus: impl Into<u16>) -> Self {
        Self { modulus: modulus.into() }
    }

    /// K as a byte, for the code that keeps a digit in one.
    #[inline(always)]
    pub(crate) fn states(self) -> u8 {
        self.modulus as u8
    }

    /// `sum` + `a`·`b`.
    #[inline(always)]
    pub(crate) fn plus_times(self, sum: u16, a: u16, b: u16) -> u16 {
        ((u32::from(sum) + u32::from(a) * u32::from(b)) % u32::from(self.modulus)) as u16
    }

    #[inline(always)]
    pub(crate) fn plus(self, a: u16, b: u16) -> u16 {
        let room = self.modulus - a;
        if b < room { a + b } else { b - room }
    }

    #[inline(always)]
    pub(crate) fn times(self, a: u16, b: u16) -> u16 {
        if a == 1 { b } else { self.plus_times(0, a, b) }
    }

    #[inline(always)]
    pub(crate) fn negative(self, value: u16) -> u16 {
        if value == 0 { 0 } else { self.modulus - value }
    }

    /// The least q with q·`divisor` = `value`, if there is one. `divisor` must divide K.
    #[inline(always)]
    pub(crate) fn divide(self, value: u16, divisor: u16) -> Option<u16> {
        if divisor == 1 { Some(value) } else { (value % divisor == 0).then(|| value / divisor) }
    }

    /// The number whose product with `value` is 1. A value that has one is a *unit*.
    pub(crate) fn inverse(self, value: u16) -> Option<u16> {
        (1..self.modulus).find(|&other| self.times(other, value) == 1)
    }

    /// The greatest common divisor of `value` and K.
    pub(crate) fn gcd(self, value: u16) -> u16 {
        gcd(value, self.modulus)
    }

    /// Adds two blocks of digits. If a sum is below K, subtracting K wraps around, so the smaller
    /// of the two is the remainder.
    #[inline(always)]
    pub(crate) fn block_plus<S: Simd>(self, a: u8x64<S>, b: u8x64<S>) -> u8x64<S> {
        let sum = a + b;
        sum.min(sum - self.states())
    }

    /// The table for multiplying blocks of digits by `factor`, with `swizzle_dyn_within_blocks`.
    #[inline(always)]
    pub(crate) fn multiples<S: Simd>(self, simd: S, factor: u16) -> u8x64<S> {
        u8x64::load_array_ref(simd, &MULTIPLES[usize::from(self.modulus)][usize::from(factor)])
    }

    /// In each pair of blocks, adds `factor` times the second to the first.
    #[inline(always)]
    pub(crate) fn add_multiple<'a, S: Simd>(
        self,
        simd: S,
        pairs: impl Iterator<Item = (&'a mut [u8; BLOCK], &'a [u8; BLOCK])>,
        factor: u16,
    ) {
        let multiples = self.multiples(simd, factor);
        for (target, source) in pairs {
            let product = multiples.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, source));
            self.block_plus(u8x64::load_array_ref(simd, target), product).store_array(target);
        }
    }
}

/// The greatest common divisor, by Euclid's algorithm.
pub(crate) fn gcd(a: u16, b: u16) -> u16 {
    if a == 0 { b } else { gcd(b % a, a) }
}
