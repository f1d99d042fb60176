//! Dynamic programming along an order of the buttons: Viterbi's algorithm on the code's *trellis*.
//!
//! A plan is the base plus a multiple of each vector of a basis. How often it presses one button
//! depends only on the vectors whose span covers that button. So we go along the buttons with a table
//! that has an entry for each combination of those vectors, and holds the least cost so far
//! (Viterbi, 1967; Wolf, 1978). If at most w spans overlap, a button costs K^w, whatever the nullity.
//!
//! The order decides w. It is small for few lights, for thin boards and for planar wirings.
//!
//! | File | Job |
//! |---|---|
//! | `order` | proposes orders |
//! | `basis` | finds the shortest spans for one order |
//! | `route` | prices an order, and runs the three stages below |
//! | `passes` | lays out the tables |
//! | `forward` | fills them |
//! | `paths` | walks back to the first plans in reading order, and counts the ties |

mod basis;
mod forward;
mod order;
mod passes;
mod paths;
mod route;
#[cfg(test)]
mod tests;

use std::f64::consts::PI;

use base::random::Random;

use super::budget::Budget;
use super::code::{Code, Coset};
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use crate::Stop;
use forward::count_bytes;
use order::{Graph, SIFTING_RANGE, plain_orders, positions};
use route::Route;

/// Another order is tried while the search would take this many times as long as all tries so far.
const SEARCH_PER_TRIES: f64 = 4.0;

/// A try makes progress if it cuts the work to this share or less.
const PROGRESS: f64 = 0.9;

/// After this many tries without progress, the sweeps have gone in every direction.
const MOST_IDLE_TRIES: usize = 12;

/// Work of this size is thousands of times what fits in memory. If it is not less after
/// [`FIRST_TRIES`], which include two sweeps, more tries are unlikely to close that gap.
const HOPELESS_WORK: f64 = 1e15;
const FIRST_TRIES: usize = 4;

/// Each sweep turns by the golden section of a half turn, which spreads any number of them evenly.
const TURN: f64 = 0.381_966 * PI;

/// The rounds of sifting in one try, and their slack. On the colour codes, one such try comes within
/// a factor of two of the best of twenty.
const SIFTING_ROUNDS: usize = 16;
const SIFTING_SLACK: f64 = 2.0;

/// An order is skipped if the generators' spans add up to more than [`SHORT_SPANS`], and to this many
/// times their nonzero digits. That is an order along a thin board, whose basis takes quadratic time.
const SPAN_PER_DIGIT: usize = 256;
const SHORT_SPANS: usize = 1 << 24;

/// The measured times to combine two digits of the basis, and to look at one button or place in
/// sifting.
const DIGIT_SECONDS: f64 = 0.1e-9;
const LOOK_SECONDS: f64 = 3.5e-9;

/// The measured time to place and to price one button or one digit of a generator.
const PLACING_SECONDS: f64 = 20e-9;

/// The engines of this module that apply to `coset`.
pub(super) fn engines(coset: &Coset) -> Vec<Box<dyn Engine>> {
    vec![Box::new(Trellis::new(coset))]
}

/// Each step tries one more order, until the best so far is worth searching.
struct Trellis {
    coset: Coset,
    best: Option<Route>,
    /// The bytes of the widest counts for which the best route fits in memory, or 0.
    fitting_bytes: usize,
    tries: usize,
    /// The tries since the last one that made progress, with that one.
    idle_tries: usize,
    /// The estimated time of all tries. The clock is not used, so every run takes the same steps.
    spent: f64,
    pricing_seconds: f64,
    sifting_seconds: f64,
}

fn nonzero_digits(code: &Code) -> usize {
    code.generators.iter().map(|generator| generator.entries.len()).sum()
}

