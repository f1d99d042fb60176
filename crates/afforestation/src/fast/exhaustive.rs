//! Trying every choice of toggled columns, for a wood of fewer than 64 columns.
//!
//! A *choice* is a word with one bit for each column. Toggling all lines changes nothing, so the
//! last column need never be toggled, and s columns give 2^(s−1) choices.
//!
//! The *imbalance* of a choice is the sum over rows of the difference between trees and empty
//! cells. If every row could be toggled freely, the choice would leave (cells − imbalance) / 2
//! summons. The number of toggled lines must be even, so that is only a lower bound. A choice is
//! counted exactly only if its lower bound may beat the incumbent, the best choice so far.
//!
//! The choices that differ only in the first six columns form a *block*, and the 64 imbalances of a
//! block are computed together in vector lanes. A table gives the part for the first six cells of a
//! row, and one popcount gives the part for the other cells.

use std::sync::{Mutex, MutexGuard, PoisonError};

use grid_core::search::Budget;
use grid_core::simd::*;
use grid_core::{BitGrid, Bits, Stop, low_mask, vectorize};

use super::lines::best_rows;

/// The columns in which the choices of a block differ. Their 64 choices fill two `i16x32` vectors.
const LANE_BITS: usize = 6;
const LANES: usize = 1 << LANE_BITS;

/// This many rows of up to 63 cells can be summed in 16 bits.
const ROWS_PER_SUM: usize = 512;

/// One job reads about this many rows, over all its blocks. That takes about a millisecond, so a
/// time limit is noticed soon.
const ROWS_PER_JOB: usize = 1 << 19;

/// An optimistic figure for the rows that one thread reads in a second. It is high so that a search
/// that could finish is never skipped.
const ROWS_PER_SECOND: f64 = 2e9;

/// Whether the exhaustive search applies to this wood, and has a chance to finish in the time left.
pub(super) fn may_finish(trees: &BitGrid, budget: &Budget) -> bool {
    if trees.cols() >= 64 {
        return false;
    }
    let seconds = block_count(trees) as f64 * trees.rows() as f64 / ROWS_PER_SECOND;
    // A short search is always tried. Testing that first also avoids starting threads for it.
    seconds <= 1.0
        || seconds <= budget.time_left().as_secs_f64() * budget.workers().threads() as f64
}

/// Finds the best columns to toggle, starting from the columns `toggled`, which leave `count`
/// summons. If the budget ends first, returns the best so far and the reason.
pub(super) fn search(
    trees: &BitGrid,
    toggled: &Bits,
    count: u64,
    budget: &Budget,
) -> (Bits, Option<Stop>) {
    let cols = trees.cols();
    let mut choice = toggled.word_at(0);
    if toggled.get(cols - 1) {
        choice ^= low_mask(cols);
    }
    let search = Exhaustive { trees, budget, incumbent: Mutex::new(Scored { count, choice }) };
    let stop = search.run().err();
    let best = *search.incumbent();
    (Bits::from_words(vec![best.choice], cols), stop)
}

fn block_count(trees: &BitGrid) -> u64 {
    1 << (trees.cols() - 1).saturating_sub(LANE_BITS)
}

/// A choice with its number of summons. The order is by count and then by choice, so the minimum
/// does not depend on which thread finds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    count: u64,
    choice: u64,
}

struct Exhaustive<'a> {
    trees: &'a BitGrid,
    budget: &'a Budget<'a>,
    incumbent: Mutex<Scored>,
}

impl Exhaustive<'_> {
    fn incumbent(&self) -> MutexGuard<'_, Scored> {
        self.incumbent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) -> Result<(), Stop> {
        let (rows, cols) = (self.trees.rows(), self.trees.cols());
        self.budget.check_memory(rows * size_of::<u64>())?;
        let words: Vec<u64> =
            (0..rows).map(|row| self.trees.bits().word_at(row * cols) & low_mask(cols)).collect();
        // `table[low][lane]` is twice the trees among the six cells `low`, once `lane` is toggled.
        let table: Vec<[i16; LANES]> = (0..LANES)
            .map(|low| std::array::from_fn(|lane| 2 * (low ^ lane).count_ones() as i16))
            .collect();
        let cells = rows as i64 * cols as i64;
        let blocks = block_count(self.trees);
        let blocks_per_job = ROWS_PER_JOB.div_ceil(rows) as u64;
        self.budget.run(blocks.div_ceil(blocks_per_job), |job| {
            let mut best = *self.incumbent();
            vectorize!(simd => {
                for block in job * blocks_per_job..blocks.min((job + 1) * blocks_per_job) {
                    let imbalances = imbalances(simd, &words, &table, block, cols);
                    // With a smaller imbalance, a choice leaves more summons than the incumbent.
                    let needed = cells - 2 * best.count as i64;
                    // Unlike `any`, this has no early exit, so it compiles to vector instructions.
                    if imbalances.iter().fold(false, |any, &sum| any | (sum as i64 >= needed)) {
                        best = self.count_exactly(block, &imbalances, best)?;
                    }
                }
                Ok(())
            })
        })
    }

    /// Counts exactly the choices in `block` that may beat `best`, and returns the new best.
    fn count_exactly(
        &self,
        block: u64,
        imbalances: &[u64; LANES],
        mut best: Scored,
    ) -> Result<Scored, Stop> {
        let cells = self.trees.bits().len() as u64;
        let cols = self.trees.cols();
        for (choice, &imbalance) in (block << LANE_BITS..1 << (cols - 1)).zip(imbalances) {
            let lower_bound = Scored { count: (cells - imbalance) / 2, choice };
            if lower_bound < best {
                self.budget.check()?;
                let (_, count) = best_rows(self.trees, Bits::from_words(vec![choice], cols));
                let mut incumbent = self.incumbent();
                *incumbent = (*incumbent).min(Scored { count, choice });
                best = *incumbent;
                self.budget.report_plan(best.count);
            }
        }
        Ok(best)
    }
}

/// The imbalance of each choice in `block`. One row adds |trees − empty| = |2·trees − cols|.
#[inline(always)]
fn imbalances<S: Simd>(
    simd: S,
    rows: &[u64],
    table: &[[i16; LANES]],
    block: u64,
    cols: usize,
) -> [u64; LANES] {
    const HALF: usize = LANES / 2;
    let mut imbalances = [0; LANES];
    for rows in rows.chunks(ROWS_PER_SUM) {
        let mut first_half = i16x32::splat(simd, 0);
        let mut second_half = i16x32::splat(simd, 0);
        for row in rows {
            let high = i16x32::splat(
                simd,
                2 * (row >> LANE_BITS ^ block).count_ones() as i16 - cols as i16,
            );
            let low = &table[*row as usize % LANES];
            first_half += (i16x32::from_slice(simd, &low[..HALF]) + high).abs();
            second_half += (i16x32::from_slice(simd, &low[HALF..]) + high).abs();
        }
        for lane in 0..HALF {
            imbalances[lane] += u64::from(first_half[lane] as u16);
            imbalances[lane + HALF] += u64::from(second_half[lane] as u16);
        }
    }
    imbalances
}
