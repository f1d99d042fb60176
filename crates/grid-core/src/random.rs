//! Seeded random numbers that are the same on every platform.

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{BitGrid, Bits};

/// A random source. It uses only the raw ChaCha stream, which is fixed for good; the sampling
/// methods of `rand` may change from one version to the next.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The source with this seed.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// 64 random bits.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        low + ((u128::from(self.word()) * (u128::from(high - low) + 1)) >> 64) as u64
    }

    /// A number below `bound`, which must be positive.
    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound as u64 - 1) as usize
    }

    /// True, `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// `len` random bits.
    pub fn bits(&mut self, len: usize) -> Bits {
        Bits::from_words((0..len.div_ceil(64)).map(|_| self.word()).collect(), len)
    }

    /// A grid of random bits.
    pub fn grid(&mut self, rows: usize, cols: usize) -> BitGrid {
        BitGrid::from_bits(rows, cols, self.bits(rows * cols))
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (1..items.len()).rev() {
            items.swap(end, self.below(end + 1));
        }
    }
}
