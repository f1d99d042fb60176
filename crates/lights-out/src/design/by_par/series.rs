//! Counts by par as polynomials, in which the coefficient of xᵖ counts the positions of par p.
//!
//! The polynomial of independent sets of buttons is the product of their polynomials.

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::design::space::Dial;

/// The counts for n equal `buttons` that are in no quiet pattern: P = Qⁿ, where Q has a term for the
/// cost of each digit. With K states and no other rule, Q = 1 + x + … + x^(K−1).
///
/// Comparing the coefficients of P′·Q = n·P·Q′ gives k·pₖ = Σ ((n + 1)·j − k)·qⱼ·pₖ₋ⱼ, for j from 1.
/// This is J. C. P. Miller's recurrence. For two states it gives the binomial coefficients.
pub(super) fn of_forced(buttons: usize, dial: Dial, budget: &Budget) -> Result<Vec<BigUint>, Stop> {
    let terms =
        (1..dial.order).map(|digit| dial.cost_of(digit) as usize).sorted_unstable().collect_vec();
    let mut counts = vec![BigUint::from(1u8)];
    for par in 1..=buttons * dial.highest_cost() as usize {
        budget.check()?;
        let mut plain_sum = BigUint::ZERO;
        let mut weighted_sum = BigUint::ZERO;
        for &cost in terms.iter().take_while(|&&cost| cost <= par) {
            plain_sum += &counts[par - cost];
            weighted_sum += &counts[par - cost] * cost;
        }
        counts.push(weighted_sum * (buttons + 1) / par - plain_sum);
    }
    Ok(counts)
}

/// The product of two polynomials.
pub(super) fn product(a: &[BigUint], b: &[BigUint], budget: &Budget) -> Result<Vec<BigUint>, Stop> {
    let mut counts = vec![BigUint::ZERO; a.len() + b.len() - 1];
    for (par, factor) in b.iter().enumerate().filter(|(_, factor)| **factor != BigUint::ZERO) {
        budget.check()?;
        for (count, other) in counts[par..].iter_mut().zip(a) {
            *count += factor * other;
        }
    }
    Ok(counts)
}
