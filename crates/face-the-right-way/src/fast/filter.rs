//! Rejecting a width in O(N/K).
//!
//! The remainder modulo xᴷ + 1 is the sum of the polynomial's K-bit chunks, and 64 bits of it cost
//! one word a chunk. For sparse or periodic marks those 64 bits are often zero by accident. So the
//! marks are first multiplied by a dense pseudo-random polynomial longer than they are. That keeps
//! every divisor, and spreads any remainder over all K places. A width that works always passes,
//! and survivors are divided exactly, so chance affects only the time.

use grid_core::random::Random;
use grid_core::{Bits, vectorize};

pub(super) struct Filter(Bits);

impl Filter {
    pub(super) fn new(marks: Bits) -> Self {
        // Multiplying by powers of 1/x shifts downwards, so the marks start in the upper half.
        let room = marks.len();
        let mut product = Bits::zeros(room);
        product.push_words(marks.words(), room);

        // Trinomials of doubling degree: 3ⁿ terms fall on 2ⁿ places, so the product is dense.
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
        Self(product)
    }

    /// Whether `width`, which is at least 64, may work.
    pub(super) fn passes(&self, width: usize) -> bool {
        (0..self.0.len()).step_by(width).fold(0, |sum, start| sum ^ self.0.word_at(start)) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_sparse_marks_only_true_divisors_pass() {
        let mut marks = Bits::zeros(20_001);
        marks.flip(7_001);
        marks.flip(7_001 + 12_000);
        let filter = Filter::new(marks);
        assert!((64..=20_000).all(|width| filter.passes(width) == (12_000 % width == 0)));
    }
}
