//! Making a position harder, by tabu search (Glover, 1986).
//!
//! A position has one plan for each sum y of the directions, and its par is the least of their
//! counts. That minimum seldom changes with one press, so it is a poor guide. The search lowers the
//! *energy* Σ (3/8)^count(y) instead, which also falls when a plan near the minimum gets longer.
//!
//! Buttons that every direction presses alike form a *region*. A move changes the digit of one
//! button. The best move is made even if it is bad, and its region then rests for a few moves, so
//! that the search does not walk straight back.
//!
//! All arithmetic is in integers, and nothing depends on the basis of the kernel. So a seed gives
//! the same levels everywhere.

use std::collections::HashMap;

use grid_core::random::Random;
use grid_core::{memory, vectorize};
use itertools::Itertools;

use super::space::Space;

/// The most plans of a position, and the most of those times regions.
const MAX_PLANS: usize = 1 << 17;
const MAX_ENTRIES: usize = 1 << 25;

/// The weight of a plan with the fewest presses. All plans together must fit in 32 bits.
const FULL_WEIGHT: u64 = 1 << 14;
/// A plan with this many more presses than the fewest, beyond what one move can save, is ignored.
const HORIZON: u32 = 6;
/// A region rests for at most this many moves.
const MAX_REST: usize = 10;

/// `weight`, times 3/8 for each of `presses`. That is close to 1/e.
fn decayed(weight: u64, presses: i32) -> u64 {
    let (up, down) = if presses < 0 { (8u64, 3u64) } else { (3, 8) };
    weight * up.pow(presses.unsigned_abs()) / down.pow(presses.unsigned_abs())
}

/// What each sum of the directions adds to each region.
pub(super) struct Regions {
    states: u8,
    /// The buttons of each region. Regions are in the order of their first buttons.
    buttons: Vec<Vec<usize>>,
    /// The same digits twice: a row for each region, and a row for each sum.
    by_region: Vec<Vec<u8>>,
    by_sum: Vec<u8>,
}

impl Regions {
    /// `None` if a position has too many plans, or they are not digits.
    pub(super) fn new(space: &Space) -> Option<Self> {
        let states = space.states?;
        let mut choices = space.directions().map(|direction| usize::from(direction.choices));
        let sums = choices.try_fold(1usize, usize::checked_mul)?;
        if !space.is_complete() || sums > MAX_PLANS {
            return None;
        }
        let mut numbers = HashMap::new();
        let mut buttons: Vec<Vec<usize>> = Vec::new();
        for button in 0..space.buttons() {
            let signature =
                space.directions().map(|direction| direction.digits[button]).collect_vec();
            let region = *numbers.entry(signature).or_insert(buttons.len());
            if region == buttons.len() {
                buttons.push(Vec::new());
            }
            buttons[region].push(button);
        }
        let entries = sums.checked_mul(buttons.len()).filter(|&entries| entries <= MAX_ENTRIES)?;
        memory::ensure(2 * entries).ok()?;

        let row = |buttons: &Vec<usize>| {
            let mut row = vec![0];
            for direction in space.directions() {
                let len = row.len();
                for index in 0..len * usize::from(direction.choices - 1) {
                    row.push((row[index] + direction.digits[buttons[0]] as u8) % states);
                }
            }
            row
        };
        let by_region = buttons.iter().map(row).collect_vec();
        let by_sum = (0..sums).flat_map(|sum| by_region.iter().map(move |row| row[sum])).collect();
        Some(Self { states, buttons, by_region, by_sum })
    }

    /// A plan that spreads each region evenly over the digits, as the hardest positions nearly do.
    pub(super) fn balanced_plan(&self, random: &mut Random) -> Vec<u8> {
        let mut plan = vec![0; self.buttons.iter().map(Vec::len).sum()];
        for (buttons, row) in self.buttons.iter().zip(&self.by_region) {
            // No other plan saves any presses in a region that no direction presses.
            let is_fixed = row.iter().all(|&digit| digit == 0);
            let digits = (0..self.states).cycle().skip(random.below(self.states.into()));
            for (&button, digit) in buttons.iter().zip(digits) {
                plan[button] = if is_fixed { self.states - 1 } else { digit };
            }
        }
        plan
    }

    pub(super) fn len(&self) -> usize {
        self.buttons.len()
    }
}

