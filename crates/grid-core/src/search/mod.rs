//! The search for the fewest presses among all the plans of a two-state puzzle.
//!
//! The sets of presses that change nothing form a vector space over GF(2), the *kernel*. Its
//! dimension d is the *nullity*. All plans of a position form a [`Coset`]: one plan, plus any vector
//! of the kernel. [`fewest`] finds the vector of least weight in it, within a [`Budget`]. In coding
//! theory this is called minimum-distance decoding, and it is NP-hard in general.
//!
//! ```
//! use grid_core::search::{Coset, Search, fewest};
//! use grid_core::{Bits, SearchOptions};
//!
//! // The plans 1110 and 1110 + 1111.
//! let bits = |text: &str| text.chars().map(|digit| digit == '1').collect::<Bits>();
//! let coset = Coset::new(bits("1110"), vec![bits("1111")], vec![0; 4]);
//! let options = SearchOptions::default();
//! let found = fewest(&coset, 0, &Search::start(&options).budget());
//! assert_eq!((found.plan, found.stop), (bits("0001"), None));
//! ```
//!
//! | Method | Proves | Cost |
//! |---|---|---|
//! | `plain` | any position | 2^d |
//! | `classes` | any position, if the parity classes split the kernel | 2^(d/2) |
//! | `sparse` | positions near the goal | polynomial in d |
//! | `improve` | nothing | the time that is left |
//!
//! A proven plan is the least in a fixed order, so it can't depend on which method found it.

mod budget;
mod classes;
mod coset;
mod exact;
mod improve;
mod incumbent;
mod plain;
mod sparse;
mod spectrum;
#[cfg(test)]
mod tests;
mod transform;

use std::time::Duration;

pub use budget::{Budget, Search};
pub use coset::Coset;
pub use spectrum::class_of;
pub(crate) use spectrum::{Spectrum, Tally};

use crate::{Bits, Stop};
use exact::Exact;
use incumbent::Incumbent;

/// A choice has at most this many bits.
pub(crate) const MAX_EXACT_NULLITY: usize = 128;

/// An exact search that is shorter than this starts at once.
const QUICK: Duration = Duration::from_millis(50);

/// All the plans of a puzzle: a base plan plus any sum of `nullity` directions.
///
/// A *choice* picks direction `i` by its bit `i`. Up to a nullity of 128, the base and the
/// directions must be such that plans are in reading order when their choices are in rising order.
pub(crate) trait Plans {
    /// The number of directions.
    fn nullity(&self) -> usize;
    /// The length of a plan.
    fn cells(&self) -> usize;
    /// The plan for a choice.
    fn plan(&self, choice: u128) -> Bits;
    /// The scores of all choices. It is asked for only up to a nullity of 128.
    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop>;
    /// The plans written out, with as many directions as fit.
    fn written_out(&self, budget: &Budget) -> Result<Coset, Stop>;
    /// The rows and columns, if a plan is a rectangle.
    fn size(&self) -> Option<(usize, usize)> {
        None
    }
}

/// What a search ended with.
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
    fn offer(&mut self, plan: &Bits, budget: &Budget) {
        if plan.cmp_as_plan(&self.plan).is_lt() {
            self.plan.clone_from(plan);
            budget.report_plan(plan.count_ones());
        }
    }

    fn raise_bound(&mut self, lower_bound: u64, budget: &Budget) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        budget.report_bound(lower_bound);
    }
}

/// Finds the plan with the fewest presses, the least in reading order among ties.
///
/// The caller knows that no plan has fewer than `lower_bound` presses; 0 is always safe.
pub fn fewest(coset: &Coset, lower_bound: u64, budget: &Budget) -> Found {
    fewest_among(coset, lower_bound, budget)
}

/// [`fewest`], for plans in any representation.
pub(crate) fn fewest_among(plans: &impl Plans, lower_bound: u64, budget: &Budget) -> Found {
    let mut found = Found { plan: plans.plan(0), lower_bound, stop: None };
    budget.report_plan(found.plan.count_ones());
    budget.report_bound(lower_bound);
    if plans.nullity() > 0 {
        found.stop = search(plans, &mut found, budget).err();
    }
    if found.stop.is_none() {
        found.lower_bound = found.plan.count_ones();
    }
    found
}

fn search(plans: &impl Plans, found: &mut Found, budget: &Budget) -> Result<(), Stop> {
    // Beside its tables, a search holds a few more copies of the plan.
    crate::memory::ensure(plans.cells() / 2).map_err(|_| Stop::Memory)?;
    let exact = match plans.nullity() {
        ..=MAX_EXACT_NULLITY => Some(Exact::new(plans.spectrum(budget)?)),
        _ => None,
    };
    let effort = exact.as_ref().map_or(Duration::MAX, Exact::effort);
    let (mut is_doubtful, mut is_hopeless) = (false, false);
    if effort > QUICK {
        let time = budget.time_left().saturating_mul(budget.workers().threads() as u32);
        (is_doubtful, is_hopeless) = (effort > time / 8, effort / 2 > time);
        let brief = budget.share(4).at_most(effort / 32);
        match plans.written_out(if exact.is_some() { &brief } else { budget }) {
            Ok(coset) => {
                let whole = coset.nullity() == plans.nullity();
                if sparse::search(coset.clone(), whole, found, &brief) == Ok(true) {
                    return Ok(());
                }
                if let Some(size) = plans.size().filter(|_| is_doubtful) {
                    improve::by_symmetry(
                        &coset,
                        size,
                        found,
                        &budget.share(if is_hopeless { 2 } else { 16 }),
                    );
                }
                if exact.is_none() {
                    return Err(improve::by_rounds(&coset, found, budget));
                }
            }
            Err(stop) if exact.is_none() => return Err(stop),
            Err(_) => {}
        }
    }

    let exact = exact.ok_or(Stop::Memory)?;
    let incumbent = Incumbent::new(&exact.spectrum, budget);
    if is_doubtful {
        exact.skim(&incumbent, &budget.share(if is_hopeless { 1 } else { 16 }));
    }
    let ended = exact.prove(&incumbent, budget);
    found.offer(&plans.plan(incumbent.choice()), budget);
    found.raise_bound(incumbent.lower_bound(), budget);
    ended
}
