//! The fewest presses with more than two states.
//!
//! Every plan is the base plus a multiple of each direction. The sums of the first few directions
//! are tabled, so trying a plan costs one vector addition for every 64 buttons. Where there are too
//! many plans for that, one with few presses can still be proven: it also presses the *free*
//! buttons little, and those decide it.

use std::sync::{Mutex, PoisonError};

use grid_core::search::Budget;
use grid_core::simd::*;
use grid_core::{Stop, vectorize};

use super::kernel::{Presses, count};
use super::ring::{Block, Ring};

/// The table stays within the first-level cache.
const TABLE_BLOCKS: usize = 400;
/// A job adds about this many blocks.
const JOB_BLOCKS: usize = 1 << 18;
/// With more blocks than this to add, the other methods go first.
const QUICK_BLOCKS: f64 = 2e9;

/// Presses that change nothing. If `choices` is the number of states, the direction presses its
/// free button once, and neither the base nor another direction presses that button.
pub(super) struct Direction {
    pub(super) digits: Vec<u8>,
    pub(super) choices: u8,
}

type Directions = [(Vec<Block>, u8)];

struct Finder<'a> {
    ring: Ring,
    budget: &'a Budget<'a>,
    /// Comparing these compares counts, and then plans in reading order.
    best: Mutex<(u64, Vec<Block>)>,
}

pub(super) fn fewest(
    states: u8,
    base: &[u8],
    directions: impl Iterator<Item = Direction>,
    budget: &Budget,
) -> Presses {
    let ring = Ring::new(states);
    let mut directions: Vec<_> =
        directions.map(|direction| (ring.vector(&direction.digits), direction.choices)).collect();
    directions.sort_by_key(|direction| direction.1);
    let start = ring.vector(base);
    let finder = Finder { best: Mutex::new((count(base), start.clone())), ring, budget };

    let mut lower_bound = 0;
    let is_quick = directions.iter().map(|direction| f64::from(direction.1)).product::<f64>()
        * start.len() as f64
        <= QUICK_BLOCKS;
    let ended = if is_quick {
        finder.try_all(&start, &directions, budget)
    } else {
        let brief = budget.share(4);
        let sparse = finder
            .descend(&directions, &brief)
            .and_then(|()| finder.by_free_presses(&start, &directions, &mut lower_bound, &brief));
        sparse.or_else(|_| finder.try_all(&finder.best().1, &directions, budget))
    };
    let (count, plan) = finder.best();
    let lower_bound = if ended.is_ok() { count } else { lower_bound.min(count) };
    Presses { digits: plan.as_flattened()[..base.len()].to_vec(), lower_bound, stop: ended.err() }
}

