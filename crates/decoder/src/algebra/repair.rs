//! The lights whose change alone makes a target reachable.
//!
//! Call weights w on the lights an *invariant* if no press changes the weighted sum: wA = 0. The
//! invariants are the kernel of the transposed system. A target b can be reached exactly if
//! w·b = 0 for every invariant. That holds modulo any number, prime or not.
//!
//! Taking d from light i takes d·wᵢ from the sum. So that *repairs* the target exactly if
//!
//! ```text
//! d · wᵢ ≡ w · b
//! ```
//!
//! for each w in a set that generates the invariants. One pass over w tests all lights at once.

use base::{Error, require};
use itertools::Itertools;

use super::system::System;
use crate::matrix::Matrix;
use crate::ring::MAX_BYTE_MODULUS;
use crate::{Budget, Stop};

/// Invariants of this many entries in all are found in a moment, whatever the budget.
const BRIEF_ENTRIES: usize = 1 << 16;

/// A set of amounts: bit d stands for the amount d.
type Amounts = u16;

/// Why there is no result.
enum Halt {
    Stopped(Stop),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Matrix {
    /// For each row, the least amount whose subtraction from that row alone makes one of `targets`
    /// reachable, or 0 if there is none. All are 0 if a target can be reached as it is.
    ///
    /// A row of zeros that `is_row` rejects stands for nothing, and gets 0. The inner result is an
    /// error if the budget ran out. This needs no [`Decoder`](crate::Decoder), because it
    /// eliminates the transpose.
    ///
    /// # Errors
    /// If the modulus is above 10, and as for [`Decoder::new`](crate::Decoder::new) and
    /// [`Decoder::solve`](crate::Decoder::solve).
    pub fn repairs(
        &self,
        targets: &[Vec<u16>],
        is_row: &dyn Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Result<Vec<u16>, Stop>, Error> {
        self.check()?;
        let most = MAX_BYTE_MODULUS;
        require!(self.modulus() <= most, "repairs need a modulus from 2 to {most}");
        targets.iter().try_for_each(|target| self.check_vector(target))?;
        match least_repairs(self, targets, is_row, budget) {
            Ok(amounts) => Ok(Ok(amounts)),
            Err(Halt::Stopped(stop)) => Ok(Err(stop)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn least_repairs(
    matrix: &Matrix,
    targets: &[Vec<u16>],
    is_row: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Vec<u16>, Halt> {
    budget.check().map_err(Halt::Stopped)?;
    let go_on = |bytes| {
        if budget.account().has_room(bytes) { budget.check() } else { Err(Stop::Memory) }
    };
    let transposed = System::of_weights(matrix, &|bytes| go_on(bytes).map_err(Halt::Stopped))?;
    let mut repairs = vec![0; matrix.rows()];
    for target in targets {
        match repairs_for(target, &transposed, is_row, budget).map_err(Halt::Stopped)? {
            Some(found) => repairs.iter_mut().zip(found).for_each(|(all, found)| *all |= found),
            None => return Ok(vec![0; matrix.rows()]),
        }
    }
    let least = |amounts: Amounts| if amounts == 0 { 0 } else { amounts.trailing_zeros() as u16 };
    Ok(repairs.into_iter().map(least).collect())
}

/// The amounts that repair each light, or `None` if `target` can be reached as it is. Only one
/// invariant is held at a time, and only its lights of weight other than 0 are visited.
fn repairs_for(
    target: &[u16],
    transposed: &System,
    is_row: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Option<Vec<Amounts>>, Stop> {
    let ring = transposed.echelon.ring;
    let mut scratch = ring.zeros(target.len());
    let mut repairs = vec![Amounts::MAX; target.len()];
    let mut entries = 0;
    // An invariant is *broken* if it gives the target a sum other than 0. A light repairs the
    // target only if it has a weight in each broken one, so we count in how many it has.
    let mut broken = 0;
    let mut broken_with_light = vec![0; target.len()];
    for column in transposed.free_columns() {
        if !is_row(transposed.unknowns[column]) {
            continue;
        }
        let weights = transposed.generator(column, &mut scratch).into_iter();
        let weights = weights.map(|(light, weight)| (light as usize, weight));
        let weights = weights.collect_vec();
        entries = weights.len().saturating_add(entries);
        if entries > BRIEF_ENTRIES {
            budget.check()?;
        }
        let mut sum = 0;
        for &(light, weight) in &weights {
            sum = ring.plus_times(sum, weight, target[light]);
        }

        let mut fitting = vec![0; usize::from(ring.modulus)];
        for (weight, amount) in (1..ring.modulus).cartesian_product(1..ring.modulus) {
            if ring.times(amount, weight) == sum {
                fitting[usize::from(weight)] |= 1 << amount;
            }
        }
        for &(light, weight) in &weights {
            repairs[light] &= fitting[usize::from(weight)];
        }

        if sum != 0 {
            broken += 1;
            let mut is_any_left = false;
            for &(light, _) in &weights {
                broken_with_light[light] += 1;
                is_any_left |= broken_with_light[light] == broken && repairs[light] != 0;
            }
            if !is_any_left {
                break;
            }
        }
    }
    if broken == 0 {
        return Ok(None);
    }
    for (amounts, count) in repairs.iter_mut().zip(broken_with_light) {
        if count < broken {
            *amounts = 0;
        }
    }
    Ok(Some(repairs))
}
