//! Vectors modulo K, in blocks of 64 bytes. An entry takes a bit modulo 2, a byte up to modulo 10,
//! and two bytes above that.

use base::simd::*;
use itertools::izip;

use crate::ring::{BLOCK, MAX_BYTE_MODULUS, Ring};

/// One cache line. Elimination reads each block just after it wrote it, which is slow across two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block([u8; BLOCK]);

pub(super) const ZERO: Block = Block([0; BLOCK]);

/// The entries of two bytes in a block.
const PAIRS: usize = BLOCK / 2;

impl Block {
    #[inline(always)]
    fn pair(&self, index: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[index])
    }

    #[inline(always)]
    fn set_pair(&mut self, index: usize, value: u16) {
        self.0.as_chunks_mut().0[index] = value.to_le_bytes();
    }
}

impl Ring {
    /// Whether an entry takes two bytes.
    #[inline(always)]
    fn is_wide(self) -> bool {
        self.modulus > MAX_BYTE_MODULUS
    }

    /// The entries in a block, as a power of two.
    #[inline(always)]
    fn shift(self) -> u32 {
        if self.modulus == 2 {
            (8 * BLOCK).ilog2()
        } else {
            BLOCK.ilog2() - u32::from(self.is_wide())
        }
    }

    /// The block that holds entry `index`.
    #[inline(always)]
    pub(super) fn block_of(self, index: usize) -> usize {
        index >> self.shift()
    }

    /// The first entry of block `block`.
    #[inline(always)]
    pub(super) fn start_of(self, block: usize) -> usize {
        block << self.shift()
    }

    pub(super) fn zeros(self, len: usize) -> Vec<Block> {
        vec![ZERO; len.div_ceil(self.start_of(1))]
    }

    #[inline(always)]
    pub(super) fn get(self, vector: &[Block], index: usize) -> u16 {
        let block = &vector[self.block_of(index)];
        match self.modulus {
            2 => (block.0[index / 8 % BLOCK] >> (index % 8) & 1).into(),
            ..=MAX_BYTE_MODULUS => block.0[index % BLOCK].into(),
            _ => block.pair(index % PAIRS),
        }
    }

    #[inline(always)]
    pub(super) fn set(self, vector: &mut [Block], index: usize, value: u16) {
        let block = &mut vector[self.block_of(index)];
        match self.modulus {
            2 => {
                let byte = &mut block.0[index / 8 % BLOCK];
                *byte = *byte & !(1 << (index % 8)) | (value as u8) << (index % 8);
            }
            ..=MAX_BYTE_MODULUS => block.0[index % BLOCK] = value as u8,
            _ => block.set_pair(index % PAIRS, value),
        }
    }

    /// The place and the value of the first entry of `block` that is not 0.
    #[inline(always)]
    pub(super) fn first_nonzero<S: Simd>(self, simd: S, block: &Block) -> Option<(usize, u16)> {
        let lane =
            u8x64::load_array_ref(simd, &block.0).simd_ne(0).to_bitmask().trailing_zeros() as usize;
        let &byte = block.0.get(lane)?;
        Some(match self.modulus {
            2 => (8 * lane + byte.trailing_zeros() as usize, 1),
            ..=MAX_BYTE_MODULUS => (lane, byte.into()),
            _ => (lane / 2, block.pair(lane / 2)),
        })
    }

    /// Adds `factor` times `source` to `target`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(self, simd: S, target: &mut [Block], source: &[Block], factor: u16) {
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
        if self.is_wide() {
            let add = self.adding_times(factor);
            for (target, source) in pairs {
                for index in 0..PAIRS {
                    target.set_pair(index, add(target.pair(index), source.pair(index)));
                }
            }
            return;
        }
        self.add_multiple(simd, pairs.map(|(target, source)| (&mut target.0, &source.0)), factor);
    }

    /// Multiplies a vector by `factor`. The modulus is not 2.
    #[inline(always)]
    pub(super) fn scale<S: Simd>(self, simd: S, vector: &mut [Block], factor: u16) {
        if self.is_wide() {
            let add = self.adding_times(factor);
            for block in vector {
                for index in 0..PAIRS {
                    block.set_pair(index, add(0, block.pair(index)));
                }
            }
            return;
        }
        let multiples = self.multiples(simd, factor);
        for Block(bytes) in vector {
            multiples
                .swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, bytes))
                .store_array(bytes);
        }
    }

    #[inline(always)]
    pub(super) fn dot(self, a: &[Block], b: &[Block]) -> u16 {
        // Each lane has a total of its own, so that the loops become vector code.
        if self.modulus == 2 {
            let mut lanes = [0; BLOCK];
            for (a, b) in a.iter().zip(b) {
                for (lane, a, b) in izip!(&mut lanes, &a.0, &b.0) {
                    *lane ^= a & b;
                }
            }
            return lanes.iter().fold(0, |sum, lane| sum ^ lane).count_ones() as u16 % 2;
        }
        if self.is_wide() {
            let mut sum = 0;
            for (a, b) in a.iter().zip(b) {
                for index in 0..PAIRS {
                    sum += u64::from(a.pair(index)) * u64::from(b.pair(index));
                }
            }
            return (sum % u64::from(self.modulus)) as u16;
        }
        let mut lanes = [0; BLOCK];
        for (a, b) in a.iter().zip(b) {
            for (lane, a, b) in izip!(&mut lanes, &a.0, &b.0) {
                *lane += u32::from(a * b);
            }
        }
        (lanes.iter().sum::<u32>() % u32::from(self.modulus)) as u16
    }
}
