//! The plain search: one transform over every choice. It serves any kernel, in about 2^d steps.

use std::cmp::Reverse;

use itertools::Itertools;

use super::incumbent::Incumbent;
use super::transform::{MAX_RANK, Sink, Transform};
use super::{Budget, Spectrum};
use crate::{Stop, low_mask};

/// Offers `incumbent` the best of all choices.
pub(super) fn search(
    spectrum: &Spectrum,
    incumbent: &Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    let rank = spectrum.nullity.min(MAX_RANK);
    let terms = spectrum.terms().map(|term| (term.signature as u64 & low_mask(rank), term.weight));
    let sink = || Highest { incumbent, best: (incumbent.score(), Reverse(u64::MAX)) };
    Transform::new(&terms.collect_vec(), rank).run(budget, sink)?;
    if rank < spectrum.nullity { Err(Stop::TimeLimit) } else { Ok(()) }
}

/// Keeps one job's highest value, with the least argument.
struct Highest<'a> {
    incumbent: &'a Incumbent<'a>,
    best: (i64, Reverse<u64>),
}

impl Sink for Highest<'_> {
    fn floor(&self) -> i64 {
        self.best.0
    }

    fn take(&mut self, argument: u64, value: i64) {
        self.best = self.best.max((value, Reverse(argument)));
    }

    fn finish(self) -> Result<(), Stop> {
        let (score, Reverse(argument)) = self.best;
        if argument != u64::MAX {
            self.incumbent.offer(score, argument.into());
        }
        Ok(())
    }
}
