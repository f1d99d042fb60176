//! Finding and proving plans with few presses, whatever the nullity.
//!
//! An *information set* is d cells that decide the plan. List the plans that press at most t of
//! them; t is the *radius*. Any plan not listed presses more than t there. If that is done for m
//! disjoint sets, it presses at least m·(t + 1) cells in all. So a position a few presses from the
//! goal is proven at once, even among 2¹²⁸ plans.
//!
//! This is the Brouwer–Zimmermann algorithm for the minimum distance of a linear code, applied to a
//! coset. See Grassl, "Searching for linear codes with large minimum distance" (2006).

use super::budget::Budget;
use super::coset::Coset;
use super::found::Found;
use crate::{Bits, Stop, vectorize};

/// The search gives up if a proof would list more plans than this for each set: many minutes' work.
const MAX_PLANS: f64 = 1e11;

/// The search goes on to this radius even with no proof in sight. It costs only d²/2 plans for each
/// set, and a better plan can bring the proof within reach.
const MIN_RADIUS: usize = 2;

/// The words processed between two checks of the budget: around a millisecond of work.
const WORDS_PER_CHECK: u64 = 1 << 20;

/// The fixed cost of looking at a plan, as a number of words.
const OVERHEAD_WORDS: u64 = 8;

/// Improves `found`, and says whether it is now proven the best.
///
/// A proof needs `is_whole`, which says that the coset holds every plan of the puzzle.
pub(super) fn search(
    mut coset: Coset,
    is_whole: bool,
    found: &mut Found,
    budget: &Budget,
) -> Result<bool, Stop> {
    let nullity = coset.directions.len();
    // The cells in which plans differ, and the number of presses that all plans make elsewhere.
    let mut support = vec![0; coset.base.words().len()];
    for direction in &coset.directions {
        for (support, word) in support.iter_mut().zip(direction.words()) {
            *support |= word;
        }
    }
    let mut forced = 0;
    for (support, word) in support.iter().zip(coset.base.words()) {
        forced += u64::from((word & !support).count_ones());
    }

    for radius in 0..=nullity {
        let mut unused = support.clone();
        let mut sets = 0;
        while take_information_set(&mut coset, &mut unused, budget)? {
            let best = found.plan.count_ones();
            let mut lister = Lister { found, best, budget, words: 0 };
            lister.list(&coset.base, &coset.directions, radius)?;
            sets += 1;
            if is_whole {
                let best = found.plan.count_ones();
                let least_unlisted = forced + sets * (radius as u64 + 1);
                found.raise_bound(least_unlisted.min(best), budget);
                if least_unlisted > best || radius == nullity {
                    return Ok(true);
                }
            }
        }
        let needed_radius = found.plan.count_ones().saturating_sub(forced) / sets.max(1);
        // Binomial coefficients are largest in the middle.
        let plans = binomial(nullity as u64, needed_radius.min(nullity as u64 / 2));
        if radius >= MIN_RADIUS && (plans > MAX_PLANS || !is_whole) {
            break;
        }
    }
    Ok(false)
}

/// The number of ways to choose `k` of `n` things.
fn binomial(n: u64, k: u64) -> f64 {
    (0..k).map(|taken| (n - taken) as f64 / (taken + 1) as f64).product()
}

/// Picks an information set among the `unused` cells, and says whether there was one.
///
/// Its cells are the pivots of a Gauss–Jordan elimination. Afterwards each direction presses one
/// of them, and the base presses none.
fn take_information_set(
    coset: &mut Coset,
    unused: &mut [u64],
    budget: &Budget,
) -> Result<bool, Stop> {
    for index in 0..coset.directions.len() {
        budget.check()?;
        let words = coset.directions[index].words().iter();
        let candidates = words.zip(&*unused).map(|(word, unused)| word & unused);
        let Some((word, bits)) = candidates.enumerate().find(|&(_, bits)| bits != 0) else {
            return Ok(false);
        };
        let pivot = 64 * word + bits.trailing_zeros() as usize;
        unused[word] ^= 1 << (pivot % 64);
        let (before, rest) = coset.directions.split_at_mut(index);
        let (pivot_row, after) = rest.split_first_mut().expect("the index is in range");
        vectorize!(_ => for row in before.iter_mut().chain(after).chain([&mut coset.base]) {
            if row.get(pivot) {
                *row ^= pivot_row;
            }
        });
    }
    Ok(true)
}

/// Lists the plans within a radius, depth first.
struct Lister<'a> {
    found: &'a mut Found,
    /// The number of presses in `found`.
    best: u64,
    budget: &'a Budget<'a>,
    /// The work done since the budget was last checked.
    words: u64,
}

impl Lister<'_> {
    /// Offers `plan` plus every sum of up to `radius` of `directions`.
    fn list(&mut self, plan: &Bits, directions: &[Bits], radius: usize) -> Result<(), Stop> {
        if plan.count_ones() <= self.best {
            self.found.offer(plan, self.budget);
            self.best = self.found.plan.count_ones();
        }
        self.words += (directions.len() as u64 + 1) * (plan.words().len() as u64 + OVERHEAD_WORDS);
        if self.words > WORDS_PER_CHECK {
            self.words = 0;
            self.budget.check()?;
        }
        if radius == 0 {
            return Ok(());
        }
        for (index, direction) in directions.iter().enumerate() {
            // At the last level, count the presses first. Most plans need not be built.
            if radius == 1 && hamming_distance(plan, direction) > self.best {
                continue;
            }
            let mut next = plan.clone();
            next ^= direction;
            self.list(&next, &directions[index + 1..], radius - 1)?;
        }
        Ok(())
    }
}

/// The number of places where `a` and `b` differ.
#[inline(always)]
fn hamming_distance(a: &Bits, b: &Bits) -> u64 {
    let words = a.words().iter().zip(b.words());
    vectorize!(_ => words.map(|(a, b)| u64::from((a ^ b).count_ones())).sum())
}