impl Finder<'_> {
    fn best(&self) -> (u64, Vec<Block>) {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn plus(&self, plan: &[Block], direction: &[Block], factor: u8) -> Vec<Block> {
        let mut sum = plan.to_vec();
        vectorize!(simd => self.ring.add(simd, &mut sum, direction, factor));
        sum
    }

    /// Offers `plan` plus each of the plans that stand one after another in `table`.
    #[inline(always)]
    fn offer_each<S: Simd>(&self, simd: S, plan: &[Block], table: &[Block], bar: &mut u64) {
        for entry in table.chunks_exact(plan.len()) {
            let mut presses = 0;
            // A byte holds the sum of 28 digits.
            for (plan, entry) in plan.chunks(28).zip(entry.chunks(28)) {
                let mut sums = u8x64::splat(simd, 0);
                for (a, b) in plan.iter().zip(entry) {
                    sums += self
                        .ring
                        .sum(u8x64::load_array_ref(simd, a), u8x64::load_array_ref(simd, b));
                }
                presses +=
                    u64::from(sums.to_array().iter().map(|&sum| u32::from(sum)).sum::<u32>());
            }
            if presses <= *bar {
                let offered = (presses, self.plus(plan, entry, 1));
                let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
                if offered < *best {
                    *best = offered;
                    self.budget.report_plan(presses);
                }
                *bar = best.0;
            }
        }
    }

    /// Every sum of multiples of as many `directions` as fit the table, and the directions left.
    fn table<'d>(
        &self,
        len: usize,
        mut directions: &'d Directions,
    ) -> (Vec<Block>, &'d Directions) {
        let mut table = vec![[0; 64]; len];
        while let [(direction, choices), rest @ ..] = directions
            && table.len() * usize::from(*choices) <= TABLE_BLOCKS
        {
            let multiples =
                |entry| (0..*choices).flat_map(move |factor| self.plus(entry, direction, factor));
            (table, directions) = (table.chunks(len).flat_map(multiples).collect(), rest);
        }
        (table, directions)
    }

    /// Tries `start` plus every sum of multiples of `directions`.
    fn try_all(
        &self,
        start: &[Block],
        directions: &Directions,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (table, rest) = self.table(start.len(), directions);
        // More sums than a word can count would outlast any time limit.
        let sums =
            rest.iter().fold(1, |sums: u64, direction| sums.saturating_mul(direction.1.into()));
        let per_job = JOB_BLOCKS.div_ceil(table.len() + 16 * start.len()) as u64;
        budget.run(sums.div_ceil(per_job), |job| {
            let (mut bar, mut plan) = (self.best().0, start.to_vec());
            vectorize!(simd => for mut index in job * per_job..sums.min((job + 1) * per_job) {
                plan.copy_from_slice(start);
                for (direction, choices) in rest {
                    if index == 0 {
                        break;
                    }
                    self.ring.add(simd, &mut plan, direction, (index % u64::from(*choices)) as u8);
                    index /= u64::from(*choices);
                }
                self.offer_each(simd, &plan, &table, &mut bar);
            });
            Ok(())
        })
    }

    /// Adds single directions to the best plan for as long as one of them helps.
    fn descend(&self, directions: &Directions, budget: &Budget) -> Result<(), Stop> {
        let mut before = u64::MAX;
        while self.best().0 < before {
            before = self.best().0;
            for (direction, _) in directions {
                self.try_all(&self.best().1, &[(direction.clone(), self.ring.modulus)], budget)?;
            }
        }
        Ok(())
    }

    /// Tries the plans that press the free buttons 0, 1, 2, … times, until that passes the best.
    fn by_free_presses(
        &self,
        start: &[Block],
        directions: &Directions,
        lower_bound: &mut u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (bound, free) = directions
            .split_at(directions.partition_point(|direction| direction.1 < self.ring.modulus));
        while *lower_bound <= self.best().0 {
            self.spend(start, *lower_bound, free, bound, budget)?;
            *lower_bound += 1;
            budget.report_bound(self.best().0.min(*lower_bound));
        }
        Ok(())
    }

    /// Tries each way to spend exactly `presses` on `free`, with every sum of the `bound`
    /// directions.
    fn spend(
        &self,
        plan: &[Block],
        presses: u64,
        free: &Directions,
        bound: &Directions,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if presses == 0 {
            return self.try_all(plan, bound, budget);
        }
        let most = u64::from(self.ring.modulus - 1);
        for (index, (direction, _)) in free.iter().enumerate() {
            let rest = &free[index + 1..];
            for digit in presses.saturating_sub(most * rest.len() as u64).max(1)..=presses.min(most)
            {
                self.spend(
                    &self.plus(plan, direction, digit as u8),
                    presses - digit,
                    rest,
                    bound,
                    budget,
                )?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use grid_core::SearchOptions;
    use grid_core::random::Random;
    use grid_core::search::Search;
    use itertools::{Itertools, repeat_n};

    use super::*;

    /// Four free buttons come first, then 60 others, which the planted plan leaves unpressed and
    /// any other plan presses at random.
    #[test]
    fn spending_finds_the_planted_plan_however_it_presses_the_free_buttons() {
        let (options, mut random) = (SearchOptions::default(), Random::new(1));
        let search = Search::start(&options);
        let budget = &search.budget();
        for states in [3, 4] {
            let mut digit = |free, at| match at {
                ..4 => u8::from(at == free),
                _ => random.below(states.into()) as u8,
            };
            let rows = [0, 1, 2, 3].map(|free| (0..64).map(|at| digit(free, at)).collect_vec());
            for planted in repeat_n(0..states, 4).multi_cartesian_product() {
                let added = |at: usize| (0..4).map(|free| planted[free] * rows[free][at]).sum();
                let undone = |sum: u8| (states - sum % states) % states;
                let base = repeat_n(0, 4).chain((4..64).map(added).map(undone)).collect_vec();

                let ring = Ring::new(states);
                let directions = rows.each_ref().map(|row| (ring.vector(row), states));
                let (start, expected) = (ring.vector(&base), ring.vector(&planted));
                let finder =
                    Finder { best: Mutex::new((count(&base), start.clone())), ring, budget };
                finder.by_free_presses(&start, &directions, &mut 0, budget).unwrap();
                assert_eq!(finder.best(), (count(&planted), expected));
            }
        }
    }
}
