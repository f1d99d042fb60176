//! The search for plans of few presses, however large the kernel is.
//!
//! It tries 1 press, then 2, and so on (iterative deepening; Korf, 1985). Two ideas share the work:
//!
//! - Some button that reaches a wrong light must be pressed. So the first presses come from
//!   [branching](branch) on the wrong light that has the fewest buttons.
//! - The last few presses come from a [table] of all that so few presses can do. That is meeting in
//!   the middle (Horowitz and Sahni, 1974).
//!
//! For each further press, either the table gains a layer or the branching gains a level, whichever
//! is cheaper.

mod all;
mod branch;
mod table;
#[cfg(test)]
mod tests;
mod wiring;

use super::budget::Budget;
use super::code::Coset;
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use crate::Stop;
use table::Table;
use wiring::Wiring;

/// The time to prepare one light of one button.
const SECONDS_PER_WIRE: f64 = 2e-8;
/// The time to add an entry to the table, which is mostly a cache miss.
const SECONDS_PER_ENTRY: f64 = 3e-8;
/// The time for one unit of the work that the branching counts.
const SECONDS_PER_WORK: f64 = 3e-9;
/// Bounds may cut almost all of a branching, so a guess at its seconds is never more than this. That is
/// enough for the other engines to get a first turn.
const MAX_GUESS: f64 = 0.02;
/// No proof that needs more steps than this is in reach.
const MAX_STEPS: u64 = 64;

/// The engines of this module that apply to `coset`.
pub(super) fn engines(coset: &Coset) -> Vec<Box<dyn Engine>> {
    vec![Box::new(FewPresses::new(coset.clone(), table::MAX_ENTRIES))]
}

struct FewPresses {
    coset: Coset,
    /// `None` before the first step.
    prepared: Option<(Wiring, Table)>,
    max_entries: usize,
    /// No plan has fewer presses than this.
    presses: u64,
    /// The time of the last branching, and the factor by which one more level multiplies it.
    last_seconds: f64,
    growth: f64,
}

impl FewPresses {
    fn new(coset: Coset, max_entries: usize) -> Self {
        Self { coset, prepared: None, max_entries, presses: 0, last_seconds: 0.0, growth: 2.0 }
    }

    /// Whether a layer of `entries` is cheaper than one more level after a branching of `seconds`.
    fn prefers_layer(&self, entries: f64, seconds: f64) -> bool {
        entries <= self.max_entries as f64 && entries * SECONDS_PER_ENTRY < seconds * self.growth
    }
}

impl Engine for FewPresses {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        let Some((wiring, table)) = &self.prepared else {
            // An upper bound on the wires would be far too high, and counting them is not quick.
            let code = &self.coset.code;
            let wires = code.len() * (code.reach[code.len() / 2].len() + 1);
            return Estimate::without_proof(wires as f64 * SECONDS_PER_WIRE);
        };
        let steps = (incumbent.limit() + 1).saturating_sub(self.presses).max(1);
        let mut entries = table.next_layer_bound() as f64;
        let mut layers = table.presses() as f64;
        let mut branching = self.last_seconds;
        let mut estimate = Estimate::of_proof(0.0);
        for step in 0..steps.min(MAX_STEPS) {
            if self.prefers_layer(entries, branching) {
                estimate.proof += entries * SECONDS_PER_ENTRY;
                layers += 1.0;
                entries *= (wiring.buttons.len() as f64 + layers) / (layers + 1.0);
            } else {
                branching *= self.growth;
            }
            estimate.proof += branching;
            if step == 0 {
                estimate.step = estimate.proof;
            }
        }
        if self.last_seconds == 0.0 {
            // No branching has been timed yet, and the first may already be deep.
            let choices = wiring.reached_by.iter().map(Vec::len).max().unwrap_or(1) as f64;
            let nodes = choices.powf(self.presses.saturating_sub(1) as f64);
            estimate.proof += (nodes * SECONDS_PER_ENTRY).min(MAX_GUESS);
        }
        if steps > MAX_STEPS { Estimate::without_proof(estimate.step) } else { estimate }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some((_, table)) = &self.prepared else {
            let wiring = Wiring::new(&self.coset, budget)?;
            self.presses = branch::lower_bound(&wiring);
            incumbent.raise_bound(self.presses);
            self.prepared = Some((wiring, Table::new()));
            return Ok(Outcome::Unfinished);
        };
        if self.presses > incumbent.limit() {
            return Ok(Outcome::Proven);
        }
        let wants_layer = self.prefers_layer(table.next_layer_bound() as f64, self.last_seconds);
        let (wiring, table) = self.prepared.as_mut().expect("it was prepared above");
        let mut has_new_layer = false;
        if wants_layer && table.presses() < self.presses {
            match table.add_layer(wiring, budget) {
                Ok(()) => has_new_layer = true,
                Err(Stop::Memory) => self.max_entries = 0,
                Err(stop) => return Err(stop),
            }
        }

        let is_long = self.last_seconds * self.growth > branch::SECONDS_FOR_THREADS;
        if let Some(collector) = incumbent.collector()
            && self.presses == incumbent.cost()
        {
            let code = &self.coset.code;
            let listed = collector.listed;
            collector.settle(all::ties(
                code,
                wiring,
                table,
                self.presses,
                is_long,
                listed,
                budget,
            )?);
            return Ok(Outcome::Proven);
        }
        let searched = branch::search(wiring, table, self.presses, is_long, incumbent, budget)?;
        if searched.has_plan {
            return Ok(Outcome::Proven);
        }
        let seconds = searched.work as f64 * SECONDS_PER_WORK;
        if !has_new_layer && self.last_seconds > 0.0 {
            self.growth =
                (seconds / self.last_seconds).clamp(2.0, wiring.buttons.len().max(2) as f64);
        }
        self.last_seconds = seconds;
        self.presses += 1;
        incumbent.raise_bound(self.presses);
        Ok(Outcome::Unfinished)
    }
}
