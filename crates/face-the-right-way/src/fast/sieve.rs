//! The sieve over the widths.

use std::ops::Range;

use grid_core::ones;
use itertools::Itertools;

use super::filter::Filter;
use super::marks::Marks;

/// Below this width, exact division reads fewer words than the filter would.
const FILTER_FROM: usize = 128;

/// The most words of the sieve whose widths are tested together.
const BLOCK_WORDS: usize = 1 << 14;

/// Every width from 2 up that works, and very rarely one that doesn't.
pub(super) fn sieve(marks: &Marks) -> Vec<usize> {
    let (widest, filter) = (marks.span(), Filter::new(marks.bits()));
    let mut standing = Standing(vec![u64::MAX; widest / 64 + 1]);
    let mut passed = Vec::new();
    let mut settle = |standing: &mut Standing, width, passes| match passes {
        true => passed.push(width),
        false => standing.strike_multiples(width, &passed),
    };
    for width in 2..FILTER_FROM.min(widest + 1) {
        if standing.has(width) {
            settle(&mut standing, width, marks.turns(width).is_some());
        }
    }
    // No width in a block is twice another, so none of them can strike another out.
    let mut start = FILTER_FROM / 64;
    while start < standing.0.len() {
        let end = start + start.min(BLOCK_WORDS);
        let block = standing.widths(start..end).take_while(|&width| width <= widest).collect_vec();
        for (&width, passes) in block.iter().zip(filter.passes(&block)) {
            settle(&mut standing, width, passes);
        }
        start = end;
    }
    passed
}

/// A bit for each width that has no divisor known to fail.
struct Standing(Vec<u64>);

impl Standing {
    fn has(&self, width: usize) -> bool {
        self.0[width / 64] >> (width % 64) & 1 == 1
    }

    /// The widths that stand in these words.
    fn widths(&self, words: Range<usize>) -> impl Iterator<Item = usize> {
        let start = words.start;
        ones(&self.0[start..words.end.min(self.0.len())]).map(move |place| 64 * start + place)
    }

    /// Strikes out the multiples of a width that failed. Of the smaller factors, only those that
    /// `passed` are needed: any other has struck out the product already.
    fn strike_multiples(&mut self, width: usize, passed: &[usize]) {
        if width < 64 {
            // The multiples of a small width make a pattern that repeats every `width` words.
            let mut pattern = vec![u64::MAX; width];
            (0..64).for_each(|i| pattern[i * width / 64] &= !(1 << (i * width % 64)));
            for words in self.0.chunks_mut(width) {
                words.iter_mut().zip(&pattern).for_each(|(word, keep)| *word &= keep);
            }
            return;
        }
        let most = (64 * self.0.len() - 1) / width;
        let smaller = passed.iter().copied().take_while(|&factor| factor <= most);
        smaller.chain(width..most + 1).for_each(|factor| {
            self.0[factor * width / 64] &= !(1 << (factor * width % 64));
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
