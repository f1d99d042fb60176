//! The best plan and the best lower bound that a search has found.

use super::budget::Budget;
use crate::{Bits, Stop};

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The best plan seen.
    pub plan: Bits,
    /// No plan has fewer presses.
    pub lower_bound: u64,
    /// Why the proof is unfinished, if it is.
    pub stop: Option<Stop>,
}

impl Found {
    /// Keeps `plan` if it is better than the best so far.
    pub(super) fn offer(&mut self, plan: &Bits, budget: &Budget) {
        if plan.cmp_as_plan(&self.plan).is_lt() {
            self.plan.clone_from(plan);
            budget.report_plan(plan.count_ones());
        }
    }

    pub(super) fn raise_bound(&mut self, lower_bound: u64, budget: &Budget) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        budget.report_bound(lower_bound);
    }
}
