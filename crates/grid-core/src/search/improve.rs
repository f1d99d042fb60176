//! Making a plan good when the fewest presses can't be proven in time.

use itertools::Itertools;

use super::budget::Budget;
use super::coset::Coset;
use super::found::Found;
use crate::Stop;
use crate::random::Random;

/// The directions searched at a time: about a tenth of a second of work.
const ROUND: usize = 28;

/// The search that is run on each smaller coset, with a known lower bound.
type Subsearch = fn(&Coset, u64, &Budget) -> Found;

/// Searches the symmetric plans, starting with those that have the most symmetries.
///
/// Where a symmetric position has such plans, their presses come in twos, fours or eights, so their
/// counts vary far more than those of other plans. The best plan need not be symmetric.
pub(super) fn by_symmetry(
    coset: &Coset,
    (rows, cols): (usize, usize),
    fewest: Subsearch,
    found: &mut Found,
    budget: &Budget,
) {
    let mirrors: [&dyn Fn(usize, usize) -> usize; 3] = [
        &|row, col| row * cols + (cols - 1 - col),
        &|row, col| (rows - 1 - row) * cols + col,
        &|row, col| col * cols + row,
    ];
    let mut chain: Vec<Coset> = Vec::new();
    for mirror in &mirrors[..if rows == cols { 3 } else { 2 }] {
        let fixed = chain
            .last()
            .unwrap_or(coset)
            .symmetric_under(|cell| mirror(cell / cols, cell % cols), budget);
        chain.extend(fixed);
    }
    for (index, symmetric) in chain.iter().enumerate().rev() {
        let budget = budget.share(index as u32 + 1).without_bounds();
        found.offer(&fewest(symmetric, 0, &budget).plan, &budget);
    }
}

/// Large neighbourhood search (Shaw, 1998): moves to the best plan within a few random directions,
/// again and again, until the budget runs out.
pub(super) fn by_rounds(
    coset: &Coset,
    fewest: Subsearch,
    found: &mut Found,
    budget: &Budget,
) -> Stop {
    let mut random = Random::new(0);
    let budget = budget.without_bounds();
    let mut order = coset.directions.iter().collect_vec();
    loop {
        random.shuffle(&mut order);
        let directions = order.iter().take(ROUND).map(|&direction| direction.clone()).collect();
        let round =
            fewest(&Coset::new(found.plan.clone(), directions, coset.classes.clone()), 0, &budget);
        found.offer(&round.plan, &budget);
        if let Some(stop) = round.stop.or(budget.check().err()) {
            return stop;
        }
        // One round has searched every direction that fitted in memory.
        if order.len() <= ROUND {
            return Stop::Memory;
        }
    }
}
