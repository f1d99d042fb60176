//! The search for the fewest presses among all the plans of a two-state puzzle.
//!
//! The sets of presses that change nothing form a vector space over GF(2), the *kernel*. Its
//! dimension d is the *nullity*. All plans of a position form a [`Coset`]: one plan, plus any
//! vector of the kernel. [`fewest`] finds the plan of least weight, within a [`Budget`]. In coding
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
mod found;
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
pub(crate) use coset::{MAX_EXACT_NULLITY, Plans, search_bytes};
pub use found::Found;
pub use spectrum::class_of;
pub(crate) use spectrum::{Spectrum, SpectrumBuilder, signature};

use crate::Stop;
use exact::Exact;
use incumbent::Incumbent;

/// An exact search that is shorter than this starts at once.
const QUICK: Duration = Duration::from_millis(50);

/// A proof is doubtful if its estimate is more than one in this many parts of the time left. The
/// estimate is optimistic, so the margin is wide.
const DOUBTFUL_PARTS: u32 = 8;

/// A proof is hopeless if its estimate is more than this many times the time left.
const HOPELESS_FACTOR: u32 = 2;

/// The sparse search succeeds early or not at all. It gets one in this many parts of the time left,
/// and at most one in [`SPARSE_PARTS_OF_PROOF`] of the estimate for the proof that it could save.
const SPARSE_PARTS: u32 = 4;
const SPARSE_PARTS_OF_PROOF: u32 = 32;

/// Before a doubtful proof, each heuristic gets one in this many parts of the time left, which
/// delays the proof very little. Before a hopeless one, the heuristics get all the time.
const HEURISTIC_PARTS: u32 = 16;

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
    crate::memory::ensure(search_bytes(1, plans.cells())).map_err(|_| Stop::Memory)?;
    let mut exact = None;
    if plans.nullity() <= MAX_EXACT_NULLITY {
        exact = Some(Exact::new(plans.spectrum(budget)?));
    }
    let effort = exact.as_ref().map_or(Duration::MAX, Exact::effort);
    let mut is_doubtful = false;
    let mut is_hopeless = false;
    if effort > QUICK {
        let time = budget.time_left().saturating_mul(budget.workers().threads() as u32);
        is_doubtful = effort > time / DOUBTFUL_PARTS;
        is_hopeless = effort / HOPELESS_FACTOR > time;
        let brief = budget.share(SPARSE_PARTS).at_most(effort / SPARSE_PARTS_OF_PROOF);
        match plans.to_coset(if exact.is_some() { &brief } else { budget }) {
            Ok(coset) => {
                let is_whole = coset.nullity() == plans.nullity();
                if sparse::search(coset.clone(), is_whole, found, &brief) == Ok(true) {
                    return Ok(());
                }
                if is_doubtful && let Some(size) = plans.size() {
                    let budget = budget.share(if is_hopeless { 2 } else { HEURISTIC_PARTS });
                    improve::by_symmetry(&coset, size, fewest, found, &budget);
                }
                if exact.is_none() {
                    return Err(improve::by_rounds(&coset, fewest, found, budget));
                }
            }
            Err(stop) if exact.is_none() => return Err(stop),
            Err(_) => {}
        }
    }

    let exact = exact.ok_or(Stop::Memory)?;
    let incumbent = Incumbent::new(&exact.spectrum, budget);
    if is_doubtful {
        exact.warm_start(&incumbent, &budget.share(if is_hopeless { 1 } else { HEURISTIC_PARTS }));
    }
    let status = exact.prove(&incumbent, budget);
    found.offer(&plans.plan(incumbent.choice()), budget);
    found.raise_bound(incumbent.lower_bound(), budget);
    status
}
