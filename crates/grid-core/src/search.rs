//! The search for the fewest presses among all the plans of a puzzle.
//!
//! The sets of presses that change nothing form the [`Kernel`]. All plans of a position are one plan
//! plus any element of it, and [`fewest`] finds the shortest. If you have a wiring and no kernel,
//! start from the crate [`decoder`], which does the search.
//!
//! ```
//! use grid_core::SearchOptions;
//! use grid_core::search::{Generator, Kernel, Plans, Presses, Search, fewest};
//!
//! // Three buttons on two lights. Pressing all three changes nothing.
//! let reach = [vec![0], vec![1], vec![0, 1]];
//! let all_three = Generator::new(vec![(0, 1), (1, 1), (2, 1)], 2);
//! let kernel = Kernel::new(2, vec![all_three], &reach, None);
//!
//! let plans = Plans::new(Presses::Digits(vec![1, 1, 0])).plus(&kernel);
//! let options = SearchOptions::default();
//! let plan = fewest(vec![plans], &Search::start(&options).budget()).unwrap();
//! assert_eq!(plan.presses(), &Presses::Digits(vec![0, 0, 1]));
//! assert!(plan.is_optimal());
//! ```

#[doc(inline)]
pub use decoder::search::{Kernel, KernelGenerator as Generator, Plans};
#[doc(inline)]
pub use decoder::{Budget, Presses, Search, Ties};

use crate::Plan;

/// Finds the plan with the fewest presses among all `goals`, and the least in reading order among
/// ties. `None` if there is no goal.
pub fn fewest(goals: Vec<Plans>, budget: &Budget) -> Option<Plan<Presses>> {
    decoder::search::fewest(goals, budget).map(Plan::from)
}

/// Like [`fewest`], but also counts the plans of all `goals` that have the fewest presses, and lists
/// the first `listed` of them. That takes a second search, within the same budget.
///
/// There are ties exactly if the plan has no [`Plan::stop`]. No two goals may have a plan in common.
pub fn fewest_with_ties(
    goals: Vec<Plans>,
    listed: usize,
    budget: &Budget,
) -> Option<(Plan<Presses>, Option<Ties>)> {
    let (decoded, ties) = decoder::search::fewest_with_ties(goals, listed, budget)?;
    Some((decoded.into(), ties))
}
