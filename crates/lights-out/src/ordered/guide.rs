//! The cheapest plans of the unordered puzzle, which tell the search how far the goal still is.
//!
//! The net presses of any legal sequence are an unordered plan. So a sequence that has begun needs at
//! least the rest of one of those plans, and the detours of [`Clusters`].

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use decoder::{Budget, Decoder, Search};
use grid_core::{Error, SearchOptions};
use itertools::Itertools;

use super::clusters::Clusters;
use super::packed::{Move, Packed};
use crate::machine::Machine;

/// The most plans that are followed.
const MAX_PLANS: usize = 32;
/// All plans are listed to find the cheapest, if they have at most this many entries together.
const MAX_LISTED_ENTRIES: u64 = 1 << 25;
/// Otherwise the decoder finds them, within this time and memory.
const DECODER_TIME: Duration = Duration::from_millis(250);
const DECODER_BYTES: usize = 64 << 20;

/// The same puzzle with no rule about the order.
pub(crate) struct Relaxation<'a> {
    /// Its columns are the machine's buttons, with their costs and directions.
    pub(crate) decoder: &'a Decoder,
    /// The target of each goal, from a position.
    pub(crate) targets: &'a (dyn Fn(&[u32]) -> Vec<Vec<u16>> + Sync),
}

/// The default is blind: it follows no plan, and estimates 0 everywhere.
#[derive(Default)]
pub(super) struct Guide {
    /// The forward presses of each button.
    plans: Vec<Vec<u16>>,
    /// No plan that is left out costs less. The estimates only hold for sequences that are cheaper.
    pub(super) horizon: Option<u64>,
    /// For each button, the number of presses that come to nothing, and the cost of one.
    buttons: Vec<(u16, u64)>,
    is_two_way: bool,
    clusters: Option<Clusters>,
    /// The least cost of a detour, there and back.
    detour_cost: u64,
}

/// What a search is after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Any plan. The estimate is a guess, with a detour for each odd cluster.
    Any,
    /// The least cost. The estimate is a lower bound.
    Cheapest,
}

/// What each plan still needs in one position.
#[derive(Default)]
pub(super) struct Outlook {
    /// The cost of its presses, and its detours if they were counted.
    plans: Vec<(u64, Option<u64>)>,
    needed: Vec<u16>,
    stack: Vec<usize>,
}

impl Guide {
    /// With `is_brief`, it does not pay to work long for the cheapest plans.
    pub(super) fn new(
        (machine, packed): (&Machine, &Packed),
        decoder: &Decoder,
        targets: &[Vec<u16>],
        is_brief: bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let costs = machine.buttons.iter().map(|button| u64::from(button.cost));
        let order = |button| decoder.matrix().order(button);
        // A button that changes only free lights is in no plan, so it would count as no detour.
        let is_toggled_back = (0..machine.buttons.len()).all(|button| order(button) == 2);
        let mut guide = Self {
            buttons: (0..machine.buttons.len()).map(order).zip(costs.clone()).collect(),
            is_two_way: machine.is_two_way,
            clusters: Clusters::new(machine, packed).filter(|_| is_toggled_back),
            detour_cost: 2 * costs.min().unwrap_or(0),
            ..Self::default()
        };
        let firsts = targets.iter().filter_map(|target| decoder.any_plan(target)).collect_vec();
        let choices = decoder.kernel_choices().into_iter().map(u64::from);
        let entries =
            choices.fold((firsts.len() * guide.buttons.len()) as u64, u64::saturating_mul);
        if entries <= MAX_LISTED_ENTRIES >> if is_brief { 8 } else { 0 } {
            guide.list_plans(firsts, decoder);
        } else if is_brief {
            guide.plans = firsts.iter().take(MAX_PLANS).map(|plan| guide.reduced(plan)).collect();
            guide.horizon = Some(0);
        } else {
            guide.ask_for_plans(decoder, targets, budget)?;
        }
        Ok(guide)
    }

