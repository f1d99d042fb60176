//! The plain search: one transform over every choice. It serves any kernel, in about 2^d steps.

use std::cmp::Reverse;

use itertools::Itertools;

use super::leader::Leader;
use super::transform::{MAX_RANK, Sink, Transform};
use super::{Spectrum, Watch};
use crate::{Stop, low_mask};

/// Offers `leader` the best of all choices.
pub(super) fn search(spectrum: &Spectrum, leader: &Leader, watch: &Watch) -> Result<(), Stop> {
    let rank = spectrum.nullity.min(MAX_RANK);
    let terms = spectrum.terms().map(|term| (term.signature as u64 & low_mask(rank), term.weight));
    let sink = || Highest { leader, best: (leader.score(), Reverse(u64::MAX)) };
    Transform::new(&terms.collect_vec(), rank).run(watch, sink)?;
    if rank < spectrum.nullity { Err(Stop::TimeLimit) } else { Ok(()) }
}

/// Keeps one job's highest value, with the least argument.
struct Highest<'a> {
    leader: &'a Leader<'a>,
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
            self.leader.offer(score, argument.into());
        }
        Ok(())
    }
}
