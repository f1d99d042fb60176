//! The search for the fewest presses among all the plans of a puzzle.
//!
//! The sets of presses that change nothing form the [`Kernel`]. All plans of a position are one plan
//! plus any element of it. [`fewest`] finds the plan of least weight. In coding theory this is called
//! minimum-distance decoding. It is NP-hard in general, so there are several *engines*, and a
//! scheduler runs whichever expects to finish first.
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
//!
//! With K states and K^d plans:
//!
//! | Engines | Prove | Cost |
//! |---|---|---|
//! | the transforms, in `binary` and `modular` | any position | K^d |
//! | the class searches, there too | any position, if the classes split the kernel | far below K^d |
//! | `trellis` | any position | K^w, for the width w of a good order |
//! | `few_presses`, and the information sets | positions near the goal | exponential in the presses |
//! | the heuristics | nothing | the time that is left |
//!
//! A proven plan is the least in a fixed order, so it can't depend on which engine found it.
//! [`fewest_with_ties`] also counts the plans that are as short, and lists the first of them.

pub(crate) mod binary;
mod budget;
mod code;
mod collector;
mod counting;
mod engine;
mod few_presses;
mod goals;
mod incumbent;
mod kernel;
mod modular;
mod plans;
mod presses;
mod scheduler;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod ties;
mod trellis;

pub use budget::{Budget, Search};
pub use code::Generator;
pub use goals::{fewest, fewest_with_ties};
pub use kernel::Kernel;
pub use plans::Plans;
pub use presses::Presses;
pub use ties::Ties;
