//! Vectors modulo K, in blocks of 64 bytes. An entry takes a bit modulo 2, a byte up to modulo 10,
//! and two bytes above that.
//!
//! A finished row is [`Packed`]. From modulo 3 to modulo 10 an entry then takes half a byte: each
//! stored block has one block in its low halves, and the next in its high halves.

use base::simd::*;
use base::vectorize;
use fearless_simd::u16x32;
use itertools::izip;

use crate::ring::{BLOCK, MAX_BYTE_MODULUS, Ring};

/// One cache line. Elimination reads each block just after it wrote it, which is slow across two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block([u8; BLOCK]);

pub(super) const ZERO: Block = Block([0; BLOCK]);

/// The entries of two bytes in a block.
const PAIRS: usize = BLOCK / 2;

/// A vector of `len` blocks, as [`Ring::pack`] stored it.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub(super) stored: &'a [Block],
    pub(super) len: usize,
}

impl Block {
    /// The low half of each byte if `index` is even, and else the high half.
    #[inline(always)]
    fn half<S: Simd>(&self, simd: S, index: usize) -> u8x64<S> {
        // Few CPUs can shift single bytes.
        let pairs: u16x32<S> = u8x64::load_array_ref(simd, &self.0).bitcast();
        (if index % 2 == 0 { pairs } else { pairs >> 4 } & 0x0f0f).bitcast()
    }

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

    /// Whether packing halves a vector.
    #[inline(always)]
    fn has_halves(self) -> bool {
        self.modulus > 2 && !self.is_wide()
    }

    /// The blocks that a vector of `len` blocks takes when it is packed.
    #[inline(always)]
    pub(super) fn packed_len(self, len: usize) -> usize {
        if self.has_halves() { len.div_ceil(2) } else { len }
    }

    /// Writes `vector` to `stored`, which has its [packed length](Self::packed_len).
    #[inline]
    pub(super) fn pack(self, vector: &[Block], stored: &mut [Block]) {
        if !self.has_halves() {
            return stored.copy_from_slice(vector);
        }
        for (stored, pair) in stored.iter_mut().zip(vector.chunks(2)) {
            let (low, high) = (pair[0], pair.get(1).copied().unwrap_or(ZERO));
            *stored = Block(std::array::from_fn(|lane| low.0[lane] | high.0[lane] << 4));
        }
    }

    pub(super) fn unpack(self, vector: Packed) -> Vec<Block> {
        let mut blocks = vec![ZERO; vector.len];
        vectorize!(simd => self.add(simd, &mut blocks, vector, 1));
        blocks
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
    pub(super) fn add<S: Simd>(self, simd: S, target: &mut [Block], source: Packed, factor: u16) {
        if factor == 0 {
            return;
        }
        let load = |block: &Block| u8x64::load_array_ref(simd, &block.0);
        let pairs = target.iter_mut().zip(source.stored);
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
        let multiples = self.multiples(simd, factor);
        let (pairs, rest) = target[..source.len].as_chunks_mut();
        for ([low, high], stored) in pairs.iter_mut().zip(source.stored) {
            self.add_block(simd, low, multiples, stored.half(simd, 0));
            self.add_block(simd, high, multiples, stored.half(simd, 1));
        }
        if let ([low], Some(stored)) = (rest, source.stored.last()) {
            self.add_block(simd, low, multiples, stored.half(simd, 0));
        }
    }

    /// Adds to `target` the `multiples` of some `digits`.
    #[inline(always)]
    fn add_block<S: Simd>(
        self,
        simd: S,
        target: &mut Block,
        multiples: u8x64<S>,
        digits: u8x64<S>,
    ) {
        let product = multiples.swizzle_dyn_within_blocks(digits);
        self.block_plus(u8x64::load_array_ref(simd, &target.0), product).store_array(&mut target.0);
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
    pub(super) fn dot(self, packed: Packed, b: &[Block]) -> u16 {
        let a = packed.stored;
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
        for (a, pair) in a.iter().zip(b.chunks(2)) {
            let (low, high) = (&pair[0], pair.get(1).unwrap_or(&ZERO));
            for (lane, a, low, high) in izip!(&mut lanes, &a.0, &low.0, &high.0) {
                *lane += u32::from((a & 15) * low + (a >> 4) * high);
            }
        }
        (lanes.iter().sum::<u32>() % u32::from(self.modulus)) as u16
    }
}
