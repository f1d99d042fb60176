//! The search for the fewest presses among all the plans of a puzzle.
//!
//! The sets of presses that change nothing form the [`Kernel`]. All plans of a position are one plan
//! plus any element of it. [`fewest`] finds the plan of least cost. In coding theory this is called
//! minimum-distance decoding. It is NP-hard in general, so there are several *engines*, and a
//! scheduler runs whichever expects to finish first.
//!
//! With K states and K^d plans:
//!
//! | Engines | Prove | Cost |
//! |---|---|---|
//! | the transforms, in `binary` and `modular` | any position | K^d |
//! | the class searches, there too | any position, if the classes split the kernel | far below K^d |
//! | `trellis` | any position | K^w, for the width w of a good order |
//! | `few_presses`, and the information sets | positions near the goal | exponential in the presses |
//! | `clusters`, with two states | positions of a sparse wiring whose presses lie in clusters | exponential in the width of the widest |
//! | `russian_dolls` | any position, if patterns along rows and columns span the kernel | below K^(d/2) |
//! | `branch_and_bound`, the only one if K is above 10 | any position | at most K^d, or the positions of the lights |
//! | the heuristics | nothing | the time that is left |
//!
//! Every engine adds costs button by button, so they all take one table of costs, from `costs`.
//! A proven plan is the least in a fixed order, so it can't depend on which engine found it.
//! [`fewest_with_ties`] also counts the plans that are as short, and lists the first of them.

mod binary;
mod branch_and_bound;
mod budget;
pub(crate) mod clusters;
mod code;
mod collector;
mod costs;
mod counting;
mod engine;
mod few_presses;
mod goals;
mod incumbent;
mod kernel;
mod listing;
mod memory;
mod meter;
mod modular;
mod plans;
mod presses;
mod russian_dolls;
mod scheduler;
mod tasks;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod ties;
mod trellis;

/// For a caller whose kernel over GF(2) is too large to write out: see [`Plans::of_bits`].
pub mod bit_plans {
    pub use super::binary::{
        BitCoset, BitPlans, CLASSES, MAX_EXACT_NULLITY, Permutation, Spectrum, SpectrumBuilder,
        search_bytes, signature,
    };
    pub use crate::algebra::basis::Basis;
}

pub use budget::{Budget, Search};
pub use code::KernelGenerator;
pub(crate) use costs::Costs;
pub use goals::{fewest, fewest_with_ties};
pub use kernel::Kernel;
pub use plans::Plans;
pub use presses::Presses;
pub use ties::Ties;
