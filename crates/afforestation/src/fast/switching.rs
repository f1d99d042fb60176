//! Both sides odd: toggle an even number of lines so that the fewest cells stay empty.
//!
//! That is NP-hard. But once the columns are chosen, each row just takes its lighter form, so it is
//! enough to try every choice of columns. Toggling all lines changes nothing, so the last column
//! stays as it is. With s columns that is 2^(s−1) choices, tried 64 at a time: a row's count is
//! the sum of its first six cells' count, from a table, and the rest's, from one popcount.

use std::sync::{Mutex, PoisonError};

use grid_core::random::Random;
use grid_core::search::Budget;
use grid_core::simd::*;
use grid_core::{BitGrid, Bits, Stop, low_mask, vectorize};

use super::Lines;

/// The choices of the first six columns make the lanes.
const LANE_BITS: usize = 6;
/// This many rows of up to 63 cells can be summed in 16 bits.
const ROWS_A_SUM: usize = 512;
/// A job takes about this many rows, over all its choices.
const JOB_ROWS: usize = 1 << 19;
/// A hopeful figure for the rows that one thread takes in a second.
const ROWS_A_SECOND: f64 = 2e9;

/// The best rows for the toggled `cols`, and the summons that they leave.
pub(super) fn best_rows(trees: &BitGrid, cols: Bits) -> (Lines, u64) {
    let odd = cols.count_ones() % 2 == 1;
    Lines::lightest(trees, cols, odd)
}

/// The columns to toggle, and why they are not proven the best, if they aren't.
pub(super) fn search(trees: &BitGrid, lower_bound: u64, budget: &Budget) -> (Bits, Option<Stop>) {
    let cols = trees.cols();
    let mut climber =
        Climber { trees, turned: trees.transposed(), best: (u64::MAX, Bits::default()), budget };
    // Take the first row as one with no summon, or few. Near the goal, that is most often so.
    climber.climb(trees.row(0));
    budget.report_bound(lower_bound);
    // Two plans differ in at least 2s − 2 cells, so one below half of that stands alone.
    let stands_alone = |count: u64| count + 1 < cols as u64;

    let work = ((cols - 1).saturating_sub(LANE_BITS) as f64).exp2() * trees.rows() as f64;
    let is_hopeless = work > ROWS_A_SECOND
        && work
            > ROWS_A_SECOND * budget.time_left().as_secs_f64() * budget.workers().threads() as f64;
    let mut random = Random::new(0);
    for restart in 0.. {
        if stands_alone(climber.best.0) {
            return (climber.best.1, None);
        }
        if let Err(stop) = budget.check() {
            return (climber.best.1, Some(stop));
        }
        if cols < 64 && !is_hopeless && restart >= cols / 4 {
            break;
        }
        let start = if restart % 2 == 0 {
            trees.row(random.below(trees.rows()))
        } else {
            random.bits(cols)
        };
        climber.climb(start);
    }

    let (count, toggled) = climber.best;
    let choice = if toggled.get(cols - 1) {
        !toggled.word_at(0) & low_mask(cols)
    } else {
        toggled.word_at(0)
    };
    let exhaustion = Exhaustion { trees, budget, best: Mutex::new((count, choice)) };
    let stop = exhaustion.run().err();
    (Bits::from_words(vec![exhaustion.best().1], cols), stop)
}

/// Local search: the best rows for the columns, the best columns for those rows, and so on.
struct Climber<'a> {
    trees: &'a BitGrid,
    turned: BitGrid,
    best: (u64, Bits),
    budget: &'a Budget<'a>,
}

impl Climber<'_> {
    fn climb(&mut self, mut cols: Bits) {
        let mut before = u64::MAX;
        loop {
            let (lines, count) = best_rows(self.trees, cols);
            if count < self.best.0 {
                self.best = (count, lines.cols);
                self.budget.report_plan(count);
            }
            if count >= before || self.budget.check().is_err() {
                return;
            }
            (before, cols) = (count, best_rows(&self.turned, lines.rows).0.rows);
        }
    }
}

/// The search over all choices of fewer than 64 columns.
struct Exhaustion<'a> {
    trees: &'a BitGrid,
    budget: &'a Budget<'a>,
    /// The fewest summons so far, with the least choice that has them.
    best: Mutex<(u64, u64)>,
}

impl Exhaustion<'_> {
    fn best(&self) -> (u64, u64) {
        *self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) -> Result<(), Stop> {
        let (rows, cols) = (self.trees.rows(), self.trees.cols());
        self.budget.check_memory(8 * rows)?;
        let words: Vec<u64> =
            (0..rows).map(|row| self.trees.bits().word_at(row * cols) & low_mask(cols)).collect();
        let table: Vec<[i16; 64]> = (0..64usize)
            .map(|low| std::array::from_fn(|lane| 2 * (low ^ lane).count_ones() as i16))
            .collect();
        let (blocks, per_job) =
            (1u64 << (cols - 1).saturating_sub(LANE_BITS), JOB_ROWS.div_ceil(rows) as u64);
        self.budget.run(blocks.div_ceil(per_job), |job| {
            let mut best = self.best();
            vectorize!(simd => {
                for block in job * per_job..blocks.min((job + 1) * per_job) {
                    let leads = leads(simd, &words, &table, block, cols);
                    // Before its parity is mended, a choice leaves (cells − lead)/2 summons.
                    let needed = (rows * cols) as i64 - 2 * best.0 as i64;
                    if leads.iter().fold(false, |any, &lead| any | (lead as i64 >= needed)) {
                        best = self.try_block(block, &leads, best)?;
                    }
                }
                Ok(())
            })
        })
    }

    /// Counts exactly the choices in `block` that may beat `best`.
    fn try_block(
        &self,
        block: u64,
        leads: &[u64; 64],
        mut best: (u64, u64),
    ) -> Result<(u64, u64), Stop> {
        let (cells, cols) = (self.trees.bits().len() as u64, self.trees.cols());
        for (choice, &lead) in (block << LANE_BITS..1 << (cols - 1)).zip(leads) {
            if ((cells - lead) / 2, choice) < best {
                self.budget.check()?;
                let count = best_rows(self.trees, Bits::from_words(vec![choice], cols)).1;
                let mut shared = self.best.lock().unwrap_or_else(PoisonError::into_inner);
                *shared = (*shared).min((count, choice));
                best = *shared;
                self.budget.report_plan(best.0);
            }
        }
        Ok(best)
    }
}

/// For the 64 choices in `block`: the sum over all rows of how far the larger kind of cell leads.
#[inline(always)]
fn leads<S: Simd>(
    simd: S,
    rows: &[u64],
    table: &[[i16; 64]],
    block: u64,
    cols: usize,
) -> [u64; 64] {
    let mut leads = [0; 64];
    for rows in rows.chunks(ROWS_A_SUM) {
        let (mut first, mut second) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
        for row in rows {
            let rest = i16x32::splat(
                simd,
                2 * (row >> LANE_BITS ^ block).count_ones() as i16 - cols as i16,
            );
            let low = &table[*row as usize % 64];
            first += (i16x32::from_slice(simd, &low[..32]) + rest).abs();
            second += (i16x32::from_slice(simd, &low[32..]) + rest).abs();
        }
        for lane in 0..32 {
            leads[lane] += u64::from(first[lane] as u16);
            leads[lane + 32] += u64::from(second[lane] as u16);
        }
    }
    leads
}
