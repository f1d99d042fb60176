//! The engine that covers every plan: one by one if they are few, and otherwise by a transform.

use std::cmp::Reverse;

use super::sums::{self, Sums};
use super::transform::Transform;
use super::vectors::{Direction, vector};
use super::weights::Weights;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::meter::Meter;

/// About the times of a transform, in seconds: to start, to sort one digit of a signature, and
/// for each plan. The last varies from 0.1 to 1 ns with the states and with what the bounds save.
const START_SECONDS: f64 = 20e-6;
const DIGIT_SECONDS: f64 = 5e-9;
const PLAN_SECONDS: f64 = 0.5e-9;

/// Enumeration builds a sum for every few plans, so it takes this many times as long as trying them.
const ENUMERATION_FACTOR: f64 = 2.0;

/// The plans must be numbered by a `u64`. So many would take centuries.
const MAX_PLANS: f64 = 1e19;

/// How the plans are covered.
#[derive(Clone, Copy, Debug)]
pub(super) enum Coverage {
    Enumeration,
    Transform,
}

impl Coverage {
    fn seconds(self, coset: &Coset) -> f64 {
        let code = &coset.code;
        match self {
            Self::Enumeration => ENUMERATION_FACTOR * sums::seconds(code.size(), code.len()),
            Self::Transform if !Transform::fits(&Weights::new(code)) => f64::INFINITY,
            Self::Transform => {
                let digits = code.len() as f64 * (code.generators.len() + 1) as f64;
                START_SECONDS + DIGIT_SECONDS * digits + PLAN_SECONDS * code.size()
            }
        }
    }
}

/// Proves any coset in one step.
pub(super) struct Exhaustive {
    coset: Coset,
    coverage: Coverage,
    seconds: f64,
    /// The transform's jobs that were finished before a stop.
    done: u64,
}

impl Exhaustive {
    /// The engine with the quicker method.
    pub(super) fn new(coset: &Coset) -> Self {
        let is_few = Coverage::Enumeration.seconds(coset) < Coverage::Transform.seconds(coset);
        Self::with_coverage(coset, if is_few { Coverage::Enumeration } else { Coverage::Transform })
    }

    pub(super) fn with_coverage(coset: &Coset, coverage: Coverage) -> Self {
        Self { coset: coset.clone(), coverage, seconds: coverage.seconds(coset), done: 0 }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }
}

impl Engine for Exhaustive {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        Estimate::of_proof(self.seconds)
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let code = &self.coset.code;
        if code.size() > MAX_PLANS {
            return Ok(Outcome::GaveUp);
        }
        let weights = Weights::new(code);
        let mut meter = Meter::new(budget);
        let base = vector(&self.coset.base);
        let mut directions = Direction::all(&code.generators, code.len(), &mut meter)?;
        match self.coverage {
            Coverage::Enumeration => {
                let mut sums = Sums::new(&weights, &base, 0);
                sums.add_free_stages(&directions, &mut meter)?;
                sums.run(code.size(), incumbent, budget)?;
            }
            Coverage::Transform => {
                // Directions with few choices split the trie's nodes as much as others, and cover
                // fewer plans, so they go last.
                directions.sort_by_cached_key(|direction| Reverse(direction.choices));
                let transform = Transform::new(&weights, &base, &directions, budget)?;
                transform.run(&mut self.done, incumbent, budget)?;
            }
        }
        Ok(Outcome::Proven)
    }
}
