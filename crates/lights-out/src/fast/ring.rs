//! Vectors modulo the number of states, in blocks of 64 bytes: a bit an entry for two states, and
//! a byte an entry for more.

use grid_core::simd::*;
use itertools::izip;

/// One cache line. Elimination reads each block just after it wrote it, which is slow across two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block([u8; BYTES]);

const BYTES: usize = 64;

pub(super) const ZERO: Block = Block([0; BYTES]);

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
            Block(std::array::from_fn(|lane| (factor * (lane % 16)) as u8 % modulus))
        });
        let entries = if modulus == 2 { 8 * BYTES } else { BYTES };
        Self { modulus, shift: entries.ilog2() as usize, multiples }
    }

    #[inline(always)]
    pub(super) fn times(&self, a: u8, b: u8) -> u8 {
        self.multiples[usize::from(a)].0[usize::from(b)]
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
        let bytes = &vector[self.block_of(index)].0;
        match self.modulus {
            2 => bytes[index / 8 % BYTES] >> (index % 8) & 1,
            _ => bytes[index % BYTES],
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, vector: &mut [Block], index: usize, value: u8) {
        let bytes = &mut vector[self.block_of(index)].0;
        if self.modulus == 2 {
            let byte = &mut bytes[index / 8 % BYTES];
            *byte = *byte & !(1 << (index % 8)) | value << (index % 8);
        } else {
            bytes[index % BYTES] = value;
        }
    }

    /// The place and the value of the first entry of `block` that is not 0.
    #[inline(always)]
    pub(super) fn first_nonzero<S: Simd>(&self, simd: S, block: &Block) -> Option<(usize, u8)> {
        let lane =
            u8x64::load_array_ref(simd, &block.0).simd_ne(0).to_bitmask().trailing_zeros() as usize;
        let &byte = block.0.get(lane)?;
        Some(if self.modulus == 2 {
            (8 * lane + byte.trailing_zeros() as usize, 1)
        } else {
            (lane, byte)
        })
    }

    /// Adds `factor` times `source` to `target`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, target: &mut [Block], source: &[Block], factor: u8) {
        if factor == 0 {
            return;
        }
        let load = |block: &Block| u8x64::load_array_ref(simd, &block.0);
        let pairs = target.iter_mut().zip(source);
        if self.modulus == 2 {
            for (target, source) in pairs {
                (load(target) ^ load(source)).store_array(&mut target.0);
            }
            return;
        }
        let modulus = u8x64::splat(simd, self.modulus);
        let multiples = load(&self.multiples[usize::from(factor)]);
        for (target, source) in pairs {
            let sum = load(target) + multiples.swizzle_dyn_within_blocks(load(source));
            // If the sum is below the modulus, then subtracting that wraps around to a large number.
            sum.min(sum - modulus).store_array(&mut target.0);
        }
    }

    /// Multiplies a vector of byte entries by `factor`.
    #[inline(always)]
    pub(super) fn scale<S: Simd>(&self, simd: S, vector: &mut [Block], factor: u8) {
        let multiples = u8x64::load_array_ref(simd, &self.multiples[usize::from(factor)].0);
        for Block(bytes) in vector {
            multiples
                .swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, bytes))
                .store_array(bytes);
        }
    }

    #[inline(always)]
    pub(super) fn dot(&self, a: &[Block], b: &[Block]) -> u8 {
        // Each lane has a total of its own, so that the loops become vector code.
        if self.modulus == 2 {
            let mut lanes = [0; BYTES];
            for (a, b) in a.iter().zip(b) {
                for (lane, a, b) in izip!(&mut lanes, &a.0, &b.0) {
                    *lane ^= a & b;
                }
            }
            return lanes.iter().fold(0, |sum, lane| sum ^ lane).count_ones() as u8 % 2;
        }
        let mut lanes = [0; BYTES];
        for (a, b) in a.iter().zip(b) {
            for (lane, a, b) in izip!(&mut lanes, &a.0, &b.0) {
                *lane += u32::from(a * b);
            }
        }
        (lanes.iter().sum::<u32>() % u32::from(self.modulus)) as u8
    }
}
