//! Scoring every choice of toggled columns in a *strip*: fewer than 64 neighbouring columns.
//!
//! A *choice* is a word with one bit for each column. Toggling all lines changes nothing, so the
//! last column need never be toggled, and s columns give 2^(s−1) choices.
//!
//! The *imbalance* of a choice is the sum over rows of the difference between trees and empty
//! cells. If every row could be toggled freely, the choice would leave (cells − imbalance) / 2
//! summons.
//!
//! The choices that differ only in the first six columns form a *block*, and the 64 imbalances of a
//! block are computed together in vector lanes. A table gives the part for the first six cells of a
//! row, and one popcount gives the part for the other cells.

use std::ops::Range;
use std::sync::LazyLock;

use grid_core::search::Budget;
use grid_core::simd::*;
use grid_core::{BitGrid, Stop, low_mask};

/// A choice must fit a word.
pub(super) const MAX_COLS: usize = 63;

/// The columns in which the choices of a block differ. Their 64 choices fill two `i16x32` vectors.
const LANE_BITS: usize = 6;
pub(super) const LANES: usize = 1 << LANE_BITS;
const HALF: usize = LANES / 2;

/// This many rows of up to 63 cells can be summed in 16 bits.
const ROWS_PER_SUM: usize = 512;

/// One job reads about this many rows, over all its blocks. That takes about a millisecond, so a
/// time limit is noticed soon.
const ROWS_PER_JOB: usize = 1 << 19;

/// `TABLE[low][lane]` is twice the trees among the six cells `low`, once `lane` is toggled.
static TABLE: LazyLock<[[i16; LANES]; LANES]> = LazyLock::new(|| {
    std::array::from_fn(|low| std::array::from_fn(|lane| 2 * (low ^ lane).count_ones() as i16))
});

/// The number of blocks in a strip of `cols` columns.
pub(super) fn block_count(cols: usize) -> u64 {
    1 << (cols - 1).saturating_sub(LANE_BITS)
}

pub(super) struct Strip {
    rows: Vec<u64>,
    cols: usize,
    table: &'static [[i16; LANES]; LANES],
}

impl Strip {
    pub(super) fn new(trees: &BitGrid, cols: Range<usize>, budget: &Budget) -> Result<Self, Stop> {
        budget.check_memory(trees.rows() * size_of::<u64>())?;
        let word = |row| trees.bits().word_at(row * trees.cols() + cols.start);
        let rows = (0..trees.rows()).map(|row| word(row) & low_mask(cols.len())).collect();
        Ok(Self { rows, cols: cols.len(), table: &TABLE })
    }

    pub(super) fn cells(&self) -> u64 {
        self.rows.len() as u64 * self.cols as u64
    }

    /// The choices in `block`, in the order of its lanes. A narrow strip has fewer than 64.
    pub(super) fn choices(&self, block: u64) -> Range<u64> {
        block << LANE_BITS..((block + 1) << LANE_BITS).min(1 << (self.cols - 1))
    }

    /// Shares all blocks among the threads. Each call of `job` gets a range of them.
    pub(super) fn share_blocks(
        &self,
        budget: &Budget,
        job: impl Fn(Range<u64>) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let blocks = block_count(self.cols);
        let per_job = ROWS_PER_JOB.div_ceil(self.rows.len()) as u64;
        budget.run(blocks.div_ceil(per_job), |index| {
            job(index * per_job..blocks.min((index + 1) * per_job))
        })
    }

    /// The imbalance of each choice in `block`.
    #[inline(always)]
    pub(super) fn imbalances<S: Simd>(&self, simd: S, block: u64) -> [u64; LANES] {
        let mut imbalances = [0; LANES];
        for rows in self.rows.chunks(ROWS_PER_SUM) {
            let [first_half, second_half] = self.sums(simd, rows, block);
            for lane in 0..HALF {
                imbalances[lane] += u64::from(first_half[lane] as u16);
                imbalances[lane + HALF] += u64::from(second_half[lane] as u16);
            }
        }
        imbalances
    }

    /// False only if each choice in `block` has an imbalance below `needed`. On a strip of few rows,
    /// that is known without widening the lanes.
    #[inline(always)]
    pub(super) fn may_reach<S: Simd>(&self, simd: S, block: u64, needed: i64) -> bool {
        match i16::try_from(needed) {
            Ok(needed) if self.rows.len() <= ROWS_PER_SUM => {
                let [first_half, second_half] = self.sums(simd, &self.rows, block);
                first_half.max(second_half).simd_ge(needed).any_true()
            }
            _ => true,
        }
    }

    /// What `rows` add to the imbalances of `block`. One row adds |trees − empty| = |2·trees − cols|.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, rows: &[u64], block: u64) -> [i16x32<S>; 2] {
        let mut first_half = i16x32::splat(simd, 0);
        let mut second_half = i16x32::splat(simd, 0);
        for row in rows {
            let high = i16x32::splat(
                simd,
                2 * (row >> LANE_BITS ^ block).count_ones() as i16 - self.cols as i16,
            );
            let low = &self.table[*row as usize % LANES];
            first_half += (i16x32::from_slice(simd, &low[..HALF]) + high).abs();
            second_half += (i16x32::from_slice(simd, &low[HALF..]) + high).abs();
        }
        [first_half, second_half]
    }
}
