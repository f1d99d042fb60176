//! Numbering the combinations of two lists, so that they can be cut into jobs of equal size.
//!
//! Two lists of 2¹⁶ entries already have 2³² combinations. So combinations are counted in `u64`,
//! never in `usize`: a count that wrapped on a 32-bit target would skip some and spoil the proof.

use std::ops::Range;

/// All combinations of a range of the first list with a range of the second. Neither is empty.
pub(super) type Block = [Range<usize>; 2];

/// The number of combinations in `block`.
#[inline(always)]
pub(super) fn block_size([first, second]: &Block) -> u64 {
    first.len() as u64 * second.len() as u64
}

/// The combinations of some blocks, numbered from 0, block by block.
pub(super) struct Combinations {
    blocks: Vec<Block>,
    /// For each block, the number of the first combination after it.
    ends: Vec<u64>,
}

/// One entry of one list, combined with consecutive entries of the other list.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Strip {
    /// The list that holds `entry`: 0 or 1.
    pub(super) side: usize,
    pub(super) entry: usize,
    pub(super) partners: Range<usize>,
}

impl Combinations {
    pub(super) fn new(blocks: Vec<Block>) -> Self {
        let mut ends = Vec::with_capacity(blocks.len());
        let mut end = 0;
        for block in &blocks {
            end += block_size(block);
            ends.push(end);
        }
        Self { blocks, ends }
    }

    pub(super) fn count(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The combinations that have these `numbers`. Numbers past the last one are ignored.
    pub(super) fn strips(&self, numbers: Range<u64>) -> Strips<'_> {
        Strips {
            combinations: self,
            block: self.ends.partition_point(|&end| end <= numbers.start),
            next: numbers.start,
            end: numbers.end.min(self.count()),
        }
    }
}

/// The combinations from number `next` up to `end`.
pub(super) struct Strips<'a> {
    combinations: &'a Combinations,
    /// The block that holds number `next`.
    block: usize,
    next: u64,
    end: u64,
}

impl Iterator for Strips<'_> {
    type Item = Strip;

    #[inline(always)]
    fn next(&mut self) -> Option<Strip> {
        if self.next >= self.end {
            return None;
        }
        let block = &self.combinations.blocks[self.block];
        let block_end = self.combinations.ends[self.block];
        // Strips run along the longer side of the block, so that the inner loop is long.
        let side = usize::from(block[0].len() > block[1].len());
        let partners = &block[1 - side];
        let width = partners.len() as u64;

        // `row`, `col` and `len` are at most the length of a list, so they fit in a `usize`.
        let offset = self.next - (block_end - block_size(block));
        let (row, col) = (offset / width, offset % width);
        let len = (width - col).min(self.end - self.next);
        self.next += len;
        self.block += usize::from(self.next == block_end);
        let start = partners.start + col as usize;
        let entry = block[side].start + row as usize;
        Some(Strip { side, entry, partners: start..start + len as usize })
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn jobs_of_any_size_cover_each_combination_once() {
        let blocks = vec![[0..3, 2..9], [3..11, 0..2], [11..12, 5..6], [12..15, 1..4]];
        let expected = blocks.iter().flat_map(|[a, b]| iproduct!(a.clone(), b.clone()));
        let expected = expected.sorted().collect_vec();
        let combinations = Combinations::new(blocks);
        for job_size in 1..=50 {
            let mut seen = Vec::new();
            for job in 0..combinations.count().div_ceil(job_size) {
                for strip in combinations.strips(job * job_size..(job + 1) * job_size) {
                    for partner in strip.partners {
                        seen.push([(strip.entry, partner), (partner, strip.entry)][strip.side]);
                    }
                }
            }
            seen.sort_unstable();
            assert_eq!(seen, expected);
        }
    }

    #[test]
    fn more_combinations_than_fit_in_32_bits_are_all_numbered() {
        let combinations = Combinations::new(vec![[0..100_000, 0..100_000], [0..5, 7..9]]);
        assert_eq!(combinations.count(), 10_000_000_010);
        assert_eq!(
            combinations.strips(9_999_999_997..10_000_000_002).collect_vec(),
            [
                Strip { side: 0, entry: 99_999, partners: 99_997..100_000 },
                Strip { side: 1, entry: 7, partners: 0..2 },
            ]
        );
    }
}
