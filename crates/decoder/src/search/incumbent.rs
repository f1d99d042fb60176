//! The *incumbent*: the best plan so far, as in branch and bound. All engines and threads share it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::collector::Collector;
use super::costs::Costs;
use super::presses::Presses;

/// The best plan of one coset so far, and a lower bound on all of its plans.
#[derive(Debug)]
pub(crate) struct Incumbent {
    plan: Mutex<Presses>,
    costs: Costs,
    /// A copy of the plan's cost, to be read without the lock.
    cost: AtomicU64,
    lower_bound: AtomicU64,
    /// A plan that costs more is of no use, because another goal is cheaper.
    cutoff: u64,
    /// If there is one, the plan is already proven, and the search is for its ties.
    collector: Option<Box<Collector>>,
}

impl Incumbent {
    /// An incumbent for plans that cost the sum of their digits.
    #[cfg(test)]
    pub(crate) fn new(plan: Presses) -> Self {
        Self::costing(plan, &Costs::default())
    }

    pub(crate) fn costing(plan: Presses, costs: &Costs) -> Self {
        let cost = costs.total(&plan).into();
        Self {
            plan: Mutex::new(plan),
            costs: costs.clone(),
            cost,
            lower_bound: 0.into(),
            cutoff: u64::MAX,
            collector: None,
        }
    }

    /// An incumbent that keeps the proven `plan`, and hands its ties to `collector`.
    pub(super) fn collecting(plan: Presses, costs: &Costs, collector: Collector) -> Self {
        Self { collector: Some(Box::new(collector)), ..Self::costing(plan, costs) }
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

    /// The cost of the best plan.
    #[inline]
    pub(crate) fn cost(&self) -> u64 {
        self.cost.load(Relaxed)
    }

    /// Plans that cost more than this need not be looked at. It never rises. Plans that cost exactly
    /// this much do matter, since one of them may come earlier in reading order.
    #[inline]
    pub(crate) fn limit(&self) -> u64 {
        self.cost().min(self.cutoff)
    }

    /// No plan costs less.
    pub(crate) fn lower_bound(&self) -> u64 {
        self.lower_bound.load(Relaxed).min(self.cost())
    }

    /// Keeps `plan` if it costs less than the best, or as much and comes earlier. With a
    /// collector, it collects `plan` if that is a tie.
    pub(crate) fn offer(&self, plan: Presses) {
        let cost = self.costs.total(&plan);
        if let Some(collector) = &self.collector {
            if cost == self.cost() {
                collector.offer(plan);
            }
            return;
        }
        let mut best = self.lock();
        if cost.cmp(&self.cost()).then_with(|| plan.cmp_in_reading_order(&best)).is_lt() {
            self.cost.store(cost, Relaxed);
            *best = plan;
        }
    }

    /// Notes that every plan but the incumbent costs at least `cost`, or is no better than it.
    pub(crate) fn raise_bound(&self, cost: u64) {
        self.lower_bound.fetch_max(cost, Relaxed);
    }

    pub(crate) fn lower_cutoff(&mut self, cutoff: u64) {
        self.cutoff = self.cutoff.min(cutoff);
    }
}
