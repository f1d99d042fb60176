//! Many targets of a small matrix modulo 2, where a target and a plan each fit in one number.
//!
//! Solving is linear: a target's solution is the sum of its lights' solutions. So one elimination
//! fills a table with an entry for each light, and a target costs a few additions.

use std::ops::BitXor;

use itertools::Itertools;

use crate::matrix::Matrix;

/// The most lights, and the most buttons.
const BITS: usize = u128::BITS as usize;
/// Up to this nullity, trying every plan is quicker than starting a search.
const MAX_NULLITY: usize = 10;

/// Some presses, and the lights that are still to be toggled after them. The first button is the
/// highest bit, so that plans compare in reading order.
#[derive(Clone, Copy, Default)]
struct Entry {
    presses: u128,
    remainder: u128,
}

impl BitXor for Entry {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { presses: self.presses ^ other.presses, remainder: self.remainder ^ other.remainder }
    }
}

impl Entry {
    /// Adds each of the `pivots` whose highest light is in the remainder, which clears that light.
    fn reduced(mut self, pivots: &[Entry]) -> Self {
        for &pivot in pivots {
            if self.remainder ^ pivot.remainder < self.remainder {
                self = self ^ pivot;
            }
        }
        self
    }
}

pub(crate) struct Table {
    buttons: usize,
    /// The entry of each light.
    lights: Vec<Entry>,
    /// Every set of presses that changes nothing.
    kernel: Vec<u128>,
}

impl Table {
    /// The table of a matrix modulo 2 that has this `nullity`. `None` if it is too large.
    pub(crate) fn new(matrix: &Matrix, nullity: usize) -> Option<Self> {
        if nullity > MAX_NULLITY || matrix.rows() > BITS || matrix.columns() > BITS {
            return None;
        }
        let mut pivots = Vec::new();
        let mut kernel = vec![0];
        for button in 0..matrix.columns() {
            let remainder = matrix.rows_of(button).iter().map(|light| 1 << light).sum();
            let entry = Entry { presses: 1 << (BITS - 1 - button), remainder }.reduced(&pivots);
            if entry.remainder == 0 {
                kernel.extend(kernel.iter().map(|presses| presses ^ entry.presses).collect_vec());
            } else {
                pivots.push(entry);
            }
        }
        let entry = |light: usize| Entry { presses: 0, remainder: 1u128 << light }.reduced(&pivots);
        let lights = (0..matrix.rows()).map(entry).collect();
        Some(Self { buttons: matrix.columns(), lights, kernel })
    }

    /// The least of the shortest plans for any of `targets`, as a digit for each button.
    pub(crate) fn best_plan(&self, targets: &[Vec<u16>]) -> Option<Vec<u8>> {
        let sums = targets.iter().map(|target| self.sum(target)).filter(|sum| sum.remainder == 0);
        let plans = sums.flat_map(|sum| self.kernel.iter().map(move |quiet| quiet ^ sum.presses));
        let best = plans.min_by_key(|&plan| (plan.count_ones(), plan))?;
        Some((0..self.buttons).map(|button| (best >> (BITS - 1 - button)) as u8 & 1).collect())
    }

    fn sum(&self, target: &[u16]) -> Entry {
        let mut sum = Entry::default();
        for (entry, &value) in self.lights.iter().zip(target) {
            // A mask is faster than a branch, which would be guessed wrong half the time.
            let mask = u128::from(value).wrapping_neg();
            sum = sum ^ Entry { presses: entry.presses & mask, remainder: entry.remainder & mask };
        }
        sum
    }
}
