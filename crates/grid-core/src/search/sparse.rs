//! Finding and proving plans with few presses, whatever the nullity.
//!
//! An *information set* is d cells that decide the plan. List the plans that press at most t of
//! them. Any plan not listed presses more than t there; and if that is done for m sets that share
//! no cell, it presses at least m·(t + 1) in all. So a position a few presses from the goal is
//! proven at once, even among 2¹²⁸ solutions. This is the Brouwer–Zimmermann bound.

use super::{Budget, Coset, Found};
use crate::{Bits, Stop, vectorize};

/// The search gives up once a proof would take more plans than this.
const MAX_PLANS: f64 = 1e11;

/// Improves `found`, and says whether it is now proven. If the coset is not `whole`, it can't be.
pub(super) fn search(
    mut coset: Coset,
    whole: bool,
    found: &mut Found,
    budget: &Budget,
) -> Result<bool, Stop> {
    let nullity = coset.directions.len();
    let mut movable = vec![0; coset.base.words().len()];
    for direction in &coset.directions {
        movable.iter_mut().zip(direction.words()).for_each(|(movable, word)| *movable |= word);
    }
    let fixed: u64 = movable
        .iter()
        .zip(coset.base.words())
        .map(|(movable, word)| u64::from((word & !movable).count_ones()))
        .sum();

    for radius in 0..=nullity {
        let (mut unused, mut sets) = (movable.clone(), 0);
        while take_information_set(&mut coset, &mut unused, budget)? {
            let count = found.plan.count_ones();
            Lister { found, count, budget, words: 0 }.list(
                &coset.base,
                &coset.directions,
                radius,
            )?;
            sets += 1;
            let (unlisted, count) = (fixed + sets * (radius as u64 + 1), found.plan.count_ones());
            if whole {
                found.raise_bound(unlisted.min(count), budget);
                if unlisted > count || radius == nullity {
                    return Ok(true);
                }
            }
        }
        let needed =
            ((found.plan.count_ones().saturating_sub(fixed)) / sets.max(1)).min(nullity as u64 / 2);
        let plans: f64 =
            (0..needed).map(|taken| (nullity as u64 - taken) as f64 / (taken + 1) as f64).product();
        if radius >= 2 && (plans > MAX_PLANS || !whole) {
            break;
        }
    }
    Ok(false)
}

/// Picks an information set among the `unused` cells, if there is one, and rewrites the coset so
/// that each direction presses one cell of it and the base presses none.
fn take_information_set(
    coset: &mut Coset,
    unused: &mut [u64],
    budget: &Budget,
) -> Result<bool, Stop> {
    for index in 0..coset.directions.len() {
        budget.check()?;
        let free = coset.directions[index]
            .words()
            .iter()
            .zip(&*unused)
            .map(|(word, unused)| word & unused);
        let Some((word, bits)) = free.enumerate().find(|&(_, bits)| bits != 0) else {
            return Ok(false);
        };
        let cell = 64 * word + bits.trailing_zeros() as usize;
        unused[word] ^= 1 << (cell % 64);
        let (before, rest) = coset.directions.split_at_mut(index);
        let (pivot, after) = rest.split_first_mut().expect("the index is in range");
        vectorize!(_ => for row in before.iter_mut().chain(after).chain([&mut coset.base]) {
            if row.get(cell) {
                *row ^= pivot;
            }
        });
    }
    Ok(true)
}

struct Lister<'a> {
    found: &'a mut Found,
    count: u64,
    budget: &'a Budget<'a>,
    /// The work done since the last check.
    words: usize,
}

impl Lister<'_> {
    /// Offers `plan` plus every sum of up to `radius` of `directions`.
    fn list(&mut self, plan: &Bits, directions: &[Bits], radius: usize) -> Result<(), Stop> {
        if plan.count_ones() <= self.count {
            self.found.offer(plan, self.budget);
            self.count = self.found.plan.count_ones();
        }
        self.words += (directions.len() + 1) * (plan.words().len() + 8);
        if self.words > 1 << 20 {
            self.words = 0;
            self.budget.check()?;
        }
        for (index, direction) in directions.iter().enumerate().filter(|_| radius > 0) {
            let words = plan.words().iter().zip(direction.words());
            if radius > 1
                || vectorize!(_ => words.map(|(a, b)| u64::from((a ^ b).count_ones())).sum::<u64>())
                    <= self.count
            {
                let mut next = plan.clone();
                next ^= direction;
                self.list(&next, &directions[index + 1..], radius - 1)?;
            }
        }
        Ok(())
    }
}