pub(super) struct Tabu<'a> {
    regions: &'a Regions,
    /// A plan of the position. It need not be the shortest.
    pub(super) plan: Vec<u8>,
    /// For each region and digit, the buttons that have that digit.
    with_digit: Vec<Vec<Vec<usize>>>,
    /// The presses in each of the position's plans, and the least of them.
    counts: Vec<u32>,
    par: u32,
    /// For each region, the first move that may change it again.
    rests_until: Vec<u64>,
    moves: u64,
    /// The digits that have been read, as a measure of time that is the same on every machine.
    pub(super) work: u64,
}

impl<'a> Tabu<'a> {
    pub(super) fn new(regions: &'a Regions, plan: Vec<u8>) -> Self {
        let states = regions.states;
        let mut counts = vec![0; regions.by_region[0].len()];
        let mut with_digit = vec![vec![Vec::new(); states.into()]; regions.len()];
        for (region, buttons) in regions.buttons.iter().enumerate() {
            let mut presses = [0; 10];
            for &button in buttons {
                with_digit[region][usize::from(plan[button])].push(button);
                for added in 0..states {
                    presses[usize::from(added)] += u32::from((plan[button] + added) % states);
                }
            }
            for (count, &added) in counts.iter_mut().zip(&regions.by_region[region]) {
                *count += presses[usize::from(added)];
            }
        }
        let par = counts.iter().copied().min().unwrap_or(0);
        let rests_until = vec![0; regions.len()];
        let work = regions.by_sum.len() as u64;
        Self { regions, plan, with_digit, counts, par, rests_until, moves: 0, work }
    }

    pub(super) fn par(&self) -> u64 {
        self.par.into()
    }

    /// For each digit and region: the weight of the plans that add that digit there.
    #[inline(always)]
    fn weights(&mut self) -> Vec<Vec<u32>> {
        let Regions { states, by_sum, .. } = self.regions;
        let len = self.regions.len();
        let excesses = 0..HORIZON + u32::from(*states);
        let weight_of = excesses.map(|more| decayed(FULL_WEIGHT, more as i32) as u32).collect_vec();
        let mut weights = vec![vec![0; len]; usize::from(*states)];
        for (count, row) in self.counts.iter().zip(by_sum.chunks_exact(len)) {
            let Some(&weight) = weight_of.get((count - self.par) as usize) else { continue };
            self.work += (len * usize::from(*states)) as u64 / 8;
            for (digit, sums) in (0..).zip(&mut weights) {
                for (sum, &added) in sums.iter_mut().zip(row) {
                    *sum += if added == digit { weight } else { 0 };
                }
            }
        }
        weights
    }

    /// Makes the best move that is not tabu.
    pub(super) fn step(&mut self, random: &mut Random) {
        let states = usize::from(self.regions.states);
        let len = self.regions.len();
        let weights = vectorize!(_ => self.weights());
        // For each old and new digit of one plan, the factor that its weight changes by.
        let factor = |old: usize, new: usize| decayed(FULL_WEIGHT, new as i32 - old as i32);
        let factors =
            (0..states).map(|old| (0..2 * states).map(move |new| factor(old, new % states)));
        let factors = factors.map(Vec::from_iter).cycle().take(2 * states).collect_vec();

        let mut best = None;
        let first = random.below(len);
        for region in (first..len).chain(0..first) {
            if self.rests_until[region] > self.moves {
                continue;
            }
            for old in (0..states).filter(|&old| !self.with_digit[region][old].is_empty()) {
                for new in (0..states).filter(|&new| new != old) {
                    let term = |added: usize| {
                        u64::from(weights[added][region]) * factors[old + added][new + added]
                    };
                    let energy: u64 = (0..states).map(term).sum();
                    if best.is_none_or(|(least, _)| energy < least) {
                        best = Some((energy, (region, old, new)));
                    }
                }
            }
        }
        self.work += (len * states.pow(3) + self.counts.len()) as u64;
        self.moves += 1;
        let Some((_, (region, old, new))) = best else { return };

        let buttons = &mut self.with_digit[region][old];
        let button = buttons.swap_remove(random.below(buttons.len()));
        self.with_digit[region][new].push(button);
        self.plan[button] = new as u8;
        self.rests_until[region] = self.moves + random.below(1 + MAX_REST.min(len / 2)) as u64;
        let digit = |sum: u8| u32::from(sum.min(sum.wrapping_sub(states as u8)));
        vectorize!(_ => {
            for (count, &added) in self.counts.iter_mut().zip(&self.regions.by_region[region]) {
                *count = *count + digit(new as u8 + added) - digit(old as u8 + added);
            }
            self.par = self.counts.iter().copied().min().unwrap_or(0);
        });
    }
}
