//! The search for the fewest presses among all the plans of a two-state puzzle.

mod leader;
mod plain;
mod spectrum;
mod transform;
mod watch;

pub use spectrum::Spectrum;
pub(crate) use spectrum::Tally;
pub use watch::{Search, Watch};

use crate::{Bits, Stop};
use leader::Leader;

/// A choice has at most this many bits.
pub(crate) const MAX_EXACT_NULLITY: usize = 128;

/// All the plans of a puzzle: a base plan plus any sum of `nullity` directions.
///
/// A *choice* picks direction `i` by its bit `i`. Up to [`MAX_EXACT_NULLITY`], the base and the
/// directions must be such that plans are in reading order when their choices are in rising order.
pub(crate) trait Plans {
    fn nullity(&self) -> usize;
    fn cells(&self) -> usize;
    /// The plan for a choice, in reading order.
    fn plan(&self, choice: u128) -> Bits;
    fn spectrum(&self, watch: &Watch) -> Result<Spectrum, Stop>;
}

/// What a search ended with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The best plan seen.
    pub plan: Bits,
    /// No plan has fewer presses.
    pub lower_bound: u64,
    /// Why the proof is unfinished, if it is.
    pub stop: Option<Stop>,
}

/// Finds the plan with the fewest presses, the least in reading order among ties.
pub(crate) fn fewest(plans: &impl Plans, lower_bound: u64, watch: &Watch) -> Found {
    let spectrum = match plans.nullity() {
        ..=MAX_EXACT_NULLITY => plans.spectrum(watch),
        _ => Err(Stop::Memory),
    };
    match spectrum {
        Err(stop) => Found { plan: plans.plan(0), lower_bound, stop: Some(stop) },
        Ok(spectrum) => {
            let leader = Leader::new(&spectrum, watch);
            let stop = plain::search(&spectrum, &leader, watch).err();
            let lower_bound = lower_bound.max(leader.lower_bound());
            Found { plan: plans.plan(leader.choice()), lower_bound, stop }
        }
    }
}