    /// Keeps the cheapest sums of one of `firsts` and an element of the kernel.
    fn list_plans(&mut self, firsts: Vec<Vec<u16>>, decoder: &Decoder) {
        let kernel = decoder.kernel().collect_vec();
        let mut cheapest: BTreeSet<(u64, Vec<u16>)> = BTreeSet::new();
        for first in firsts {
            let mut plan = self.reduced(&first);
            let mut cost: u64 =
                plan.iter().enumerate().map(|(at, &times)| self.cost(at, times)).sum();
            // An odometer, with a digit for each generator.
            let mut digits = vec![0; kernel.len()];
            'plans: loop {
                if cheapest.len() <= MAX_PLANS || cheapest.last().is_some_and(|last| cost < last.0)
                {
                    cheapest.insert((cost, plan.clone()));
                }
                if cheapest.len() > MAX_PLANS + 1 {
                    cheapest.pop_last();
                }
                for (digit, (entries, choices)) in digits.iter_mut().zip(&kernel) {
                    let next = (*digit + 1) % i64::from(*choices);
                    for &(button, times) in entries {
                        let (button, added) = (button as usize, (next - *digit) * i64::from(times));
                        let sum = i64::from(plan[button]) + added;
                        cost -= self.cost(button, plan[button]);
                        plan[button] = sum.rem_euclid(self.buttons[button].0.into()) as u16;
                        cost += self.cost(button, plan[button]);
                    }
                    *digit = next;
                    if next != 0 {
                        continue 'plans;
                    }
                }
                break;
            }
        }
        self.horizon = cheapest.iter().nth(MAX_PLANS).map(|plan| plan.0);
        self.plans = cheapest.into_iter().take(MAX_PLANS).map(|plan| plan.1).collect();
    }

    /// Keeps the cheapest plans that the decoder finds in a moment.
    fn ask_for_plans(
        &mut self,
        decoder: &Decoder,
        targets: &[Vec<u16>],
        budget: &Budget,
    ) -> Result<(), Error> {
        // This is a search of its own, as its plans must not be reported as progress.
        let bytes = (0..24)
            .map(|halved| DECODER_BYTES >> halved)
            .find(|&bytes| budget.check_memory(bytes).is_ok());
        let options = SearchOptions::default()
            .time_limit(DECODER_TIME.min(budget.time_left() / 2))
            .memory_limit(bytes.unwrap_or(0))
            .threads(NonZeroUsize::MIN);
        let search = Search::start(&options);
        let Some((best, ties)) = decoder.solve_with_ties(targets, MAX_PLANS, &search.budget())?
        else {
            return Ok(());
        };
        let has_all_ties = ties.as_ref().is_some_and(|ties| ties.count == ties.first.len().into());
        self.horizon = Some(best.lower_bound + u64::from(has_all_ties));
        let plans = ties.map_or_else(|| vec![best.presses], |ties| ties.first);
        self.plans = plans.into_iter().map(|plan| self.reduced(&plan.into_numbers())).collect();
        Ok(())
    }

    fn reduced(&self, plan: &[u16]) -> Vec<u16> {
        plan.iter().zip(&self.buttons).map(|(times, (order, _))| times % order).collect()
    }

    /// The least cost of what `times` forward presses do.
    #[inline]
    fn cost(&self, button: usize, times: u16) -> u64 {
        let (order, cost) = self.buttons[button];
        cost * u64::from(if self.is_two_way { times.min(order - times) } else { times })
    }

    /// The length of `pressed` below: the net forward presses of each button so far.
    pub(super) fn buttons(&self) -> usize {
        self.buttons.len()
    }

    /// Whether detours are counted, which makes the estimate close.
    pub(super) fn counts_detours(&self) -> bool {
        self.clusters.is_some()
    }

    /// The net forward presses of a move's button, after that move.
    #[inline]
    fn times_after(&self, pressed: &[u16], press: &Move) -> u16 {
        let order = self.buttons[press.button].0;
        let undone = if press.is_backwards { 1 % order } else { order - 1 };
        minus(pressed[press.button], undone, order)
    }

    /// Adds a move to `pressed`.
    #[inline]
    pub(super) fn count(&self, pressed: &mut [u16], press: &Move) {
        if !pressed.is_empty() {
            pressed[press.button] = self.times_after(pressed, press);
        }
    }

    /// A lower bound on every sequence from the start.
    pub(super) fn first_bound(&self, start: &[u64]) -> u64 {
        let pressed = vec![0; self.buttons()];
        let estimate = self.estimate(start, &pressed, Aim::Cheapest, &mut Outlook::default());
        estimate.min(self.horizon.unwrap_or(u64::MAX))
    }

    /// Estimates the cost from `position` to the goal, and fills `outlook` for it.
    #[inline]
    pub(super) fn estimate(
        &self,
        position: &[u64],
        pressed: &[u16],
        aim: Aim,
        outlook: &mut Outlook,
    ) -> u64 {
        let Outlook { plans, needed, stack } = outlook;
        plans.clear();
        let mut least = None;
        for plan in &self.plans {
            let left = plan.iter().zip(pressed).zip(&self.buttons);
            needed.clear();
            needed.extend(left.map(|((&all, &done), &(order, _))| minus(all, done, order)));
            let cost = needed.iter().enumerate().map(|(at, &times)| self.cost(at, times)).sum();
            let clusters =
                self.clusters.as_ref().filter(|_| least.is_none_or(|least| cost < least));
            let detours = clusters.map(|clusters| {
                let odd = clusters.count_odd(position, needed, stack);
                if aim == Aim::Any { odd } else { clusters.fewest_detours(odd) }
            });
            plans.push((cost, detours));
            let total = cost + self.detour_cost * detours.unwrap_or(0);
            least = Some(least.map_or(total, |least: u64| least.min(total)));
        }
        least.unwrap_or(0)
    }

    /// A quicker and weaker estimate, for the position one move after that of `outlook`.
    #[inline]
    pub(super) fn estimate_after(&self, outlook: &Outlook, pressed: &[u16], press: &Move) -> u64 {
        let button = press.button;
        let estimate = |(plan, &(cost, detours)): (&Vec<u16>, &(u64, Option<u64>))| {
            let left = |done| self.cost(button, minus(plan[button], done, self.buttons[button].0));
            let (before, after) = (left(pressed[button]), left(self.times_after(pressed, press)));
            let detours = detours.map_or(0, |detours| detours.abs_diff(u64::from(after > before)));
            cost - before + after + self.detour_cost * detours
        };
        self.plans.iter().zip(&outlook.plans).map(estimate).min().unwrap_or(0)
    }
}

/// a − b modulo `order`, which is more than both.
#[inline]
fn minus(a: u16, b: u16, order: u16) -> u16 {
    if a >= b { a - b } else { a + (order - b) }
}
