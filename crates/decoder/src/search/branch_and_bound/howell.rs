//! The generators of a code in reduced Howell form, with the buttons in reading order.
//!
//! Each row starts at a later button than the one before, its *pivot*, with a digit that divides K.
//! The elements of the code that are 0 before some button are sums of the rows that start at it or
//! later. So a plan's digits can be chosen from left to right, and each choice can be completed.

use crate::Stop;
use crate::ring::Ring;
use crate::search::code::Code;
use crate::search::meter::Meter;

pub(super) struct Row {
    pub(super) pivot: usize,
    /// The digit at the pivot.
    pub(super) leading: u16,
    /// A digit for each button.
    pub(super) digits: Vec<u16>,
}

impl Row {
    /// Adds the row to `vector`, `times` times.
    #[inline]
    pub(super) fn add_to(&self, ring: Ring, vector: &mut [u16], times: u16) {
        ring.add_numbers(&mut vector[self.pivot..], &self.digits[self.pivot..], times);
    }
}

/// Makes the digit of `vector` at each pivot as small as it can be. Two vectors that differ by a
/// sum of the `rows` become the same.
#[inline]
pub(super) fn reduce(ring: Ring, vector: &mut [u16], rows: &[Row]) {
    for row in rows {
        if vector[row.pivot] >= row.leading {
            row.add_to(ring, vector, ring.modulus - vector[row.pivot] / row.leading);
        }
    }
}

pub(super) fn howell_form(code: &Code, meter: &mut Meter) -> Result<Vec<Row>, Stop> {
    let ring = Ring::new(code.modulus);
    let len = code.len();
    let mut waiting = Vec::new();
    for generator in &code.generators {
        let mut digits = vec![0; len];
        for &(button, digit) in &generator.entries {
            digits[button as usize] = digit;
        }
        waiting.push(digits);
        meter.add(len)?;
    }

    let mut rows = Vec::new();
    for pivot in 0..len {
        meter.add(waiting.len())?;
        let Some(first) = waiting.iter().position(|digits| digits[pivot] > 0) else { continue };
        let mut held = waiting.swap_remove(first);
        // Euclid's algorithm leaves one vector that is not 0 at this button.
        for other in &mut waiting {
            while other[pivot] > 0 {
                let times = ring.negative(other[pivot] / held[pivot]);
                ring.add_numbers(&mut other[pivot..], &held[pivot..], times);
                if other[pivot] > 0 {
                    std::mem::swap(&mut held, other);
                }
                meter.add(len)?;
            }
        }
        let times = |factor| {
            let mut multiple = vec![0; len];
            ring.add_numbers(&mut multiple, &held, factor);
            multiple
        };
        let leading = ring.gcd(held[pivot]);
        if leading > 1 {
            waiting.push(times(ring.modulus / leading));
        }
        rows.push(Row { pivot, leading, digits: times(ring.unit_for(held[pivot])) });
    }

    for index in 1..rows.len() {
        let (earlier, later) = rows.split_at_mut(index);
        reduce(ring, &mut earlier[index - 1].digits, later);
        meter.add(later.len() * len / 8)?;
    }
    Ok(rows)
}