impl Trellis {
    fn new(coset: &Coset) -> Self {
        let code = &*coset.code;
        let buttons = code.len() as f64;
        let digits = nonzero_digits(code) as f64;
        // A generator meets about as many others as it has digits, and never more than there are.
        let generators = code.generators.len() as f64;
        let combined = digits * generators.min(digits / generators.max(1.0) * SIFTING_RANGE as f64);
        let wires = code.reach.iter().map(Vec::len).sum::<usize>() as f64;
        let looks = buttons * SIFTING_RANGE as f64 + wires * wires / code.lights.max(1) as f64;
        Self {
            coset: coset.clone(),
            best: None,
            fitting_bytes: 0,
            tries: 0,
            idle_tries: 0,
            spent: 0.0,
            pricing_seconds: combined * DIGIT_SECONDS + (buttons + digits) * PLACING_SECONDS,
            sifting_seconds: looks * SIFTING_ROUNDS as f64 * LOOK_SECONDS,
        }
    }

    fn plain_tries(&self) -> usize {
        if self.coset.code.places.is_some() { 2 } else { 1 }
    }

    fn try_seconds(&self) -> f64 {
        self.pricing_seconds
            + if self.tries < self.plain_tries() { 0.0 } else { self.sifting_seconds }
    }

    /// The time of a search along the best route. It is infinite if none fits in memory.
    fn search_seconds(&self, limit: u64) -> f64 {
        match &self.best {
            Some(route) if limit < u32::MAX.into() && count_bytes(limit) <= self.fitting_bytes => {
                route.seconds(count_bytes(limit))
            }
            _ => f64::INFINITY,
        }
    }

    fn wants_another_order(&self, limit: u64) -> bool {
        let is_hopeless = self.best.as_ref().is_none_or(|route| route.work > HOPELESS_WORK);
        (self.tries < FIRST_TRIES || !is_hopeless)
            && self.idle_tries < MOST_IDLE_TRIES
            && self.search_seconds(limit) > SEARCH_PER_TRIES * (self.spent + self.try_seconds())
    }

    /// The plain orders come first. Then two new sweeps take turns with one more sifting of the best.
    fn next_order(&self, budget: &Budget) -> Result<Vec<usize>, Stop> {
        let code = &*self.coset.code;
        let Some(turn) = self.tries.checked_sub(self.plain_tries()) else {
            return Ok(plain_orders(code).swap_remove(self.tries));
        };
        let graph = Graph::new(code);
        let mut order = match &self.best {
            Some(route) if turn % 3 == 2 => route.order.clone(),
            _ => graph.sweep((turn - turn / 3) as f64 * TURN, budget)?,
        };
        graph.sift(
            &mut order,
            SIFTING_ROUNDS,
            SIFTING_SLACK,
            &mut Random::new(turn as u64),
            budget,
        )?;
        Ok(order)
    }

    fn try_order(&mut self, budget: &Budget) -> Result<(), Stop> {
        let code = &*self.coset.code;
        let order = self.next_order(budget)?;
        let longest = nonzero_digits(code).saturating_mul(SPAN_PER_DIGIT).max(SHORT_SPANS);
        if basis::total_span(code, &positions(&order)) <= longest {
            let route = Route::new(code, order, budget)?;
            let least_work = self.best.as_ref().map_or(f64::INFINITY, |best| best.work);
            if route.work < PROGRESS * least_work {
                self.idle_tries = 0;
            }
            if route.work < least_work {
                let fits = |&bytes: &usize| route.check_memory(bytes, budget).is_ok();
                self.fitting_bytes = [4, 2, 1].into_iter().find(fits).unwrap_or(0);
                self.best = Some(route);
            }
        }
        self.spent += self.try_seconds();
        self.tries += 1;
        self.idle_tries += 1;
        Ok(())
    }
}

impl Engine for Trellis {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        let limit = incumbent.limit();
        let search = self.search_seconds(limit);
        if self.wants_another_order(limit) {
            Estimate { step: self.try_seconds(), proof: self.try_seconds() + search }
        } else {
            Estimate::of_proof(search)
        }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let limit = incumbent.limit();
        if self.wants_another_order(limit) {
            self.try_order(budget)?;
            return Ok(Outcome::Unfinished);
        }
        match &self.best {
            Some(route) if self.search_seconds(limit).is_finite() => {
                route.search(&self.coset, limit, incumbent, budget)?;
                Ok(Outcome::Proven)
            }
            _ => Ok(Outcome::GaveUp),
        }
    }
}
