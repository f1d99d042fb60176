//! The number of presses as a sum of waves.
//!
//! Cell c of the plan for choice y is x_c + s_c·y, where x is the base plan and the *signature*
//! s_c holds the bits that the kernel's basis has at c. The plan's *score*, its unpressed cells
//! less its pressed ones, is
//!
//! ```text
//! G(y) = Σ (−1)^(x_c + s_c·y)
//! ```
//!
//! so the fewest presses have the highest score. Cells with one signature merge into one term.

use rustc_hash::FxHashMap;

use super::Budget;
use crate::Stop;

/// The cells fall into this many classes, by the parity of their row and column.
pub(crate) const CLASSES: usize = 4;

/// The parity class of a cell, from 0 to 3, for [`Coset::new`](super::Coset::new).
#[inline]
pub fn class_of(row: usize, col: usize) -> u8 {
    (row % 2 * 2 + col % 2) as u8
}

/// Up to this nullity, a table of all signatures is quicker than a map.
const TABLE_NULLITY: usize = 8;

/// The wave `weight · (−1)^(signature·y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term {
    pub(crate) signature: u128,
    pub(crate) weight: i64,
}

/// The score of every plan, as one sum of terms for each class of cells.
#[derive(Clone, Debug)]
pub(crate) struct Spectrum {
    pub(crate) nullity: usize,
    pub(crate) cells: usize,
    pub(crate) classes: [Vec<Term>; CLASSES],
}

impl Spectrum {
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.classes.iter().flatten()
    }

    pub(crate) fn score(&self, choice: u128) -> i64 {
        let sign = |term: &Term| 1 - 2 * i64::from((term.signature & choice).count_ones() % 2);
        self.terms().map(|term| term.weight * sign(term)).sum()
    }

    /// No plan scores more: every wave at its crest.
    pub(crate) fn ceiling(&self) -> i64 {
        self.terms()
            .map(|term| if term.signature == 0 { term.weight } else { term.weight.abs() })
            .sum()
    }

    /// The fewest presses in a plan that scores at most `score`.
    pub(crate) fn presses(&self, score: i64) -> u64 {
        ((self.cells as i64 - score).max(0) as u64).div_ceil(2)
    }
}

/// Counts cells into a [`Spectrum`].
pub(crate) struct Tally {
    nullity: usize,
    table: Vec<[i64; CLASSES]>,
    map: FxHashMap<u128, [i64; CLASSES]>,
}

impl Tally {
    pub(crate) fn new(nullity: usize) -> Self {
        let table = vec![[0; CLASSES]; if nullity <= TABLE_NULLITY { 1 << nullity } else { 0 }];
        Self { nullity, table, map: FxHashMap::default() }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, class: u8, signature: u128, pressed: bool) {
        let weights = match self.table.get_mut(signature as usize) {
            Some(weights) => weights,
            None => self.map.entry(signature).or_default(),
        };
        weights[usize::from(class)] += 1 - 2 * i64::from(pressed);
    }

    /// Checks that there is room for the map to grow, and for the terms that it will become.
    pub(crate) fn check_room(&self, budget: &Budget) -> Result<(), Stop> {
        budget.check_memory(self.map.len() * 400)
    }

    pub(crate) fn finish(self, cells: usize) -> Spectrum {
        let mut classes: [Vec<Term>; CLASSES] = Default::default();
        for (signature, weights) in (0..).zip(self.table).chain(self.map) {
            for (terms, weight) in classes.iter_mut().zip(weights) {
                terms.extend((weight != 0).then_some(Term { signature, weight }));
            }
        }
        classes.iter_mut().for_each(|terms| terms.sort_unstable());
        Spectrum { nullity: self.nullity, cells, classes }
    }
}
