//! Rejecting a width in O(N/K).
//!
//! The remainder modulo xᴷ + 1 is the sum (XOR) of the polynomial's K-bit chunks. Computing only 64
//! bits of it reads one word from each chunk. If those bits are not zero, the width fails.
//!
//! For sparse or periodic marks, those 64 bits are often zero although the remainder is not. So the
//! marks are first multiplied by a dense pseudo-random polynomial of about their own length. The
//! product keeps every divisor, and a remainder that is not zero is spread over all K bits.
//!
//! A width that works always passes, and each width that passes is later divided exactly. So the
//! random numbers affect only the running time.

use grid_core::random::Random;
use grid_core::{Bits, vectorize};

/// The product is read in segments of this many bits. Their 512 KiB stay in the second-level cache.
const SEGMENT_BITS: usize = 1 << 22;

/// A segment holds at least this many chunks, so that each visit to a width does useful work.
const MIN_CHUNKS_PER_SEGMENT: usize = 8;

pub(super) struct Filter {
    /// The marks times the pseudo-random polynomial.
    product: Bits,
}

impl Filter {
    pub(super) fn new(marks: Bits) -> Self {
        // Multiplying by powers of 1/x shifts downwards, so the marks start in the upper half.
        let room = marks.len();
        let mut product = Bits::zeros(room);
        product.push_words(marks.words(), room);

        // Multiply by trinomials, each of which roughly doubles the degree. After n of them, 3ⁿ
        // terms share about 2ⁿ exponents, so the product is dense. Up to a quarter is added to each
        // degree at random, so that the exponents have no regular pattern.
        let mut random = Random::new(0);
        let mut degree = 0;
        while degree + 2 <= room {
            let top = (degree + 2 + random.below(degree / 4 + 1)).min(room - degree);
            let middle = 1 + random.below(top - 1);
            let mut words = product.words().to_vec();
            vectorize!(_ => for shift in [middle, top] {
                product.xor_into(shift, &mut words);
            });
            product = Bits::from_words(words, 2 * room);
            degree += top;
        }
        Self { product }
    }

    /// Whether each of `widths` may work. They must be at least 64, and of similar size.
    ///
    /// All widths read one segment of the product before the next, as in a segmented sieve.
    pub(super) fn passes(&self, widths: &[usize]) -> impl Iterator<Item = bool> {
        let segment = SEGMENT_BITS.max(MIN_CHUNKS_PER_SEGMENT * widths.first().unwrap_or(&0));
        // For each width: where its next chunk starts, and the sum of its chunks so far.
        let mut states = vec![(0, 0); widths.len()];
        for start in (0..self.product.len()).step_by(segment) {
            let end = self.product.len().min(start + segment);
            vectorize!(_ => for (width, state) in widths.iter().zip(&mut states) {
                let (mut next, mut sum) = *state;
                while next < end {
                    sum ^= self.product.word_at(next);
                    next += width;
                }
                *state = (next, sum);
            });
        }
        states.into_iter().map(|(_, sum)| sum == 0)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::simd::on_each_level;

    use super::*;

    #[test]
    fn on_sparse_marks_only_true_divisors_pass() {
        // The second product is several segments long.
        for (apart, widths) in [(12_000, 64..20_000), (4_800_000, 9_000..11_000)] {
            let mut marks = Bits::zeros(apart + 8_001);
            marks.flip(7_001);
            marks.flip(7_001 + apart);
            let (filter, widths) = (Filter::new(marks), Vec::from_iter(widths));
            let divides = widths.iter().map(|width| apart % width == 0);
            on_each_level(|| assert!(filter.passes(&widths).eq(divides.clone())));
        }
    }
}
