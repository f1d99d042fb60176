//! The sieve of Eratosthenes over the widths: a width that fails rules out its multiples.

use std::ops::Range;

use grid_core::ones;
use itertools::Itertools;

use super::filter::Filter;
use super::marks::Marks;

/// Below this width, exact division reads fewer words than the filter would.
const FILTER_FROM: usize = 128;

/// The most words of the sieve whose widths are tested together. It bounds the memory for one
/// block, while one pass over the filter still serves tens of thousands of widths.
const BLOCK_WORDS: usize = 1 << 14;

/// Every width from 2 up that works, and very rarely one that doesn't.
pub(super) fn sieve(marks: &Marks) -> Vec<usize> {
    let widest = marks.span();
    let filter = Filter::new(marks.bits());
    let mut sieve = Sieve { candidates: vec![u64::MAX; widest / 64 + 1], passed: Vec::new() };
    for width in 2..FILTER_FROM.min(widest + 1) {
        if sieve.is_candidate(width) {
            sieve.record(width, marks.turns(width).is_some());
        }
    }
    // A block ends before twice its first width, so no width in it is a multiple of another, and
    // they can all be tested together.
    let mut start = FILTER_FROM / 64;
    while start < sieve.candidates.len() {
        let end = start + start.min(BLOCK_WORDS);
        let block =
            sieve.candidates_in(start..end).take_while(|&width| width <= widest).collect_vec();
        for (&width, passes) in block.iter().zip(filter.passes(&block)) {
            sieve.record(width, passes);
        }
        start = end;
    }
    sieve.passed
}

struct Sieve {
    /// One bit for each width. It is set while no divisor of the width is known to fail.
    candidates: Vec<u64>,
    /// The widths that passed their test, in rising order.
    passed: Vec<usize>,
}

impl Sieve {
    fn is_candidate(&self, width: usize) -> bool {
        self.candidates[width / 64] >> (width % 64) & 1 == 1
    }

    /// The candidate widths in this range of words.
    fn candidates_in(&self, words: Range<usize>) -> impl Iterator<Item = usize> {
        let start = words.start;
        let end = words.end.min(self.candidates.len());
        ones(&self.candidates[start..end]).map(move |place| 64 * start + place)
    }

    /// Takes the result of testing `width`. Widths must come in rising order.
    fn record(&mut self, width: usize, passes: bool) {
        if passes {
            self.passed.push(width);
        } else if width < 64 {
            self.remove_multiples_by_words(width);
        } else {
            self.remove_multiples(width);
        }
    }

    /// The multiples of a small width make a bit pattern that repeats every `width` words.
    fn remove_multiples_by_words(&mut self, width: usize) {
        let mut pattern = vec![u64::MAX; width];
        for multiple in (0..64 * width).step_by(width) {
            pattern[multiple / 64] &= !(1 << (multiple % 64));
        }
        for words in self.candidates.chunks_mut(width) {
            for (word, keep) in words.iter_mut().zip(&pattern) {
                *word &= keep;
            }
        }
    }

    /// Removes `factor * width` for every factor. A factor below `width` matters only if it passed:
    /// otherwise its multiples, this product among them, are already removed.
    fn remove_multiples(&mut self, width: usize) {
        let max_factor = (64 * self.candidates.len() - 1) / width;
        let smaller = self.passed.iter().copied().take_while(|&factor| factor <= max_factor);
        // `for_each` runs a chain as two plain loops, which a `for` loop does not.
        smaller.chain(width..max_factor + 1).for_each(|factor| {
            let multiple = factor * width;
            self.candidates[multiple / 64] &= !(1 << (multiple % 64));
        });
    }
}

#[cfg(test)]
mod tests {
    use grid_core::Bits;
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn a_row_that_is_all_backward_leaves_the_divisors_of_its_length() {
        for cows in [1, 63, 64, 65, 127, 128, 129, 256, 67 * 131, 55_440, 2_162_160] {
            let backward: Bits = (0..cows).map(|_| true).collect();
            let divisors = (2..=cows).filter(|width| cows % width == 0).collect_vec();
            assert_eq!(sieve(&Marks::new(&backward)), divisors);
        }
    }
}
