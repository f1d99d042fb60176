//! Finding and proving plans with few presses, whatever the nullity.
//!
//! An *information set* is d cells that decide the plan. List the plans that cost at most t
//! there; t is the *radius*. Any plan not listed costs more than t there. If that is done for m
//! disjoint sets, it costs at least m·(t + 1) in all. So a position a few presses from the
//! goal is proven at once, even among 2¹²⁸ plans.
//!
//! This is the Brouwer–Zimmermann algorithm for the minimum distance of a linear code, applied to a
//! coset. See Grassl, "Searching for linear codes with large minimum distance" (2006).

use std::rc::Rc;

use base::{Bits, ones, vectorize};
use itertools::Itertools;

use super::coset::{BitCoset, BitPlans, seconds_to_write};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::engine::{Engine, Estimate, Outcome};
use crate::search::incumbent::Incumbent;
use crate::search::memory::Reservation;
use crate::search::presses::Presses;

/// The time to add one word of a direction to a plan, and to count its ones.
const SECONDS_PER_WORD: f64 = 5e-10;

/// The words processed between two checks of the budget: around a millisecond of work.
const WORDS_PER_CHECK: u64 = 1 << 20;

/// The fixed cost of looking at a plan, as a number of words.
const OVERHEAD_WORDS: u64 = 8;

/// The time to weigh a plan, over the time to count its presses.
const WEIGHING_FACTOR: u64 = 4;

/// Each step lists one radius, for every information set.
pub(super) struct InformationSets<'a> {
    plans: Rc<dyn BitPlans + 'a>,
    /// `None` before the first step. It may lack some directions, and then proves nothing.
    coset: Option<BitCoset>,
    radius: u64,
    /// The cost of a typical press.
    typical: u64,
    /// The number of disjoint sets that the last step found.
    sets: u64,
    /// The cost of the presses that all plans share.
    forced: u64,
    memory: Reservation,
}

impl<'a> InformationSets<'a> {
    pub(super) fn new(plans: Rc<dyn BitPlans + 'a>) -> Self {
        Self {
            plans,
            coset: None,
            radius: 0,
            typical: 1,
            sets: 0,
            forced: 0,
            memory: Reservation::default(),
        }
    }

    /// The time of the step for `radius`: an elimination and a listing for each set.
    fn seconds(&self, nullity: usize, radius: u64) -> f64 {
        let nullity = nullity as u64;
        // The sum of the binomial coefficients up to the radius is about the last, or the middle one.
        let plans = binomial(nullity, (radius / self.typical).min(nullity / 2))
            + (nullity as f64).powi(2) / 2.0;
        let words = self.plans.cells().div_ceil(64) as u64 + OVERHEAD_WORDS;
        // Weights are added press by press, which takes several times as long as counting.
        let words = if self.typical > 1 { WEIGHING_FACTOR * words } else { words };
        self.sets.max(1) as f64 * plans * words as f64 * SECONDS_PER_WORD
    }
}

impl Engine for InformationSets<'_> {
    fn estimate(&self, incumbent: &Incumbent) -> Estimate {
        let Some(coset) = &self.coset else {
            return Estimate::without_proof(seconds_to_write(&*self.plans));
        };
        let step = self.seconds(coset.nullity(), self.radius);
        if self.sets == 0 || coset.nullity() < self.plans.nullity() {
            return Estimate::without_proof(step);
        }
        let needed_radius = incumbent.limit().saturating_sub(self.forced) / self.sets;
        Estimate { step, proof: self.seconds(coset.nullity(), needed_radius).max(step) }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(coset) = &mut self.coset else {
            let coset = self.coset.insert(self.plans.to_coset(budget)?);
            self.memory = budget.hold(coset.bytes());
            self.typical = coset.costs.typical();
            return Ok(Outcome::Unfinished);
        };
        let is_whole = coset.nullity() == self.plans.nullity();
        // The cells in which plans differ.
        let mut unused = vec![0; coset.base.words().len()];
        for direction in &coset.directions {
            for (unused, word) in unused.iter_mut().zip(direction.words()) {
                *unused |= word;
            }
        }
        let shared = unused.iter().zip(coset.base.words()).map(|(unused, word)| word & !unused);
        self.forced = weigh(coset, shared);

        let mut sets = 0;
        while let Some(weights) = take_information_set(coset, &mut unused, budget)? {
            let mut moves = weights.iter().copied().zip(&coset.directions).collect_vec();
            moves.sort_by_cached_key(|&(weight, _)| weight);
            Lister { coset, incumbent, budget, words: 0 }.list(&coset.base, &moves, self.radius)?;
            sets += 1;
            let least_unlisted = self.forced + sets * (self.radius + 1);
            if is_whole {
                // A listed plan above the limit was not offered.
                incumbent.raise_bound(least_unlisted.min(incumbent.limit() + 1));
                if least_unlisted > incumbent.limit() {
                    return Ok(Outcome::Proven);
                }
            }
            if self.radius >= weights.iter().sum() {
                return Ok(if is_whole { Outcome::Proven } else { Outcome::GaveUp });
            }
        }
        self.sets = sets;
        self.radius += self.typical.div_ceil(2);
        Ok(Outcome::Unfinished)
    }
}

