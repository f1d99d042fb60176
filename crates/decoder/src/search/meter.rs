//! Checking the budget by the work done, so that a hot loop rarely reads the clock.

use crate::Stop;
use crate::search::budget::Budget;

/// This many vector additions take up to about a millisecond.
const WORK_PER_CHECK: usize = 1 << 17;

/// Counts one thread's work.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    work: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, work: 0 }
    }

    /// Notes `work` vector additions, or their like, and says whether to go on.
    #[inline]
    pub(crate) fn add(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work < WORK_PER_CHECK {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }
}
