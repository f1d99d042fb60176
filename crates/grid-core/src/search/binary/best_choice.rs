//! The *incumbent*: the best choice found so far, as in branch and bound. The threads share it.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::spectrum::Spectrum;
use crate::search::budget::Budget;

/// The highest score so far with its least choice, and an upper bound on the unvisited scores.
pub(crate) struct BestChoice<'a> {
    spectrum: &'a Spectrum,
    budget: &'a Budget<'a>,
    best: Mutex<(i64, Reverse<u128>)>,
    /// A copy of the best score, to be read without the lock.
    score: AtomicI64,
    upper_bound: AtomicI64,
}

impl<'a> BestChoice<'a> {
    /// Starts with choice 0.
    pub(crate) fn new(spectrum: &'a Spectrum, budget: &'a Budget<'a>) -> Self {
        let score = spectrum.score(0);
        let best = Mutex::new((score, Reverse(0)));
        let incumbent =
            Self { spectrum, budget, best, score: score.into(), upper_bound: i64::MAX.into() };
        budget.report_plan(spectrum.presses(score));
        incumbent.tighten_upper_bound(spectrum.upper_bound());
        incumbent
    }

    /// A choice that scores less than this can't be the best.
    #[inline]
    pub(crate) fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub(crate) fn choice(&self) -> u128 {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).1.0
    }

    /// Keeps the least image of `choice` if it scores more, or if it scores the same and is less.
    pub(crate) fn offer(&self, score: i64, choice: u128) {
        if score >= self.score() {
            let images = self.spectrum.symmetries.iter().map(|symmetry| symmetry.image(choice));
            let choice = images.fold(choice, u128::min);
            let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
            *best = (*best).max((score, Reverse(choice)));
            self.score.store(best.0, Relaxed);
            self.budget.report_plan(self.spectrum.presses(best.0));
        }
    }

    /// Notes that no unvisited choice scores more than `upper_bound`.
    pub(crate) fn tighten_upper_bound(&self, upper_bound: i64) {
        self.upper_bound.fetch_min(upper_bound, Relaxed);
        self.budget.report_bound(self.lower_bound());
    }

    /// No plan has fewer presses.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.spectrum.presses(self.upper_bound.load(Relaxed).max(self.score()))
    }
}
