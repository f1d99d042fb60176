//! Seeded random numbers and grids that are the same on every platform and in every version.
//!
//! Generators of test inputs use them, so that a seed always names the same input.
//!
//! ```
//! use grid_core::random::Random;
//!
//! assert_eq!(Random::new(7).grid(3, 4), Random::new(7).grid(3, 4));
//! ```

use crate::grid::cell_count;
use crate::{BitGrid, Bits};

/// A [random source](base::random::Random) that also makes grids.
#[derive(Clone, Debug)]
pub struct Random(base::random::Random);

impl Random {
    /// The source with this seed.
    pub fn new(seed: u64) -> Self {
        Self(base::random::Random::new(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.word()
    }

    /// A number from `low` to `high`, both included.
    #[inline]
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        self.0.between(low, high)
    }

    /// A number below `bound`, which must be positive.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    /// True, `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.0.chance(percent)
    }

    /// `len` random bits.
    pub fn bits(&mut self, len: usize) -> Bits {
        self.0.bits(len)
    }

    /// A grid of random bits.
    ///
    /// # Panics
    /// If the number of cells overflows `usize`.
    pub fn grid(&mut self, rows: usize, cols: usize) -> BitGrid {
        BitGrid::from_bits(rows, cols, self.bits(cell_count(rows, cols)))
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}
