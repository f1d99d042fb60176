//! The *incumbent*: the best plan so far, as in branch and bound. All engines and threads share it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::collector::Collector;
use super::presses::Presses;

/// The best plan of one coset so far, and a lower bound on all of its plans.
#[derive(Debug)]
pub(crate) struct Incumbent {
    plan: Mutex<Presses>,
    /// A copy of the plan's count, to be read without the lock.
    count: AtomicU64,
    lower_bound: AtomicU64,
    /// A plan with more presses is of no use, because another goal is cheaper.
    cutoff: u64,
    /// If there is one, the plan is already proven, and the search is for its ties.
    collector: Option<Box<Collector>>,
}

impl Incumbent {
    pub(crate) fn new(plan: Presses) -> Self {
        let count = plan.count().into();
        Self {
            plan: Mutex::new(plan),
            count,
            lower_bound: 0.into(),
            cutoff: u64::MAX,
            collector: None,
        }
    }

    /// An incumbent that keeps the proven `plan`, and hands its ties to `collector`.
    pub(super) fn collecting(plan: Presses, collector: Collector) -> Self {
        Self { collector: Some(Box::new(collector)), ..Self::new(plan) }
    }

    pub(super) fn collector(&self) -> Option<&Collector> {
        self.collector.as_deref()
    }

    fn lock(&self) -> MutexGuard<'_, Presses> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy of the best plan.
    pub(crate) fn plan(&self) -> Presses {
        self.lock().clone()
    }

    pub(crate) fn into_plan(self) -> Presses {
        self.plan.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The presses in the best plan.
    #[inline]
    pub(crate) fn count(&self) -> u64 {
        self.count.load(Relaxed)
    }

    /// Plans with more presses than this need not be looked at. It never rises. Plans with exactly
    /// this many do matter, since one of them may come earlier in reading order.
    #[inline]
    pub(crate) fn limit(&self) -> u64 {
        self.count().min(self.cutoff)
    }

    /// No plan has fewer presses.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.lower_bound.load(Relaxed).min(self.count())
    }

    /// Keeps `plan` if it has fewer presses than the best, or as many and comes earlier. With a
    /// collector, it collects `plan` if that is a tie.
    pub(crate) fn offer(&self, plan: Presses) {
        if let Some(collector) = &self.collector {
            if plan.count() == self.count() {
                collector.offer(plan);
            }
            return;
        }
        let mut best = self.lock();
        if plan.cmp_as_plan(&best).is_lt() {
            self.count.store(plan.count(), Relaxed);
            *best = plan;
        }
    }

    /// Notes that every plan but the incumbent has at least `count` presses, or is no better than it.
    pub(crate) fn raise_bound(&self, count: u64) {
        self.lower_bound.fetch_max(count, Relaxed);
    }

    pub(crate) fn lower_cutoff(&mut self, cutoff: u64) {
        self.cutoff = self.cutoff.min(cutoff);
    }
}
