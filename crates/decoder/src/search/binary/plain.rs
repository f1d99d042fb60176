//! The plain search: one transform over every choice. It works for any kernel, in about 2^d steps.
//!
//! This is the usual way to decode a first-order Reed–Muller code (MacWilliams and Sloane, *The
//! Theory of Error-Correcting Codes*, chapter 14), with each signature counted by its weight.

use std::cmp::Reverse;

use base::low_mask;
use itertools::Itertools;

use super::best_choice::BestChoice;
use super::spectrum::Spectrum;
use super::transform::{MAX_RANK, Transform, Visitor};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::Outcome;

/// Offers `incumbent` the best of all choices. It gives up if there are too many to number.
pub(super) fn search(
    spectrum: &Spectrum,
    incumbent: &BestChoice,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let rank = spectrum.nullity.min(MAX_RANK);
    let terms = spectrum.terms().map(|term| (term.signature as u64 & low_mask(rank), term.weight));
    let visitor = || Maximum { incumbent, best: (incumbent.score(), Reverse(u64::MAX)) };
    Transform::new(&terms.collect_vec(), rank).run(budget, visitor)?;
    // Above the largest rank, the transform has not covered every choice.
    Ok(if rank < spectrum.nullity { Outcome::GaveUp } else { Outcome::Proven })
}

/// Keeps one job's highest value, with the least argument. Ties that are collected go on at once.
struct Maximum<'a> {
    incumbent: &'a BestChoice<'a>,
    /// The argument is `u64::MAX` until a value reaches the incumbent's score.
    best: (i64, Reverse<u64>),
}

impl Visitor for Maximum<'_> {
    fn threshold(&self) -> i64 {
        self.best.0
    }

    fn visit(&mut self, argument: u64, value: i64) {
        if self.incumbent.collects_ties() {
            self.incumbent.offer(value, argument.into());
        } else {
            self.best = self.best.max((value, Reverse(argument)));
        }
    }

    fn finish(self) -> Result<(), Stop> {
        let (score, Reverse(argument)) = self.best;
        if argument != u64::MAX {
            self.incumbent.offer(score, argument.into());
        }
        Ok(())
    }
}
