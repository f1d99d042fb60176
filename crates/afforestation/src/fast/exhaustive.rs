//! Trying every choice of toggled columns, for a wood of fewer than 64 columns.
//!
//! The whole wood is one [strip](super::strip), which gives each choice the summons that it would
//! leave if every row could be toggled freely. The number of toggled lines must be even, so that is
//! only a lower bound. A choice is counted exactly only if its lower bound may beat the incumbent,
//! the best choice so far.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use grid_core::search::Budget;
use grid_core::{BitGrid, Bits, Stop, low_mask, vectorize};

use super::lines::best_rows;
use super::strip::{self, LANES, Strip};

/// An optimistic figure for the rows that one thread reads in a second. It is high so that a search
/// that could finish is never skipped.
const ROWS_PER_SECOND: f64 = 2e9;

/// Whether the exhaustive search applies to this wood, and has a chance to finish in the time left.
pub(super) fn may_finish(trees: &BitGrid, budget: &Budget) -> bool {
    if trees.cols() > strip::MAX_COLS {
        return false;
    }
    let seconds = strip::block_count(trees.cols()) as f64 * trees.rows() as f64 / ROWS_PER_SECOND;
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
        let strip = Strip::new(self.trees, 0..self.trees.cols(), self.budget)?;
        let cells = strip.cells() as i64;
        strip.share_blocks(self.budget, |blocks| {
            let mut best = *self.incumbent();
            vectorize!(simd => {
                for block in blocks {
                    // With a smaller imbalance, a choice leaves more summons than the incumbent.
                    let needed = cells - 2 * best.count as i64;
                    if !strip.may_reach(simd, block, needed) {
                        continue;
                    }
                    let imbalances = strip.imbalances(simd, block);
                    // Unlike `any`, this has no early exit, so it compiles to vector instructions.
                    if imbalances.iter().fold(false, |any, &sum| any | (sum as i64 >= needed)) {
                        best = self.count_exactly(strip.choices(block), &imbalances, best)?;
                    }
                }
                Ok(())
            })
        })
    }

    /// Counts exactly those of a block's `choices` that may beat `best`, and returns the new best.
    fn count_exactly(
        &self,
        choices: Range<u64>,
        imbalances: &[u64; LANES],
        mut best: Scored,
    ) -> Result<Scored, Stop> {
        let cells = self.trees.bits().len() as u64;
        let cols = self.trees.cols();
        for (choice, &imbalance) in choices.zip(imbalances) {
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
