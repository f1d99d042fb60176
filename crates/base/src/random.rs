//! Seeded random numbers that are the same on every platform and in every version.
//!
//! Generators of test inputs use them, so that a seed always names the same input. The stream is
//! ChaCha with 8 rounds (Bernstein, "ChaCha, a variant of Salsa20", 2008).
//!
//! ```
//! use hanten_base::random::Random;
//!
//! assert_eq!(Random::new(7).bits(12), Random::new(7).bits(12));
//! ```

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Bits;

/// A random source. It uses only the raw ChaCha stream, which never changes; the sampling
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
    ///
    /// It is the upper half of a 128-bit product, as in Lemire's "Fast random integer generation in
    /// an interval" (2019), without the rejection step.
    #[inline]
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        low + ((u128::from(self.word()) * (u128::from(high - low) + 1)) >> 64) as u64
    }

    /// A number below `bound`, which must be positive.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound as u64 - 1) as usize
    }

    /// True, `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// `len` random bits.
    pub fn bits(&mut self, len: usize) -> Bits {
        Bits::from_words((0..len.div_ceil(64)).map(|_| self.word()).collect(), len)
    }

    /// Puts `items` in random order, by the Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (1..items.len()).rev() {
            items.swap(end, self.below(end + 1));
        }
    }
}
