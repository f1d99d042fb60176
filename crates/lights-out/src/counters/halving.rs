//! Finding the presses one binary digit at a time. The idea is tenthmascot's, from the Advent of Code
//! forum on Reddit.
//!
//! Write the presses as x = p + 2y, where p is made of zeros and ones. Then Ap = b modulo 2, so p is a
//! plan of a two-state puzzle, and y solves the same problem for (b − Ap) / 2. Beginnings that leave
//! the same numbers are merged, and only the cheapest are kept.
//!
//! Presses are weighed by their reduced costs. Those order the plans as the costs do, but a cheapest
//! plan weighs next to nothing, so a low limit on the weight cuts off most cases.

use std::collections::BTreeMap;

use decoder::Budget;
use grid_core::{Bits, Stop};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::machine::Machine;

/// With more generators of the kernel modulo 2, the recursion would be too deep.
const MAX_GENERATORS: usize = 1000;
const CASES_PER_CHECK: u64 = 1 << 8;

/// The lightest ways to choose the low digits so that the same numbers are left.
#[derive(Clone)]
pub(super) struct Ways {
    pub(super) weight: u128,
    pub(super) count: BigUint,
    /// The first of them, in reading order.
    pub(super) first: Vec<Vec<u32>>,
}

pub(super) enum Outcome {
    Lightest(Ways),
    /// There is no plan of any weight.
    Impossible,
    /// Every plan has at least this weight, which is past the limit.
    Heavier(u128),
    /// The cases that were allowed did not suffice.
    Unfinished,
}

pub(super) struct Halving<'a> {
    machine: &'a Machine,
    weights: Vec<u128>,
    /// Sums of buttons modulo 2, in echelon form: the first odd counter, all of them, and the buttons.
    pivots: Vec<(usize, Bits, Bits)>,
    is_pivot: Vec<bool>,
    /// Sets of buttons whose sum is even. Each has a button that is in no other set and no pivot.
    generators: Vec<(usize, Bits)>,
    listed: usize,
    pub(super) cases: u64,
}

/// The work on one binary digit.
struct Round<'a> {
    digit: u32,
    limit: u128,
    /// The least weight that was cut off.
    least_cut: Option<u128>,
    last_case: u64,
    /// By the numbers that are left for the higher digits.
    next: BTreeMap<Vec<u32>, Ways>,
    /// The memory of the last round's ways, and of this one's.
    bytes: [usize; 2],
    granted_bytes: usize,
    budget: &'a Budget<'a>,
}

impl<'a> Halving<'a> {
    /// `listed` is how many of the lightest plans are wanted.
    pub(super) fn new(
        machine: &'a Machine,
        weights: Vec<u128>,
        listed: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (buttons, counters) = (machine.buttons.len(), machine.sizes.len());
        budget.check_memory((buttons + counters).saturating_mul(buttons) / 8)?;
        // Light buttons become the pivots, so that the limit decides about the heavy ones early.
        let order = (0..buttons).sorted_by_cached_key(|&button| weights[button]);
        let mut halving = Self {
            machine,
            weights,
            pivots: Vec::new(),
            is_pivot: vec![false; buttons],
            generators: Vec::new(),
            listed,
            cases: 0,
        };
        for button in order {
            let mut odd = Bits::zeros(counters);
            machine.buttons[button].effect.iter().for_each(|&(counter, _)| odd.flip(counter));
            let mut pressed = halving.reduce(&mut odd);
            pressed.flip(button);
            halving.is_pivot[button] = odd.first_one().is_some();
            match odd.first_one() {
                Some(counter) => halving.pivots.push((counter, odd, pressed)),
                // A button that does nothing is in no cheapest plan.
                None if machine.buttons[button].effect.is_empty() => {}
                None => halving.generators.push((button, pressed)),
            }
            if halving.generators.len() > MAX_GENERATORS {
                return Err(Stop::Memory);
            }
            if button % 64 == 63 {
                budget.check()?;
            }
        }
        Ok(halving)
    }

    /// Clears as much of `odd` as the pivots can, and gives the buttons that do so.
    fn reduce(&self, odd: &mut Bits) -> Bits {
        let mut pressed = Bits::zeros(self.weights.len());
        for (counter, counters, buttons) in &self.pivots {
            if odd.get(*counter) {
                *odd ^= counters;
                pressed ^= buttons;
            }
        }
        pressed
    }

