//! Choosing which engine takes the next step on one coset.
//!
//! The *favourite* is the engine that expects the cheapest proof. Before it runs, the others may use
//! a small share of that time, the least used first. That is often enough for one of them to finish
//! its preparation and turn out cheaper, or to find a plan that makes a proof cheap. If no proof is
//! in reach, all engines take turns until the time is up.
//!
//! Measured times steer these choices, so the order of the steps varies from run to run. The proven
//! plan does not.

use std::time::Duration;

use super::budget::Budget;
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use crate::Stop;

/// The share of the favourite's time that all the other engines may use together. It is also the
/// most that they can slow a proof down.
const EXPLORING_SHARE: f64 = 1.0 / 16.0;

/// A proof is out of reach if its estimate is more than this many times the time that is left.
const HOPELESS_FACTOR: f64 = 2.0;

/// A step is cut off at this many times its estimate, if another engine is waiting.
const PATIENCE: f64 = 4.0;

/// No step is cut off before this many seconds. A shorter delay may be the operating system's.
const LEAST_PATIENCE: f64 = 0.004;

/// For a proof of fewer seconds than this, it is not worth starting threads to count them.
const BRIEF: f64 = 0.01;

struct Entry<'a> {
    engine: Box<dyn Engine + 'a>,
    /// The seconds that its steps have taken.
    spent: f64,
    /// Its next step takes at least this long, as it has been cut off before.
    least_step: f64,
}

impl Entry<'_> {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        let Estimate { step, proof } = self.engine.estimate(incumbent);
        Estimate { step: step.max(self.least_step), proof: proof.max(self.least_step) }
    }
}

/// The step to take next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    engine: usize,
    /// Its expected time in seconds.
    pub(super) seconds: f64,
    /// The time after which it is cut off.
    patience: f64,
}

/// The engines that work on one coset.
pub(super) struct Scheduler<'a> {
    entries: Vec<Entry<'a>>,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(engines: Vec<Box<dyn Engine + 'a>>) -> Self {
        let entry = |engine| Entry { engine, spent: 0.0, least_step: 0.0 };
        Self { entries: engines.into_iter().map(entry).collect() }
    }

    /// The next step. `None` if every engine has given up.
    pub(super) fn choose(&self, incumbent: &Incumbent, budget: &Budget) -> Option<Choice> {
        let estimates: Vec<_> =
            self.entries.iter().map(|entry| entry.estimate(incumbent)).collect();
        let least = |key: &dyn Fn(usize) -> f64, skipped: Option<usize>| {
            let engines = (0..estimates.len()).filter(|&engine| Some(engine) != skipped);
            engines.min_by(|&a, &b| key(a).total_cmp(&key(b)))
        };
        let proof = |engine: usize| estimates[engine].proof;
        let time_after_step = |engine: usize| self.entries[engine].spent + estimates[engine].step;
        let choice = |engine: usize, least_patience: f64| {
            let seconds = estimates[engine].step;
            let patience = (PATIENCE * seconds).max(least_patience).max(LEAST_PATIENCE);
            Some(Choice { engine, seconds, patience })
        };

        let favourite = least(&proof, None)?;
        let Some(other) = least(&time_after_step, Some(favourite)) else {
            return choice(favourite, f64::INFINITY);
        };
        let mut time_left = budget.time_left().as_secs_f64();
        if proof(favourite) > BRIEF.max(HOPELESS_FACTOR * time_left) {
            time_left *= budget.workers().threads() as f64;
        }
        let is_in_reach = |engine| proof(engine) <= BRIEF.max(HOPELESS_FACTOR * time_left);
        if !is_in_reach(favourite) {
            return choice(least(&time_after_step, None)?, 0.0);
        }

        let total = self.entries.iter().map(|entry| entry.spent).sum::<f64>();
        let spent_on_favourite = self.entries[favourite].spent;
        let allowance = EXPLORING_SHARE * (spent_on_favourite + proof(favourite).min(time_left));
        if total - spent_on_favourite + estimates[other].step <= allowance {
            return choice(other, 0.0);
        }
        // An estimate may be far too low, so the favourite must not keep another proof waiting.
        let second = least(&proof, Some(favourite))?;
        choice(
            favourite,
            if is_in_reach(second) { PATIENCE * proof(second) } else { f64::INFINITY },
        )
    }

    /// Drops the engine of `choice`.
    pub(super) fn remove(&mut self, choice: Choice) {
        self.entries.remove(choice.engine);
    }

    /// Takes a step, and says whether the incumbent is now proven.
    ///
    /// # Errors
    /// If the whole search must end.
    pub(super) fn take(
        &mut self,
        choice: Choice,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let entry = &mut self.entries[choice.engine];
        let patience = Duration::try_from_secs_f64(choice.patience).unwrap_or(Duration::MAX);
        let started = budget.elapsed();
        let outcome = entry.engine.step(incumbent, &budget.at_most(patience));
        let seconds = budget.elapsed().saturating_sub(started).as_secs_f64();
        entry.spent += seconds;
        match outcome {
            Ok(Outcome::Proven) => return Ok(true),
            Ok(Outcome::Unfinished) => entry.least_step = 0.0,
            Ok(Outcome::GaveUp) | Err(Stop::Memory) => self.remove(choice),
            Err(Stop::TimeLimit) => entry.least_step = seconds,
            Err(stop) => return Err(stop),
        }
        Ok(false)
    }
}