/// The number of ways to choose `k` of `n` things.
fn binomial(n: u64, k: u64) -> f64 {
    // Beyond this many factors, the product is past the range of a float anyway.
    let k = k.min(f64::MAX_EXP as u64);
    (0..k).map(|taken| (n - taken) as f64 / (taken + 1) as f64).product()
}

/// Picks an information set among the `unused` cells, if there is one, and returns their weights.
///
/// Its cells are the pivots of a Gauss–Jordan elimination. Afterwards each direction presses one
/// of them, and the base presses none.
fn take_information_set(
    coset: &mut BitCoset,
    unused: &mut [u64],
    budget: &Budget,
) -> Result<Option<Vec<u64>>, Stop> {
    let mut weights = Vec::new();
    for index in 0..coset.directions.len() {
        budget.check()?;
        let words = coset.directions[index].words().iter();
        let candidates = words.zip(&*unused).map(|(word, unused)| word & unused);
        let Some((word, bits)) = candidates.enumerate().find(|&(_, bits)| bits != 0) else {
            return Ok(None);
        };
        let pivot = 64 * word + bits.trailing_zeros() as usize;
        weights.push(coset.weight(pivot));
        unused[word] ^= 1 << (pivot % 64);
        let (before, rest) = coset.directions.split_at_mut(index);
        let (pivot_row, after) = rest.split_first_mut().expect("the index is in range");
        vectorize!(_ => for row in before.iter_mut().chain(after).chain([&mut coset.base]) {
            if row.get(pivot) {
                *row ^= pivot_row;
            }
        });
    }
    Ok(Some(weights))
}

/// Lists the plans within a radius, depth first.
struct Lister<'a> {
    coset: &'a BitCoset,
    incumbent: &'a Incumbent,
    budget: &'a Budget<'a>,
    /// The work done since the budget was last checked.
    words: u64,
}

impl Lister<'_> {
    /// Offers `plan` plus every sum of `moves` whose weights are within `radius`. A move is a
    /// direction with the weight of its pivot, and the lightest come first.
    fn list(&mut self, plan: &Bits, moves: &[(u64, &Bits)], radius: u64) -> Result<(), Stop> {
        if weigh(self.coset, plan.words().iter().copied()) <= self.incumbent.limit() {
            self.incumbent.offer(Presses::Bits(plan.clone()));
        }
        self.words += (moves.len() as u64 + 1) * (plan.words().len() as u64 + OVERHEAD_WORDS);
        if self.words > WORDS_PER_CHECK {
            self.words = 0;
            self.budget.check()?;
        }
        for (index, &(weight, direction)) in moves.iter().enumerate() {
            let Some(left) = radius.checked_sub(weight) else { break };
            // At the last level, weigh the sum first. Most plans need not be built.
            let sum = plan.words().iter().zip(direction.words()).map(|(a, b)| a ^ b);
            if left < weight && weigh(self.coset, sum) > self.incumbent.limit() {
                continue;
            }
            let mut next = plan.clone();
            next ^= direction;
            self.list(&next, &moves[index + 1..], left)?;
        }
        Ok(())
    }
}

/// The cost of the presses in `words`.
#[inline(always)]
fn weigh(coset: &BitCoset, words: impl Iterator<Item = u64>) -> u64 {
    if coset.costs.are_plain() {
        return vectorize!(_ => words.map(|word| u64::from(word.count_ones())).sum());
    }
    let mut cost = 0;
    for (index, word) in words.enumerate() {
        cost += ones(&[word]).map(|bit| coset.weight(64 * index + bit)).sum::<u64>();
    }
    cost
}
