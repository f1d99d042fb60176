//! One order of the buttons with its basis: what it costs, and the search along it.

use super::basis::{Vector, minimal_span_basis};
use super::forward::Record;
use super::order::positions;
use super::passes::passes;
use super::paths::{Paths, any_plan};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::{Code, Coset};
use crate::search::incumbent::Incumbent;
use crate::search::listing::check_list_memory;
use crate::search::memory::Reservation;
use crate::search::presses::Presses;
use crate::search::ties::Ties;

/// The measured time for one byte of one entry in one pass, with its share of regrouping.
const BYTE_SECONDS: f64 = 0.25e-9;

/// The measured time for one button, however small its table is.
const BUTTON_SECONDS: f64 = 2e-6;

/// The memory for one button's pass and its edges, however small its table is.
const BUTTON_BYTES: f64 = 512.0;

/// Padding makes long rows at most this much longer.
const PADDING_FACTOR: f64 = 1.16;

pub(super) struct Route {
    pub(super) order: Vec<usize>,
    basis: Vec<Vector>,
    /// The entries of all passes, each counted once for each of its choices.
    pub(super) work: f64,
    /// The part of `work` that is in passes with several choices.
    recorded: f64,
    /// The entries of the largest table.
    largest: f64,
    _memory: Reservation,
}

impl Route {
    pub(super) fn new(code: &Code, order: Vec<usize>, budget: &Budget) -> Result<Self, Stop> {
        let basis = minimal_span_basis(code, &positions(&order), budget)?;
        let mut starting = vec![1u8; order.len()];
        let mut ending = vec![1u8; order.len()];
        for vector in &basis {
            starting[vector.start] *= vector.radix;
            ending[vector.end()] *= vector.radix;
        }
        let bytes = size_of_val(&order[..]) + basis.iter().map(Vector::bytes).sum::<usize>();
        let mut route = Self {
            order,
            basis,
            work: 0.0,
            recorded: 0.0,
            largest: 1.0,
            _memory: budget.hold(bytes),
        };
        let mut entries = 1.0;
        for (starting, ending) in starting.into_iter().zip(ending) {
            entries *= f64::from(starting);
            route.work += entries;
            if ending > 1 {
                route.recorded += entries;
            }
            entries /= f64::from(ending);
            route.largest = route.largest.max(entries);
        }
        Ok(route)
    }

    /// The time of [`search`](Self::search) on one thread, if a count takes `count_bytes`.
    pub(super) fn seconds(&self, count_bytes: usize) -> f64 {
        self.work * count_bytes as f64 * BYTE_SECONDS + self.order.len() as f64 * BUTTON_SECONDS
    }

    /// Checks that two tables and a bit for each recorded choice fit in memory.
    pub(super) fn check_memory(&self, count_bytes: usize, budget: &Budget) -> Result<(), Stop> {
        let tables = 2.0 * self.largest * count_bytes as f64;
        // A mask of the widest counts uses only half of its bits.
        let masks = self.recorded / 8.0 * count_bytes.div_ceil(2) as f64;
        // The cast gives `usize::MAX` for anything greater, and that is refused.
        budget.check_memory(
            ((tables + masks) * PADDING_FACTOR + self.order.len() as f64 * BUTTON_BYTES) as usize,
        )
    }

    /// Offers the least plan, if any is within `limit`, or settles the ties if they are wanted. The
    /// tables must fit in memory.
    pub(super) fn search(
        &self,
        coset: &Coset,
        limit: u64,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let states = coset.code.states();
        let passes = passes(&self.order, &self.basis, coset, budget)?;
        let record = Record::new(&passes, states, limit, budget)?;
        incumbent.raise_bound(record.fewest);
        if record.fewest > limit {
            return Ok(());
        }
        if let Some(collector) = incumbent.collector() {
            let paths = Paths::new(&passes, &record, states, budget)?;
            let count = paths.count(budget)?;
            check_list_memory(&count, collector.listed, self.order.len(), budget)?;
            let first = paths.first_plans(&passes, collector.listed, budget)?;
            collector.settle(Ties::of_digits(count, first));
            return Ok(());
        }
        // The count is now proven, even if the choice among ties runs out of time or memory.
        incumbent.offer(Presses::Digits(any_plan(&passes, &record, states, self.order.len())));
        let paths = Paths::new(&passes, &record, states, budget)?;
        incumbent.offer(Presses::Digits(paths.first_plans(&passes, 1, budget)?.swap_remove(0)));
        Ok(())
    }
}
