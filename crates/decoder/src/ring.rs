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
        // The extended Euclidean algorithm. Each remainder is its factor times `value`.
        let modulus = i32::from(self.modulus);
        let (mut remainder, mut factor) = (modulus, 0);
        let (mut next_remainder, mut next_factor) = (i32::from(value), 1);
        while next_remainder > 0 {
            let quotient = remainder / next_remainder;
            (remainder, next_remainder) = (next_remainder, remainder % next_remainder);
            (factor, next_factor) = (next_factor, factor - quotient * next_factor);
        }
        (remainder == 1).then(|| factor.rem_euclid(modulus) as u16)
    }

    /// The least unit whose product with `value`, which is not 0, is a divisor of K.
    #[inline]
    pub(crate) fn unit_for(self, value: u16) -> u16 {
        if value == 1 {
            return 1;
        }
        let divisor = self.gcd(value);
        let order = self.modulus / divisor;
        let inverse = Self::new(order).inverse(value / divisor).expect("they are coprime");
        let mut factors = (inverse..self.modulus).step_by(order.into());
        factors.find(|&factor| self.gcd(factor) == 1).expect("a unit lifts to a unit")
    }

    /// The function that gives `sum` + `factor`·`value` with no division, so that a loop over it
    /// becomes vector code. The quotient that it guesses is at most 1 too small (Shoup's method).
    #[inline(always)]
    pub(crate) fn adding_times(self, factor: u16) -> impl Fn(u16, u16) -> u16 {
        let (modulus, factor) = (u32::from(self.modulus), u32::from(factor));
        let share = (factor << 16) / modulus;
        let reduced = move |sum: u32| sum.min(sum.wrapping_sub(modulus));
        // Nothing wraps, but a check for overflow would keep this from being vectorized.
        move |sum, value| {
            let quotient = share.wrapping_mul(value.into()) >> 16;
            let product =
                factor.wrapping_mul(value.into()).wrapping_sub(quotient.wrapping_mul(modulus));
            reduced(reduced(product).wrapping_add(sum.into())) as u16
        }
    }

    /// Adds `factor` times `source` to `target`.
    #[inline]
    pub(crate) fn add_numbers(self, target: &mut [u16], source: &[u16], factor: u16) {
        let pairs = target.iter_mut().zip(source);
        if factor == 1 {
            pairs.for_each(|(sum, &value)| *sum = self.plus(*sum, value));
        } else {
            let add = self.adding_times(factor);
            pairs.for_each(|(sum, &value)| *sum = add(*sum, value));
        }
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
