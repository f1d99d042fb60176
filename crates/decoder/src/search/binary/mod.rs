//! The engines for two states, where a plan is a string of bits and the kernel a vector space over
//! GF(2) of dimension d, the *nullity*. All of them take a weight for each button.
//!
//! | Engine | Proves | Cost |
//! |---|---|---|
//! | `exact`, by `plain` | any position | 2^d |
//! | `exact`, by `classes` | any position, if the parity classes split the kernel | 2^(d/2) |
//! | `information_sets` | positions near the goal | polynomial in d |
//! | `improve` | nothing | the time that is left |

mod best_choice;
mod classes;
mod coset;
mod exact;
mod improve;
mod information_sets;
mod lazy;
mod plain;
#[cfg(test)]
mod rectangle;
mod spectrum;
mod symmetry;
#[cfg(test)]
mod tests;
mod transform;

use std::rc::Rc;

pub use coset::{BitCoset, BitPlans, MAX_EXACT_NULLITY, search_bytes};
pub(super) use lazy::LazyCoset;
pub use spectrum::{Spectrum, SpectrumBuilder, signature};
pub use symmetry::{CLASSES, Permutation};

use super::engine::Engine;

/// The engines that apply to `plans`.
pub(super) fn engines<'a>(plans: Rc<dyn BitPlans + 'a>) -> Vec<Box<dyn Engine + 'a>> {
    let mut engines: Vec<Box<dyn Engine + 'a>> = Vec::new();
    if plans.nullity() <= MAX_EXACT_NULLITY {
        engines.push(Box::new(exact::ExactEngine::new(plans.clone())));
    }
    engines.push(Box::new(information_sets::InformationSets::new(plans.clone())));
    engines.push(Box::new(improve::Improver::new(plans)));
    engines
}
