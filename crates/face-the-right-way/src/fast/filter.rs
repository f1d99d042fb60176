//! Rejecting a width in O(N/K).
//!
//! The remainder modulo xᴷ + 1 is the sum of the polynomial's K-bit chunks, and 64 bits of it cost
//! one word a chunk. For sparse or periodic marks those 64 bits are often zero by accident. So the
//! marks are first multiplied by a dense pseudo-random polynomial longer than they are. That keeps
//! every divisor, and spreads any remainder over all K places. A width that works always passes,
//! and survivors are divided exactly, so chance affects only the time.

use grid_core::random::Random;
use grid_core::{Bits, vectorize};

/// The bits that stay in the cache.
const STRETCH: usize = 1 << 22;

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

    /// Whether each of `widths` may work. They are at least 64, and of about one size.
    ///
    /// All of them go through one stretch of the product while that is in the cache.
    pub(super) fn passes(&self, widths: &[usize]) -> impl Iterator<Item = bool> {
        let stretch = STRETCH.max(8 * widths.first().unwrap_or(&0));
        let mut folds = vec![(0, 0); widths.len()];
        for start in (0..self.0.len()).step_by(stretch) {
            let end = self.0.len().min(start + stretch);
            vectorize!(_ => for (width, fold) in widths.iter().zip(&mut folds) {
                let (mut next, mut sum) = *fold;
                while next < end {
                    sum ^= self.0.word_at(next);
                    next += width;
                }
                *fold = (next, sum);
            });
        }
        folds.into_iter().map(|(_, sum)| sum == 0)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::simd::on_each_level;

    use super::*;

    #[test]
    fn on_sparse_marks_only_true_divisors_pass() {
        // The second product is several stretches long.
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
