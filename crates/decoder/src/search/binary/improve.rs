//! Making a plan good when the fewest presses can't be proven in time.

use std::rc::Rc;

use base::random::Random;
use itertools::Itertools;

use super::coset::{BitCoset, BitPlans, MAX_EXACT_NULLITY, seconds_to_write};
use super::exact::{self, ExactEngine};
use super::symmetry::Permutation;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::memory::Reservation;
use crate::search::presses::Presses;

/// The directions in the first round, and in the largest, which is about a tenth of a second of work.
const FIRST_ROUND: usize = 20;
const LARGEST_ROUND: usize = 28;

/// The time for a first search of a set of symmetric plans. It doubles with each try.
const FIRST_SECONDS: f64 = 0.01;

/// Searches smaller sets of plans exactly: the symmetric ones, and those near the incumbent.
pub(super) struct Improver<'a> {
    plans: Rc<dyn BitPlans + 'a>,
    coset: Option<BitCoset>,
    /// The sets of symmetric plans that have not been searched to their end, the smallest last.
    symmetric: Vec<BitCoset>,
    seconds: f64,
    round: usize,
    random: Random,
    memory: Reservation,
}

impl<'a> Improver<'a> {
    pub(super) fn new(plans: Rc<dyn BitPlans + 'a>) -> Self {
        let symmetric = Vec::new();
        let random = Random::new(0);
        Self {
            plans,
            coset: None,
            symmetric,
            seconds: FIRST_SECONDS,
            round: FIRST_ROUND,
            random,
            memory: Reservation::default(),
        }
    }
}

impl Engine for Improver<'_> {
    fn is_heuristic(&self) -> bool {
        true
    }

    fn estimate(&self, _: &Incumbent) -> Estimate {
        Estimate::without_proof(match self.coset {
            None => seconds_to_write(&*self.plans),
            Some(_) if self.symmetric.is_empty() => exact::seconds(self.round, self.plans.cells()),
            Some(_) => self.seconds,
        })
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(coset) = &self.coset else {
            let coset = self.plans.to_coset(budget)?;
            self.symmetric = symmetric_plans(&coset, self.plans.mirrors(), budget);
            budget.check()?;
            self.memory =
                budget.hold(self.symmetric.iter().chain([&coset]).map(BitCoset::bytes).sum());
            self.coset = Some(coset);
            return Ok(Outcome::Unfinished);
        };
        if let Some(symmetric) = self.symmetric.last() {
            self.seconds *= 2.0;
            if search_within(symmetric.clone(), incumbent, budget) != Err(Stop::TimeLimit) {
                self.symmetric.pop();
            }
            return Ok(Outcome::Unfinished);
        }
        // Large neighbourhood search (Shaw, 1998): the best plan within a few random directions.
        let mut directions = coset.directions.iter().collect_vec();
        self.random.shuffle(&mut directions);
        let chosen = directions.into_iter().take(self.round).cloned().collect();
        let near = coset.subset(incumbent.plan().into_bits(), chosen);
        search_within(near, incumbent, budget)?;
        if coset.nullity() <= self.round {
            return Ok(Outcome::GaveUp);
        }
        self.round = LARGEST_ROUND.min(self.round + 1);
        Ok(Outcome::Unfinished)
    }
}

/// Offers the best plan in `subset`. Its lower bounds say nothing about the other plans.
fn search_within(subset: BitCoset, incumbent: &Incumbent, budget: &Budget) -> Result<(), Stop> {
    let budget = budget.without_bounds();
    let in_subset = Incumbent::costing(Presses::Bits(subset.plan(0)), &subset.costs);
    let mut engine = ExactEngine::new(Rc::new(subset));
    let mut outcome = Ok(Outcome::Unfinished);
    while outcome == Ok(Outcome::Unfinished) {
        outcome = engine.step(&in_subset, &budget);
    }
    incumbent.offer(in_subset.into_plan());
    outcome.map(drop)
}

/// The plans that the first of `mirrors` keeps, those that the first two keep, and so on.
///
/// Where a symmetric position has such plans, their presses come in twos, fours or eights, so their
/// counts vary far more than those of other plans. The best plan need not be symmetric.
fn symmetric_plans(coset: &BitCoset, mirrors: Vec<Permutation>, budget: &Budget) -> Vec<BitCoset> {
    let mut chain: Vec<BitCoset> = Vec::new();
    for mirror in mirrors {
        let last = chain.last().unwrap_or(coset);
        chain.extend(last.symmetric_under(mirror, budget));
    }
    // A set that is too large for an exact search is cut down to its first directions.
    let cut = |BitCoset { base, mut directions, .. }| {
        directions.truncate(MAX_EXACT_NULLITY);
        coset.subset(base, directions)
    };
    chain.into_iter().map(cut).collect()
}
