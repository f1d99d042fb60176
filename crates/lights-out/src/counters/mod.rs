//! Counters that must reach their numbers exactly: the cheapest x ≥ 0 with Ax = b over the integers.
//!
//! A position holds the numbers that are still to be added, and each button takes 1 off some of them.
//! The problem is first solved with fractions of presses, which gives a lower bound and is often whole
//! already. Then two exact methods take turns that grow, until one of them finishes. Both give the
//! least of the cheapest plans in reading order.

mod branching;
mod halving;
mod tableau;
#[cfg(test)]
mod tests;

use decoder::Budget;
use grid_core::{Error, Stop};
use num_bigint::BigUint;

use self::branching::Branching;
use self::halving::{Halving, Outcome, Ways};
use self::tableau::Tableau;
use crate::found::Found;
use crate::machine::Machine;

/// The cases of halving in the first turn.
const FIRST_TURN: u64 = 1 << 10;
/// Branching handles about this many entries of tableaux in the time of one such case.
const ENTRIES_PER_CASE: u64 = 4;

/// The number of cheapest plans, and the first of them.
type Ties = (BigUint, Vec<Vec<u32>>);

/// The cheapest plan from `start`, with its steps in the order of the buttons.
pub(crate) fn search(machine: &Machine, start: &[u32], budget: &Budget) -> Result<Found, Error> {
    let mut known = Known { best: None, lower_bound: simple_bound(machine, start) };
    let ended = if known.lower_bound == 0 {
        known.best = Some((0, Vec::new()));
        Ok(0)
    } else {
        take_turns(machine, start, &mut known, budget)
    };
    Ok(match (known.best, ended) {
        (None, Ok(cases)) => Found::Exhausted(cases),
        (None, Err(stop)) => Found::Stopped { lower_bound: known.lower_bound, stop },
        (Some((cost, presses)), ended) => {
            let steps = presses.into_iter().map(i64::from).enumerate().filter(|step| step.1 > 0);
            let lower_bound = if ended.is_ok() { cost } else { known.lower_bound };
            Found::Plan { steps: steps.collect(), lower_bound, stop: ended.err() }
        }
    })
}

/// Counts the cheapest plans, and lists the first `listed` of them in reading order.
pub(crate) fn ties(
    machine: &Machine,
    start: &[u32],
    listed: usize,
    budget: &Budget,
) -> Result<Result<Ties, Stop>, Error> {
    let count = || {
        let root = match Tableau::new(machine, start, budget) {
            Ok(None) => return Ok(None),
            root => unless_too_large(root)?.flatten(),
        };
        let mut deepening = Deepening::new(machine, root.as_ref(), listed, budget)?;
        loop {
            if let Some(ways) = deepening.advance(start, u64::MAX, budget)? {
                return Ok(ways);
            }
        }
    };
    Ok(count().map(|ways| ways.map(|ways| (ways.count, ways.first)).unwrap_or_default()))
}

struct Known {
    /// The cost and the presses of the best plan.
    best: Option<(u64, Vec<u32>)>,
    lower_bound: u64,
}

/// Each press takes at most 1 off the largest number, and at most its button's size off their sum.
fn simple_bound(machine: &Machine, start: &[u32]) -> u64 {
    let numbers = start.iter().map(|&number| u64::from(number));
    let widest = machine.buttons.iter().map(|button| button.effect.len()).fold(1, usize::max);
    let presses = numbers.clone().fold(numbers.sum::<u64>().div_ceil(widest as u64), u64::max);
    presses * machine.buttons.iter().map(|button| u64::from(button.cost)).min().unwrap_or(1)
}

/// Leaves the answer in `known`, and gives the number of cases.
fn take_turns(
    machine: &Machine,
    start: &[u32],
    known: &mut Known,
    budget: &Budget,
) -> Result<u64, Stop> {
    let root = match Tableau::new(machine, start, budget) {
        Ok(None) => return Ok(1),
        root => unless_too_large(root)?.flatten(),
    };
    let mut deepening = unless_too_large(Deepening::new(machine, root.as_ref(), 1, budget))?;
    let mut branching = root.map(Branching::new);
    let mut turn = FIRST_TURN;
    while deepening.is_some() || branching.is_some() {
        if let Some(method) = &mut branching {
            let is_finished = method.advance(turn.saturating_mul(ENTRIES_PER_CASE), budget);
            (known.best, known.lower_bound) =
                (method.best(), method.lower_bound().max(known.lower_bound));
            known.best.iter().for_each(|best| budget.report_plan(best.0));
            match unless_too_large(is_finished)? {
                Some(true) => return Ok(method.cases),
                Some(false) => {}
                None => branching = None,
            }
        }
        if budget.wants_any() && known.best.is_some() {
            return Err(Stop::NotSought);
        }
        budget.report_bound(known.lower_bound);
        if let Some(method) = &mut deepening {
            let ended = method.advance(start, turn, budget);
            known.lower_bound = known.lower_bound.max(method.lower_bound());
            match unless_too_large(ended)? {
                Some(Some(ways)) => {
                    known.best =
                        ways.map(|mut ways| (method.cost_of(ways.weight), ways.first.remove(0)));
                    return Ok(method.halving.cases);
                }
                Some(None) => {}
                None => deepening = None,
            }
        }
        turn = turn.saturating_mul(2);
    }
    Err(Stop::Memory)
}

/// A method that lacks memory drops out, and leaves the search to the other.
fn unless_too_large<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result.map(Some),
    }
}

/// Halving, under a limit that rises until there is a plan.
struct Deepening<'a> {
    halving: Halving<'a>,
    /// A plan costs this plus its weight, over the denominator.
    base: u128,
    denominator: u128,
    /// No plan is lighter.
    least_weight: u128,
}

impl<'a> Deepening<'a> {
    /// With no fractional plan to go by, the weights are the costs.
    fn new(
        machine: &'a Machine,
        root: Option<&Tableau>,
        listed: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (weights, base, denominator) = match root {
            Some(root) => {
                (root.reduced_costs(), root.values()[0] as u128, root.denominator as u128)
            }
            None => (machine.buttons.iter().map(|button| button.cost.into()).collect(), 0, 1),
        };
        Ok(Self {
            halving: Halving::new(machine, weights, listed, budget)?,
            base,
            denominator,
            least_weight: 0,
        })
    }

    /// The least cost of a plan that has at least this weight.
    fn cost_of(&self, weight: u128) -> u64 {
        u64::try_from((self.base + weight).div_ceil(self.denominator)).unwrap_or(u64::MAX)
    }

    fn lower_bound(&self) -> u64 {
        self.cost_of(self.least_weight)
    }

    /// Works on about so many `cases`. Once it is finished, gives the cheapest plans if there are any.
    fn advance(
        &mut self,
        start: &[u32],
        cases: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Ways>>, Stop> {
        let last_case = self.halving.cases.saturating_add(cases);
        loop {
            // Half as much again each time, and then up to a whole cost.
            let weight = self.least_weight + self.least_weight / 2;
            let limit = (self.base + weight).next_multiple_of(self.denominator) - self.base;
            let cases = last_case.saturating_sub(self.halving.cases);
            match self.halving.run(start, limit, cases, budget)? {
                Outcome::Lightest(ways) => return Ok(Some(Some(ways))),
                Outcome::Impossible => return Ok(Some(None)),
                Outcome::Heavier(weight) => self.least_weight = weight,
                Outcome::Unfinished => return Ok(None),
            }
        }
    }
}
