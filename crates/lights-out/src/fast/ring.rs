//! Vectors modulo the number of states, in blocks of 64 bytes: a bit an entry for two states, and
//! a byte an entry for more.

use grid_core::simd::*;

pub(super) type Block = [u8; 64];

pub(super) const ZERO: Block = [0; 64];

/// The integers modulo 2 to 10.
#[derive(Clone, Debug)]
pub(super) struct Ring {
    pub(super) modulus: u8,
    /// The entries in a block, as a power of two.
    shift: usize,
    /// For each factor, its multiples, repeated in each quarter of a block.
    multiples: [Block; 10],
}

impl Ring {
    pub(super) fn new(modulus: u8) -> Self {
        let multiples = std::array::from_fn(|factor| {
            std::array::from_fn(|lane| (factor * (lane % 16)) as u8 % modulus)
        });
        let entries = if modulus == 2 { 8 * size_of::<Block>() } else { size_of::<Block>() };
        Self { modulus, shift: entries.ilog2() as usize, multiples }
    }

    #[inline(always)]
    pub(super) fn times(&self, a: u8, b: u8) -> u8 {
        self.multiples[usize::from(a)][usize::from(b)]
    }

    /// The least q with q·divisor = value, if there is one.
    #[inline(always)]
    pub(super) fn divide(&self, value: u8, divisor: u8) -> Option<u8> {
        if divisor == 1 {
            Some(value)
        } else {
            (0..self.modulus).find(|&q| self.times(divisor, q) == value)
        }
    }

    /// The greatest common divisor of `value` and the modulus.
    pub(super) fn gcd(&self, value: u8) -> u8 {
        (1..=self.modulus).rfind(|d| value % d == 0 && self.modulus % d == 0).unwrap_or(1)
    }

    /// The block that holds entry `index`.
    #[inline(always)]
    pub(super) fn block_of(&self, index: usize) -> usize {
        index >> self.shift
    }

    /// The first entry of block `block`.
    #[inline(always)]
    pub(super) fn start_of(&self, block: usize) -> usize {
        block << self.shift
    }

    pub(super) fn zeros(&self, len: usize) -> Vec<Block> {
        vec![ZERO; len.div_ceil(self.start_of(1))]
    }

    #[inline(always)]
    pub(super) fn get(&self, vector: &[Block], index: usize) -> u8 {
        let bytes = vector.as_flattened();
        if self.modulus == 2 { bytes[index / 8] >> (index % 8) & 1 } else { bytes[index] }
    }

    #[inline(always)]
    pub(super) fn set(&self, vector: &mut [Block], index: usize, value: u8) {
        let bytes = vector.as_flattened_mut();
        match self.modulus {
            2 => bytes[index / 8] = bytes[index / 8] & !(1 << (index % 8)) | value << (index % 8),
            _ => bytes[index] = value,
        }
    }

    /// The place and the value of the first entry of `block` that is not 0.
    #[inline(always)]
    pub(super) fn first_nonzero<S: Simd>(&self, simd: S, block: &Block) -> Option<(usize, u8)> {
        let lane =
            u8x64::load_array_ref(simd, block).simd_ne(0).to_bitmask().trailing_zeros() as usize;
        let &byte = block.get(lane)?;
        Some(if self.modulus == 2 {
            (8 * lane + byte.trailing_zeros() as usize, 1)
        } else {
            (lane, byte)
        })
    }

    /// The sum of two blocks of byte entries. If a + b is below the modulus, then subtracting the
    /// modulus wraps around to a large number. So the smaller of the two is the remainder.
    #[inline(always)]
    pub(super) fn sum<S: Simd>(&self, a: u8x64<S>, b: u8x64<S>) -> u8x64<S> {
        (a + b).min(a + b - self.modulus)
    }

    /// Adds `factor` times `source` to `target`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, target: &mut [Block], source: &[Block], factor: u8) {
        if factor == 0 {
            return;
        }
        let multiples = u8x64::load_array_ref(simd, &self.multiples[usize::from(factor)]);
        for (target, source) in target.iter_mut().zip(source) {
            let (own, other) =
                (u8x64::load_array_ref(simd, target), u8x64::load_array_ref(simd, source));
            let sum = if self.modulus == 2 {
                own ^ other
            } else {
                self.sum(own, multiples.swizzle_dyn_within_blocks(other))
            };
            sum.store_array(target);
        }
    }

    #[inline(always)]
    pub(super) fn dot(&self, a: &[Block], b: &[Block]) -> u8 {
        let pairs = a.as_flattened().iter().zip(b.as_flattened());
        match self.modulus {
            2 => pairs.fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() as u8 % 2,
            _ => {
                (pairs.map(|(&a, &b)| u32::from(a * b)).sum::<u32>() % u32::from(self.modulus))
                    as u8
            }
        }
    }
}
