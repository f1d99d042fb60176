//! The search for plans of few presses, however large the kernel is.
//!
//! It tries the cost 1, then 2, and so on (iterative deepening; Korf, 1985). Two ideas share the work:
//!
//! - Some button that reaches a wrong light must be pressed. So the first presses come from
//!   [branching](branch) on the wrong light that has the fewest buttons.
//! - The last few presses come from a [table] of all that so few presses can do. That is meeting in
//!   the middle (Horowitz and Sahni, 1974).
//!
//! For each further step, either the table gains a layer or the branching gains a level, whichever
//! is cheaper. If presses cost much, a step raises the cost by a part of a typical press, and the
//! steps shrink once they meet a plan.

mod all;
mod branch;
mod node;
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
    /// No plan costs less than this.
    bound: u64,
    /// The cost of a typical press, and the cost that one step adds.
    typical: u64,
    rise: u64,
    /// The time of the last branching, and the factor by which one more step multiplies it.
    last_seconds: f64,
    growth: f64,
}

impl FewPresses {
    fn new(coset: Coset, max_entries: usize) -> Self {
        let typical = coset.code.costs.typical();
        let rise = typical.div_ceil(2);
        Self {
            coset,
            prepared: None,
            max_entries,
            bound: 0,
            typical,
            rise,
            last_seconds: 0.0,
            growth: 2.0,
        }
    }

    /// Whether layers of `entries` are cheaper than one more level after a branching of `seconds`.
    fn prefers_layers(&self, entries: f64, seconds: f64) -> bool {
        entries <= self.max_entries as f64 && entries * SECONDS_PER_ENTRY < seconds * self.growth
    }

    /// The typical presses that one step adds.
    fn presses_per_step(&self) -> f64 {
        self.rise as f64 / self.typical as f64
    }

    /// Adds one step's layers to the table, if that pays. Says whether it did.
    fn grow_table(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let Some((wiring, mut table)) = self.prepared.take() else { return Ok(false) };
        let before = table.cost();
        let mut ended = Ok(());
        while ended.is_ok()
            && table.cost() < self.bound.min(before + self.rise)
            && self.prefers_layers(self.next_entries(&table), self.last_seconds)
        {
            ended = table.add_layer(&wiring, budget);
        }
        let has_grown = table.cost() > before;
        self.prepared = Some((wiring, table));
        match ended {
            Err(Stop::Memory) => self.max_entries = 0,
            ended => ended?,
        }
        Ok(has_grown)
    }

    /// About the entries that one step would add to `table`.
    fn next_entries(&self, table: &Table) -> f64 {
        table.next_layer_bound() as f64 * self.rise as f64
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
        let steps = (incumbent.limit() + 1).saturating_sub(self.bound).div_ceil(self.rise).max(1);
        let mut entries = self.next_entries(table);
        let mut presses = table.cost() as f64 / self.typical as f64;
        let mut branching = self.last_seconds;
        let mut estimate = Estimate::of_proof(0.0);
        for step in 0..steps.min(MAX_STEPS) {
            if self.prefers_layers(entries, branching) {
                estimate.proof += entries * SECONDS_PER_ENTRY;
                presses += self.presses_per_step();
                let per_press = (wiring.buttons.len() as f64 + presses) / (presses + 1.0);
                entries *= per_press.powf(self.presses_per_step());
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
            let nodes = choices.powf((self.bound / self.typical).saturating_sub(1) as f64);
            estimate.proof += (nodes * SECONDS_PER_ENTRY).min(MAX_GUESS);
        }
        if steps > MAX_STEPS { Estimate::without_proof(estimate.step) } else { estimate }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        if self.prepared.is_none() {
            let wiring = Wiring::new(&self.coset, budget)?;
            self.bound = branch::lower_bound(&wiring);
            incumbent.raise_bound(self.bound);
            self.prepared = Some((wiring, Table::new()));
            return Ok(Outcome::Unfinished);
        }
        let limit = incumbent.limit();
        if self.bound > limit {
            return Ok(Outcome::Proven);
        }
        let has_grown = self.grow_table(budget)?;
        let (wiring, table) = self.prepared.as_ref().expect("it was prepared above");
        let is_long = self.last_seconds * self.growth > branch::SECONDS_FOR_THREADS;
        let ties = |listed| {
            all::ties(&self.coset.code, wiring, table, self.bound, is_long, listed, budget)
        };
        if let Some(collector) = incumbent.collector()
            && self.bound == incumbent.cost()
        {
            collector.settle(ties(collector.listed)?);
            return Ok(Outcome::Proven);
        }

        let cost = (self.bound + self.rise).min(limit).saturating_sub(1).max(self.bound);
        let wants_least = cost == self.bound && !wiring.is_two_way();
        let searched =
            branch::search(wiring, table, cost, wants_least, is_long, incumbent, budget)?;
        if searched.has_plan && cost > self.bound {
            self.rise = self.rise.div_ceil(2);
            return Ok(Outcome::Unfinished);
        }
        if searched.has_plan {
            if !wants_least {
                incumbent.offer(ties(1)?.first.swap_remove(0));
            }
            return Ok(Outcome::Proven);
        }
        let seconds = searched.work as f64 * SECONDS_PER_WORK;
        if !has_grown && self.last_seconds > 0.0 {
            let least = self.presses_per_step().exp2();
            self.growth =
                (seconds / self.last_seconds).clamp(least, wiring.buttons.len().max(2) as f64);
        }
        self.last_seconds = seconds;
        self.bound = cost + 1;
        incumbent.raise_bound(self.bound);
        Ok(Outcome::Unfinished)
    }
}
