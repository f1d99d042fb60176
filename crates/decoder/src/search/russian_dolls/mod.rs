//! Russian doll search (Verfaillie, Lemaître and Schiex, 1996), for a kernel with two sides.
//!
//! Under some wirings, such as the square pattern, a few *patterns* of presses along any one row
//! change nothing. So do a few along any one column, and their sums are the whole kernel. Once each
//! row has its pattern, each column can choose alone. So we branch only on the rows.
//!
//! A *doll* is the puzzle of the rows from some row on. The dolls are solved from the smallest up.
//! The rows that are not yet chosen cost at least as much as their own doll, which is the bound.
//!
//! | File | Job |
//! |---|---|
//! | `lines` | finds the patterns, and checks that they span the kernel |
//! | `sums` | prices a choice for the rows |
//! | `branch` | searches one doll |

mod branch;
mod lines;
mod sums;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use super::budget::Budget;
use super::code::Coset;
use super::engine::{Engine, Estimate, Outcome};
use super::incumbent::Incumbent;
use super::listing::check_list_memory;
use super::ties::Ties;
use crate::Stop;
use branch::Branching;
use lines::Sides;
use sums::{Sums, Vector};

/// With more buttons, a cost might not fit in 32 bits.
const MOST_BUTTONS: usize = 400_000;

/// The measured times to prepare one button, and to add one vector.
const BUTTON_SECONDS: f64 = 1.5e-6;
const VECTOR_SECONDS: f64 = 1.2e-9;

/// A row with p patterns multiplies the work by about p to this power. The bound saves the rest.
const GROWTH: f64 = 0.6;

/// A doll that takes longer than this is shared among the threads.
const SECONDS_FOR_THREADS: f64 = 2e-3;

/// The engines of this module that apply to `coset`.
pub(super) fn engines(coset: &Coset) -> Vec<Box<dyn Engine>> {
    let code = &coset.code;
    let has_strides = || (0..code.len()).any(|button| code.costs.price(button).stride > 1);
    if code.places.is_none() || code.len() > MOST_BUTTONS || has_strides() {
        return Vec::new();
    }
    vec![Box::new(RussianDolls { coset: coset.clone(), dolls: None })]
}

struct RussianDolls {
    coset: Coset,
    /// `None` before the first step.
    dolls: Option<Dolls>,
}

struct Dolls {
    sums: Sums,
    /// The first row of the next doll.
    first: usize,
    /// For each row from that one on, the least cost of the rows after it.
    after: Vec<u32>,
    /// A pattern for each row. From the row after `first` on, they are the best of their doll.
    choice: Vec<usize>,
    /// The expected time of the slowest doll so far.
    seconds: f64,
}

impl Engine for RussianDolls {
    fn estimate(&self, _: &Incumbent) -> Estimate {
        let Some(dolls) = &self.dolls else {
            return Estimate::without_proof(self.coset.code.len() as f64 * BUTTON_SECONDS);
        };
        Estimate { step: dolls.times().next().unwrap_or(0.0), proof: dolls.times().sum() }
    }

    fn step(&mut self, incumbent: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(dolls) = &mut self.dolls else {
            let Some(sides) = Sides::new(&self.coset.code, budget)? else {
                return Ok(Outcome::GaveUp);
            };
            let rows = sides.rows.len();
            let sums = Sums::new(&self.coset, sides, budget)?;
            let (after, choice) = (vec![0; rows], vec![0; rows]);
            self.dolls = Some(Dolls { sums, first: rows - 1, after, choice, seconds: 1e-6 });
            return Ok(Outcome::Unfinished);
        };
        // The best of each doll is the start of a good plan.
        if incumbent.collector().is_none() {
            let choice = dolls.extended(0, budget)?.0;
            incumbent.offer(dolls.sums.ties(&choice, 1, budget)?.first.swap_remove(0));
        }
        if dolls.first == 0 {
            return dolls.solve_whole(incumbent, budget).map(|()| Outcome::Proven);
        }
        incumbent.raise_bound(dolls.solve_next(budget)?.into());
        Ok(Outcome::Unfinished)
    }
}

