//! Making a plan good when the fewest presses can't be proven in time.

use itertools::Itertools;

use super::{Budget, Coset, Found, fewest};
use crate::Stop;
use crate::random::Random;

/// The directions searched at a time: about a tenth of a second of work.
const ROUND: usize = 28;

/// Searches the plans that are symmetric, from the most to the least so.
///
/// Where a symmetric position has such plans, their presses come in twos, fours or eights, so their
/// counts spread far wider than the others'. The fewest of all need not be among them.
pub(super) fn by_symmetry(
    coset: &Coset,
    (rows, cols): (usize, usize),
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
        let fixed =
            chain.last().unwrap_or(coset).fixed_by(|cell| mirror(cell / cols, cell % cols), budget);
        chain.extend(fixed);
    }
    for (index, symmetric) in chain.iter().enumerate().rev() {
        let budget = budget.share(index as u32 + 1).without_bounds();
        found.offer(&fewest(symmetric, 0, &budget).plan, &budget);
    }
}

/// Moves to the best plan within a few random directions, again and again, until it is stopped.
pub(super) fn by_rounds(coset: &Coset, found: &mut Found, budget: &Budget) -> Stop {
    let (mut random, budget) = (Random::new(0), budget.without_bounds());
    let mut order = coset.directions.iter().collect_vec();
    loop {
        random.shuffle(&mut order);
        let directions = order.iter().take(ROUND).map(|&direction| direction.clone()).collect();
        let round =
            fewest(&Coset::new(found.plan.clone(), directions, coset.classes.clone()), 0, &budget);
        found.offer(&round.plan, &budget);
        // With no more directions than one round takes, the rest did not fit.
        if let Some(stop) =
            round.stop.or(budget.check().err()).or((order.len() <= ROUND).then_some(Stop::Memory))
        {
            return stop;
        }
    }
}
