//! The answer of a search.

use crate::{Presses, Stop};

/// The cheapest plan that a search found, and how much it proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// How often each column is taken. That is less than its [order](crate::Matrix::order).
    pub presses: Presses,
    /// What the presses cost. By default that is their number.
    pub cost: u64,
    /// No plan costs less. It equals the cost if the plan is proven.
    pub lower_bound: u64,
    /// Why the proof is unfinished. `None` if the plan is the least of the cheapest in reading order.
    pub stop: Option<Stop>,
}

impl Decoded {
    pub(crate) fn new(presses: Presses, cost: u64, lower_bound: u64, stop: Option<Stop>) -> Self {
        // A plan with no press needs no proof.
        let stop = stop.filter(|_| cost > 0);
        let lower_bound = if stop.is_some() { lower_bound.min(cost) } else { cost };
        Self { presses, cost, lower_bound, stop }
    }
}