    /// Looks at about so many `cases` for the lightest plans, if they weigh at most `limit`.
    pub(super) fn run(
        &mut self,
        start: &[u32],
        limit: u128,
        cases: u64,
        budget: &Budget,
    ) -> Result<Outcome, Stop> {
        let nothing = vec![vec![0; self.weights.len()]; self.listed.min(1)];
        let ways = Ways { weight: 0, count: 1u8.into(), first: nothing };
        let mut round = Round {
            digit: 0,
            limit,
            least_cut: None,
            last_case: self.cases.saturating_add(cases),
            next: BTreeMap::new(),
            bytes: [0; 2],
            granted_bytes: 0,
            budget,
        };
        round.next.insert(start.to_vec(), ways);
        let digits =
            start.iter().max().and_then(|most| most.checked_ilog2()).map_or(0, |top| top + 1);
        for digit in 0..digits {
            (round.digit, round.bytes) = (digit, [round.bytes[1], 0]);
            for (mut left, ways) in std::mem::take(&mut round.next) {
                let mut odd: Bits = left.iter().map(|number| number % 2 == 1).collect();
                let mut pressed = self.reduce(&mut odd);
                self.count_case(budget)?;
                if odd.first_one().is_none() {
                    self.choose(0, &mut pressed, &mut left, ways.weight, &ways, &mut round)?;
                }
                if self.cases > round.last_case {
                    return Ok(Outcome::Unfinished);
                }
            }
        }
        Ok(match round.next.pop_first() {
            Some((_, ways)) => Outcome::Lightest(ways),
            None => round.least_cut.map_or(Outcome::Impossible, Outcome::Heavier),
        })
    }

    fn count_case(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.cases += 1;
        if self.cases % CASES_PER_CHECK == 0 { budget.check() } else { Ok(()) }
    }

    /// Tries `pressed` plus each set of the generators from `first` on. The generators' own buttons
    /// that are pressed so far are taken off `left`, and count in `weight`.
    fn choose(
        &mut self,
        first: usize,
        pressed: &mut Bits,
        left: &mut [u32],
        weight: u128,
        before: &Ways,
        round: &mut Round,
    ) -> Result<(), Stop> {
        self.count_case(round.budget)?;
        self.finish(pressed, left, before, round)?;
        for generator in first..self.generators.len() {
            let button = self.generators[generator].0;
            let effect = &self.machine.buttons[button].effect;
            let weight = weight + (self.weights[button] << round.digit);
            // The later generators are no lighter.
            if self.cases > round.last_case || round.cuts(weight) {
                break;
            }
            if effect.iter().all(|&(counter, _)| left[counter] > 0) {
                effect.iter().for_each(|&(counter, _)| left[counter] -= 1);
                *pressed ^= &self.generators[generator].1;
                self.choose(generator + 1, pressed, left, weight, before, round)?;
                *pressed ^= &self.generators[generator].1;
                effect.iter().for_each(|&(counter, _)| left[counter] += 1);
            }
        }
        Ok(())
    }

    /// Adds the digits `pressed` to the ways `before`, if they fit.
    fn finish(
        &self,
        pressed: &Bits,
        left: &[u32],
        before: &Ways,
        round: &mut Round,
    ) -> Result<(), Stop> {
        let added: u128 = pressed.ones().map(|button| self.weights[button]).sum();
        let weight = before.weight + (added << round.digit);
        if round.cuts(weight) {
            return Ok(());
        }
        let mut left = left.to_vec();
        for button in pressed.ones().filter(|&button| self.is_pivot[button]) {
            for &(counter, _) in &self.machine.buttons[button].effect {
                let Some(less) = left[counter].checked_sub(1) else { return Ok(()) };
                left[counter] = less;
            }
        }
        left.iter_mut().for_each(|number| *number /= 2);
        let (counters, known) = (left.len(), round.next.len());
        let none = || Ways { weight, count: BigUint::ZERO, first: Vec::new() };
        let ways = round.next.entry(left).or_insert_with(none);
        let kept = ways.first.len();
        if weight < ways.weight {
            *ways = none();
        }
        if weight == ways.weight {
            ways.count += &before.count;
            let longer = before.first.iter().map(|plan| {
                let mut plan = plan.clone();
                pressed.ones().for_each(|button| plan[button] += 1 << round.digit);
                plan
            });
            ways.first = std::mem::take(&mut ways.first)
                .into_iter()
                .merge(longer)
                .take(self.listed)
                .collect();
        }
        // The constants stand for the map's nodes and the allocator's headers.
        round.bytes[1] += ways.first.len().saturating_sub(kept) * (4 * pressed.len() + 64);
        round.bytes[1] += (round.next.len() - known) * (4 * counters + 320);
        let needed = round.bytes[0] + round.bytes[1];
        if needed > round.granted_bytes {
            round.granted_bytes = needed + needed / 2;
            round.budget.check_memory(round.granted_bytes)?;
        }
        Ok(())
    }
}

impl Round<'_> {
    /// Whether `weight` is past the limit.
    fn cuts(&mut self, weight: u128) -> bool {
        if weight > self.limit {
            self.least_cut = Some(self.least_cut.map_or(weight, |least| least.min(weight)));
        }
        weight > self.limit
    }
}
