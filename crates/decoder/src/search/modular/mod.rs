//! The engines for more than two states. K is the number of states, and d the nullity. All of
//! them take costs, which [`weights`] prepares for vector code.
//!
//! | Engine | Proves | Cost |
//! |---|---|---|
//! | [`Exhaustive`] | any position | K^d, at a nanosecond or less for each plan |
//! | [`Deepening`] by classes | any position, if K is prime and the classes split the kernel | about K^(2d/3) for three states |
//! | [`Deepening`] by information sets | positions near the goal | polynomial in d |
//! | [`Improve`] | nothing | as many short steps as it is given |

mod bound;
mod deepening;
mod exhaustive;
mod group;
mod improve;
mod sums;
#[cfg(test)]
mod tests;
mod transform;
mod trie;
mod vectors;
mod weights;

use super::code::Coset;
use super::engine::Engine;
use deepening::{Deepening, Split};
use exhaustive::Exhaustive;
use improve::Improve;

/// No other engine can prepare in less time than this, in seconds.
const INSTANT: f64 = 50e-6;

/// The engines of this module that apply to `coset`.
pub(super) fn engines(coset: &Coset) -> Vec<Box<dyn Engine>> {
    if coset.code.states() == 2 {
        return Vec::new();
    }
    let exhaustive = Exhaustive::new(coset);
    if exhaustive.seconds() < INSTANT {
        return vec![Box::new(exhaustive)];
    }
    let mut engines: Vec<Box<dyn Engine>> = vec![
        Box::new(exhaustive),
        Box::new(Improve::new(coset)),
        Box::new(Deepening::new(coset, Split::InformationSets)),
    ];
    if coset.code.places.is_some() && matches!(coset.code.states(), 3 | 5 | 7) {
        engines.push(Box::new(Deepening::new(coset, Split::Classes)));
    }
    engines
}