impl Dolls {
    /// The expected times of the dolls that are left.
    fn times(&self) -> impl Iterator<Item = f64> {
        self.sums.sides.rows[..=self.first].iter().rev().scan(self.seconds, |seconds, row| {
            *seconds *= (row.patterns.len() as f64).powf(GROWTH);
            Some(*seconds)
        })
    }

    /// A good choice for the rows from `first` on, and its cost. The rows join the last doll one by
    /// one. Then each takes its best pattern beside the others, for as long as that helps.
    fn extended(&self, first: usize, budget: &Budget) -> Result<(Vec<usize>, u32), Stop> {
        let (sums, mut choice) = (&self.sums, self.choice.clone());
        let mut sum = vec![Vector::default(); sums.len];
        for (row, &pattern) in choice.iter().enumerate().skip(self.first + 1) {
            sums.change(&mut sum, (row, pattern), u32::wrapping_add);
        }
        let mut choose = |row: usize, is_in_sum: bool| {
            if is_in_sum {
                sums.change(&mut sum, (row, choice[row]), u32::wrapping_sub);
            }
            let patterns = 0..sums.sides.rows[row].patterns.len();
            let least = patterns.map(|pattern| (sums.cost_with(&sum, row, pattern), pattern)).min();
            let cost;
            (cost, choice[row]) = least.expect("no press is a pattern");
            sums.change(&mut sum, (row, choice[row]), u32::wrapping_add);
            cost
        };
        let mut before = (first..=self.first).rev().fold(0, |_, row| choose(row, false));
        loop {
            budget.check()?;
            let after = (first..self.choice.len()).fold(0, |_, row| choose(row, true));
            if std::mem::replace(&mut before, after) == after {
                return Ok((choice, after));
            }
        }
    }

    /// Tells `found` of the next doll's choices within `limit`, and returns the expected time taken.
    fn search(&self, limit: i64, found: branch::Found, budget: &Budget) -> Result<f64, Stop> {
        let Self { sums, first, after, .. } = self;
        let choices = sums.sides.choices(*first);
        let branching =
            Branching { sums, first: *first, choices, after, limit: limit.into(), found };
        let is_long = self.times().next() > Some(SECONDS_FOR_THREADS);
        Ok(branching.search(is_long, budget)? as f64 * (sums.len + 4) as f64 * VECTOR_SECONDS)
    }

    /// Solves the next doll, which is not the whole puzzle, and returns its least cost.
    fn solve_next(&mut self, budget: &Budget) -> Result<u32, Stop> {
        let (choice, cost) = self.extended(self.first, budget)?;
        let best = Mutex::new((cost, choice[self.first..].to_vec()));
        let found = |choice: &[usize], cost: u32| {
            let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
            *best = (cost, choice.to_vec()).min(std::mem::take(&mut best));
            Ok(i64::from(cost) - 1)
        };
        let seconds = self.search(i64::from(cost) - 1, &found, budget)?;
        let (cost, choice) = best.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.choice[self.first..].copy_from_slice(&choice);
        self.seconds = self.seconds.max(seconds);
        self.first -= 1;
        self.after[self.first] = cost;
        Ok(cost)
    }

    /// Finds the first of the cheapest plans, or all their ties.
    fn solve_whole(&self, incumbent: &Incumbent, budget: &Budget) -> Result<(), Stop> {
        let listed = incumbent.collector().map_or(1, |collector| collector.listed);
        let all = Mutex::new(Ties::union(Vec::new(), listed));
        let found = |choice: &[usize], _| {
            let mut ties = self.sums.ties(choice, listed, budget)?;
            if incumbent.collector().is_some() {
                let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
                let before = std::mem::replace(&mut *all, Ties::union(Vec::new(), listed));
                *all = Ties::union(vec![before, ties], listed);
                check_list_memory(&all.count, listed, self.sums.coset.base.len(), budget)?;
            } else {
                incumbent.offer(ties.first.swap_remove(0));
            }
            Ok(incumbent.limit() as i64)
        };
        self.search(incumbent.limit() as i64, &found, budget)?;
        if let Some(collector) = incumbent.collector() {
            collector.settle(all.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
        Ok(())
    }
}
