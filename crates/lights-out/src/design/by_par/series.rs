//! Counts by par as polynomials, in which the coefficient of xᵖ counts the positions of par p.
//!
//! The polynomial of independent sets of buttons is the product of their polynomials.

use grid_core::Stop;
use grid_core::search::Budget;
use num_bigint::BigUint;

/// The counts for `buttons` that are in no quiet pattern: P = Qⁿ, where Q = 1 + x + … + x^(K−1).
///
/// Comparing the coefficients of P′·Q = n·P·Q′ gives k·pₖ = Σ ((n + 1)·j − k)·pₖ₋ⱼ, for j from 1 to
/// K − 1. This is J. C. P. Miller's recurrence. For two states it gives the binomial coefficients.
pub(super) fn of_forced(buttons: usize, states: u8, budget: &Budget) -> Result<Vec<BigUint>, Stop> {
    let highest_digit = usize::from(states - 1);
    let mut counts = vec![BigUint::from(1u8)];
    for par in 1..=buttons * highest_digit {
        budget.check()?;
        let mut plain_sum = BigUint::ZERO;
        let mut weighted_sum = BigUint::ZERO;
        for digit in 1..=highest_digit.min(par) {
            plain_sum += &counts[par - digit];
            weighted_sum += &counts[par - digit] * digit;
        }
        counts.push(weighted_sum * (buttons + 1) / par - plain_sum);
    }
    Ok(counts)
}

/// The product of two polynomials.
pub(super) fn product(a: &[BigUint], b: &[BigUint], budget: &Budget) -> Result<Vec<BigUint>, Stop> {
    let mut counts = vec![BigUint::ZERO; a.len() + b.len() - 1];
    for (par, factor) in b.iter().enumerate() {
        budget.check()?;
        for (count, other) in counts[par..].iter_mut().zip(a) {
            *count += factor * other;
        }
    }
    Ok(counts)
}
