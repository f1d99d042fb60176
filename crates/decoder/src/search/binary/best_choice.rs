//! The *incumbent*: the best choice found so far, as in branch and bound. The threads share it.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::spectrum::Spectrum;
use crate::search::budget::Budget;
use crate::search::collector::{BoundedSet, Collector};

/// The highest score so far with its least choice, and an upper bound on the unvisited scores.
pub(crate) struct BestChoice<'a> {
    spectrum: &'a Spectrum,
    budget: &'a Budget<'a>,
    best: Mutex<(i64, Reverse<u128>)>,
    /// A copy of the best score, to be read without the lock.
    score: AtomicI64,
    upper_bound: AtomicI64,
    /// If ties are counted, the choices that have the best score.
    ties: Option<(&'a Collector, BoundedSet<u128>)>,
}

impl<'a> BestChoice<'a> {
    /// Starts with choice 0.
    pub(crate) fn new(spectrum: &'a Spectrum, budget: &'a Budget<'a>) -> Self {
        let score = spectrum.score(0);
        let best = Mutex::new((score, Reverse(0)));
        let incumbent = Self {
            spectrum,
            budget,
            best,
            score: score.into(),
            upper_bound: i64::MAX.into(),
            ties: None,
        };
        budget.report_plan(spectrum.presses(score));
        incumbent.tighten_upper_bound(spectrum.upper_bound());
        incumbent
    }

    /// Collects the choices that have this `cost`, which is proven the least.
    pub(super) fn collecting(self, cost: u64, collector: &'a Collector) -> Self {
        let score = self.spectrum.weight - 2 * cost as i64;
        Self { score: score.into(), ties: Some((collector, collector.new_set())), ..self }
    }

    pub(super) fn collects_ties(&self) -> bool {
        self.ties.is_some()
    }

    /// The choices collected, in rising order. `None` if they did not fit in memory.
    pub(super) fn into_ties(self) -> Option<Vec<u128>> {
        Some(self.ties?.1.take()?.into_iter().sorted_unstable().collect())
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
    /// If ties are collected, it keeps all the images.
    pub(crate) fn offer(&self, score: i64, choice: u128) {
        if score >= self.score() {
            let images = self.spectrum.symmetries.iter().map(|symmetry| symmetry.image(choice));
            if let Some((collector, ties)) = &self.ties {
                for tie in images.chain([choice]) {
                    collector.store(ties, tie);
                }
                return;
            }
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

    /// No plan costs less.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.spectrum.presses(self.upper_bound.load(Relaxed).max(self.score()))
    }
}
