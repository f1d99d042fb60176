//! The best choice so far, shared among threads.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{Budget, Spectrum};

/// The highest score so far with its least choice, and how high an unseen score could be.
pub(crate) struct Incumbent<'a> {
    spectrum: &'a Spectrum,
    budget: &'a Budget<'a>,
    best: Mutex<(i64, Reverse<u128>)>,
    /// A copy of the best score, to be read without the lock.
    score: AtomicI64,
    ceiling: AtomicI64,
}

impl<'a> Incumbent<'a> {
    /// Starts with choice 0 in the lead.
    pub(crate) fn new(spectrum: &'a Spectrum, budget: &'a Budget<'a>) -> Self {
        let score = spectrum.score(0);
        let best = Mutex::new((score, Reverse(0)));
        let incumbent =
            Self { spectrum, budget, best, score: score.into(), ceiling: i64::MAX.into() };
        budget.report_plan(spectrum.presses(score));
        incumbent.cap(spectrum.ceiling());
        incumbent
    }

    /// A choice that scores less than this can't win.
    #[inline]
    pub(crate) fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub(crate) fn choice(&self) -> u128 {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).1.0
    }

    pub(crate) fn offer(&self, score: i64, choice: u128) {
        if score >= self.score() {
            let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
            *best = (*best).max((score, Reverse(choice)));
            self.score.store(best.0, Relaxed);
            self.budget.report_plan(self.spectrum.presses(best.0));
        }
    }

    /// Notes that no choice still unseen scores more than `ceiling`.
    pub(crate) fn cap(&self, ceiling: i64) {
        self.ceiling.fetch_min(ceiling, Relaxed);
        self.budget.report_bound(self.lower_bound());
    }

    /// No plan has fewer presses.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.spectrum.presses(self.ceiling.load(Relaxed).max(self.score()))
    }
}
