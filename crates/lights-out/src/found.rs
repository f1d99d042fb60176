//! What a search on a [`Machine`](crate::machine::Machine) comes back with.

use grid_core::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    /// Runs of presses, in order: a button of the machine, and how often. Negative is backwards.
    /// There is no `stop` exactly if the plan is proven to be the first of the cheapest.
    Plan { steps: Vec<(usize, i64)>, lower_bound: u64, stop: Option<Stop> },
    /// No plan exists. So many positions were searched, which is all that can be reached. For
    /// counters, it is the number of cases.
    Exhausted(u64),
    /// The budget ran out before any plan was found.
    Stopped { lower_bound: u64, stop: Stop },
}
