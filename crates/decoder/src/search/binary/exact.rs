//! The engine that counts the presses of every plan, by the plain transform or the class search.

use std::rc::Rc;

use base::memory;

use super::best_choice::BestChoice;
use super::classes::{self, Split};
use super::coset::{BitPlans, search_bytes};
use super::plain;
use super::spectrum::Spectrum;
use super::symmetry::Symmetry;
use super::transform::MAX_RANK;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::listing::check_list_memory;
use crate::search::memory::Reservation;
use crate::search::presses::Presses;
use crate::search::ties::Ties;

/// Below this nullity, the plain transform ends sooner than the class search can be set up.
const CLASSES_FROM: usize = 22;

/// Up to this nullity, the plain transform takes over when the lists don't fit.
const PLAIN_UP_TO: usize = 44;

/// An optimistic figure for the values that one thread transforms in a second.
const VALUES_PER_SECOND: f64 = 1e10;

/// The time to add one cell to a spectrum.
const SECONDS_PER_CELL: f64 = 2e-8;

/// A proof is doubtful if it is estimated at more than one in this many parts of the time left. The
/// estimate is optimistic, so the margin is wide.
const DOUBTFUL_PARTS: u32 = 8;

/// Before a doubtful proof, a warm start gets one in this many parts of the time left.
const WARM_START_PARTS: u32 = 16;

/// A step whose time is this many times too short for the proof makes a warm start instead.
const HOPELESS_FACTOR: f64 = 4.0;

/// The seconds of the first such warm start.
const FIRST_WARM_START: f64 = 0.05;

/// The time of the plain transform for this nullity and this many cells.
pub(super) fn seconds(nullity: usize, cells: usize) -> f64 {
    (nullity as f64).exp2() / VALUES_PER_SECOND + cells as f64 * SECONDS_PER_CELL
}

pub(super) struct ExactEngine<'a> {
    plans: Rc<dyn BitPlans + 'a>,
    /// `None` before the first step.
    exact: Option<Exact>,
    /// The time for the next warm start, while the proof is out of reach. It doubles with each one.
    warm_start: Option<f64>,
    memory: Reservation,
}

impl<'a> ExactEngine<'a> {
    pub(super) fn new(plans: Rc<dyn BitPlans + 'a>) -> Self {
        Self { plans, exact: None, warm_start: None, memory: Reservation::default() }
    }
}

impl Engine for ExactEngine<'_> {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        let cells = self.plans.cells();
        match &self.exact {
            // The ranks of the classes are not known yet. Expect four of half the nullity: with a
            // higher estimate, other engines would get a share of time that is never needed.
            None => {
                let nullity = self.plans.nullity();
                let bits = if nullity >= CLASSES_FROM { nullity / 2 + 2 } else { nullity };
                Estimate { step: seconds(0, cells), proof: seconds(bits, cells) }
            }
            Some(exact) => {
                let proof = exact.seconds();
                Estimate { step: self.warm_start.unwrap_or(proof).min(proof), proof }
            }
        }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(exact) = &self.exact else {
            // Beside its tables, a search holds a few more copies of the plan.
            memory::ensure(search_bytes(1, self.plans.cells())).map_err(|_| Stop::Memory)?;
            let mut spectrum = self.plans.spectrum(budget)?;
            if spectrum.wants_symmetries() {
                let plan = |choice| self.plans.plan(choice);
                spectrum.symmetries =
                    Symmetry::on_choices(self.plans.symmetries(), spectrum.nullity, plan);
            }
            // The classes of a split have the terms once more, in half the space.
            self.memory = budget.hold(spectrum.bytes() / 2 * 3);
            let exact = self.exact.insert(Exact::new(spectrum));
            incumbent.raise_bound(BestChoice::new(&exact.spectrum, budget).lower_bound());
            if exact.split.is_some() && incumbent.collector().is_none() {
                self.warm_start = Some(FIRST_WARM_START);
            }
            return Ok(Outcome::Unfinished);
        };
        let best = BestChoice::new(&exact.spectrum, budget);
        if let Some(collector) = incumbent.collector() {
            let best = best.collecting(incumbent.cost(), collector);
            if exact.prove(&best, budget)? == Outcome::GaveUp {
                return Ok(Outcome::GaveUp);
            }
            let choices = best.into_ties().ok_or(Stop::Memory)?;
            let count = choices.len().into();
            check_list_memory(&count, collector.listed, self.plans.cells().div_ceil(8), budget)?;
            let listed = choices.into_iter().take(collector.listed);
            let first = listed.map(|choice| Presses::Bits(self.plans.plan(choice))).collect();
            collector.settle(Ties { count, first });
            return Ok(Outcome::Proven);
        }
        let time_left = budget.time_left().as_secs_f64();
        let mut outcome = Ok(Outcome::Unfinished);
        if let Some(seconds) = &mut self.warm_start
            && exact.seconds() > HOPELESS_FACTOR * time_left
        {
            exact.warm_start(&best, budget);
            *seconds *= 2.0;
        } else {
            if exact.seconds() > time_left / f64::from(DOUBTFUL_PARTS) {
                exact.warm_start(&best, &budget.share(WARM_START_PARTS));
            }
            outcome = exact.prove(&best, budget);
        }
        incumbent.offer(Presses::Bits(self.plans.plan(best.choice())));
        incumbent.raise_bound(best.lower_bound());
        outcome
    }
}

/// The exact search that is cheaper for these ranks.
pub(super) struct Exact {
    pub(super) spectrum: Spectrum,
    split: Option<Split>,
}

impl Exact {
    pub(super) fn new(spectrum: Spectrum) -> Self {
        // The class search makes eight transforms, which cost 2^(rank + 3).
        if spectrum.nullity >= CLASSES_FROM
            && let Some(split) = Split::new(&spectrum)
            && split.rank() + 3 < spectrum.nullity
        {
            return Self { spectrum, split: Some(split) };
        }
        Self { spectrum, split: None }
    }

    /// About the least time that one thread could take.
    fn seconds(&self) -> f64 {
        let plain = (self.spectrum.nullity as f64).exp2();
        self.split.as_ref().map_or(plain, Split::values) / VALUES_PER_SECOND
    }

    /// Searches until the incumbent is proven the best.
    pub(super) fn prove(&self, incumbent: &BestChoice, budget: &Budget) -> Result<Outcome, Stop> {
        if let Some(split) = &self.split
            && split.rank() <= MAX_RANK
        {
            match classes::search(split, split.capacity(), incumbent, budget) {
                Err(Stop::Memory) if self.spectrum.nullity <= PLAIN_UP_TO => {}
                status => return status.map(|()| Outcome::Proven),
            }
        }
        plain::search(&self.spectrum, incumbent, budget)
    }

    /// Looks for a good incumbent within `budget`, if the classes split the kernel.
    pub(super) fn warm_start(&self, incumbent: &BestChoice, budget: &Budget) {
        if let Some(split) = &self.split {
            // Running out of budget is the usual end, and the proof that follows checks its own.
            let _ = classes::warm_start(split, incumbent, budget);
        }
    }
}
