//! Local search by alternating minimisation: take the best rows for the chosen columns, then the
//! best columns for those rows, and repeat while the number of summons falls. It proves nothing.

use grid_core::search::Budget;
use grid_core::{BitGrid, Bits};

use super::lines::best_rows;

pub(super) struct LocalSearch<'a> {
    trees: &'a BitGrid,
    transposed: BitGrid,
    budget: &'a Budget<'a>,
    /// The fewest summons found so far.
    pub(super) best_count: u64,
    /// The toggled columns that give `best_count`.
    pub(super) best_cols: Bits,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(trees: &'a BitGrid, budget: &'a Budget<'a>) -> Self {
        let transposed = trees.transposed();
        Self { trees, transposed, budget, best_count: u64::MAX, best_cols: Bits::default() }
    }

    /// Improves the toggled `cols` until they are a local minimum, or the budget ends.
    pub(super) fn descend_from(&mut self, mut cols: Bits) {
        let mut previous_count = u64::MAX;
        loop {
            let (lines, count) = best_rows(self.trees, cols);
            if count < self.best_count {
                self.best_count = count;
                self.best_cols = lines.cols;
                self.budget.report_plan(count);
            }
            if count >= previous_count || self.budget.check().is_err() {
                return;
            }
            previous_count = count;
            // The rows of the transposed wood are the columns of this one.
            let (transposed_lines, _) = best_rows(&self.transposed, lines.rows);
            cols = transposed_lines.rows;
        }
    }
}
