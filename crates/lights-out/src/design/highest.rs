//! A brief search for the highest par, to tell someone who has asked for more.

use std::fmt;
use std::time::Duration;

use grid_core::search::{Budget, Search};
use grid_core::{SearchOptions, Stop};

use super::space::Space;
use crate::machine::Machine;
use crate::ordered::Layers;

/// The search takes at most this long, and at most this fraction of the time limit.
const MAX_TIME: Duration = Duration::from_secs(1);
const FRACTION: u32 = 10;

/// The highest par that some position is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Highest {
    pub(super) par: u64,
    /// Whether no position has a higher one.
    is_proven: bool,
}

impl Highest {
    /// `reached` is a par that is known to exist. Counters have no highest par.
    pub(super) fn find(space: &Space, reached: u64, options: &SearchOptions) -> Option<Self> {
        if space.puzzle.rules.counters {
            return None;
        }
        let time = MAX_TIME.min(Search::new(options).budget().time_left() / FRACTION);
        let options = options.clone().time_limit(time).on_progress(|_| {});
        let mut par = reached;
        let is_proven = if space.has_algebra() {
            let analysis = space.puzzle.analyze(&options).ok()?;
            par = par.max(analysis.hardest_par());
            par == analysis.upper_bound()
        } else {
            by_layers(&space.machine, &mut par, &Search::start(&options).budget()).is_ok()
        };
        Some(Self { par, is_proven })
    }
}

/// Raises `highest` to each par that has a position. The pars of a plan's positions are at most one
/// press apart, so a longer gap is the end.
fn by_layers(machine: &Machine, highest: &mut u64, budget: &Budget) -> Result<(), Stop> {
    let longest_gap = machine.buttons.iter().map(|button| button.cost).max().unwrap_or(0);
    let mut layers = Layers::new(machine, u64::MAX, budget)?;
    let mut par = *highest + 1;
    while par <= *highest + u64::from(longest_gap) {
        budget.check()?;
        let entries = layers.finish(par, u64::MAX, budget)?.ok_or(Stop::Memory)?;
        if (0..entries).any(|index| layers.position(par, index).is_some()) {
            *highest = par;
        }
        par += 1;
    }
    Ok(())
}

impl fmt::Display for Highest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = if self.is_proven { "" } else { " found" };
        write!(f, "the highest par{found} is {}", self.par)
    }
}
