//! The search of one doll: a pattern for each of its rows in turn, depth first.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use base::simd::Simd;
use base::vectorize;

use super::sums::{Sums, Vector};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::meter::Meter;

/// The threads share at least this many jobs, since their sizes differ widely.
const JOBS: usize = 256;

/// Is told the patterns of the doll's rows and their cost, from any thread. It returns a new limit.
pub(super) type Found<'a> = &'a (dyn Fn(&[usize], u32) -> Result<i64, Stop> + Sync);

pub(super) struct Branching<'a> {
    pub(super) sums: &'a Sums,
    /// The doll's first row, and the patterns to try for each of its rows.
    pub(super) first: usize,
    pub(super) choices: Vec<Vec<usize>>,
    /// For each row, the least cost of the rows after it.
    pub(super) after: &'a [u32],
    /// Choices that cost more are of no use.
    pub(super) limit: AtomicI64,
    pub(super) found: Found<'a>,
}

impl Branching<'_> {
    /// Reports every choice within the limit, and returns the number of partial choices priced.
    pub(super) fn search(&self, is_long: bool, budget: &Budget) -> Result<u64, Stop> {
        let (mut jobs, mut fixed) = (1, 0);
        while is_long && jobs < JOBS && fixed < self.choices.len() {
            jobs *= self.choices[fixed].len();
            fixed += 1;
        }
        let nodes = AtomicU64::new(0);
        budget.run(jobs as u64, |job| {
            let mut rest = job as usize;
            let mut choices = self.choices.iter().map(Vec::as_slice).collect::<Vec<_>>();
            for patterns in &mut choices[..fixed] {
                (*patterns, rest) =
                    (&patterns[rest % patterns.len()..][..1], rest / patterns.len());
            }
            nodes.fetch_add(vectorize!(simd => self.walk(simd, &choices, budget))?, Relaxed);
            Ok(())
        })?;
        Ok(nodes.into_inner())
    }

    #[inline(always)]
    fn walk<S: Simd>(&self, _: S, choices: &[&[usize]], budget: &Budget) -> Result<u64, Stop> {
        let mut meter = Meter::new(budget);
        let mut nodes = 0;
        // The patterns of the rows so far, their sum, and the patterns that each row has yet to try.
        let mut chosen = Vec::with_capacity(choices.len());
        let mut sum = vec![Vector::default(); self.sums.len];
        let mut untried = vec![choices[0].iter()];
        while let Some(patterns) = untried.last_mut() {
            let row = self.first + chosen.len();
            let Some(&pattern) = patterns.next() else {
                untried.pop();
                if let Some(pattern) = chosen.pop() {
                    self.sums.change(&mut sum, (row - 1, pattern), u32::wrapping_sub);
                }
                continue;
            };
            nodes += 1;
            meter.add(self.sums.len)?;
            let cost = self.sums.cost_with(&sum, row, pattern);
            if i64::from(cost + self.after[row]) > self.limit.load(Relaxed) {
                continue;
            }
            chosen.push(pattern);
            if let Some(next) = choices.get(chosen.len()) {
                self.sums.change(&mut sum, (row, pattern), u32::wrapping_add);
                untried.push(next.iter());
            } else {
                budget.check()?;
                self.limit.fetch_min((self.found)(&chosen, cost)?, Relaxed);
                chosen.pop();
            }
        }
        Ok(nodes)
    }
}
