//! The cost of every plan, as one Walsh–Hadamard transform.
//!
//! Cell c of the plan for choice y is x_c + s_c·y, where x is the base plan and the *signature*
//! s_c holds the bits that the kernel's basis has at c. The plan's *score* is the weight of its
//! unpressed cells minus that of its pressed ones, where the weight w_c is the cost of a press:
//!
//! ```text
//! G(y) = Σ w_c · (−1)^(x_c + s_c·y)
//! ```
//!
//! So the cheapest plan has the highest score. Cells with the same signature merge into one term.
//! The weights of the terms are the Walsh spectrum of G.

use base::Bits;
use rustc_hash::FxHashMap;

use super::symmetry::{CLASSES, Symmetry};
use crate::Stop;
use crate::search::budget::Budget;

/// The most cells in a plan.
pub(super) const MAX_CELLS: u64 = (1 << 34) - 1;

/// The signature of `cell`: its bit `i` is the cell's bit in direction `i`.
#[inline]
pub fn signature(directions: &[Bits], cell: usize) -> u128 {
    directions.iter().rev().fold(0, |bits, direction| bits << 1 | u128::from(direction.get(cell)))
}

/// The memory that one signature in the map may come to need. Its 48-byte slot is in a table that
/// is about half empty after growing. It then becomes up to four terms of 32 bytes, in vectors that
/// may be half empty too.
const BYTES_PER_SIGNATURE: usize = 400;

/// Up to this nullity, a table of all signatures takes at most 8 KiB, and is faster than a map.
const TABLE_NULLITY: usize = 8;

/// Symmetries are sought only if a class has 2 to this power times more arguments than a plan
/// has cells. A smaller search takes milliseconds, and was measured to be faster without them.
const SYMMETRY_MARGIN_BITS: usize = 10;

/// The function `weight · (−1)^(signature·y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term {
    pub(crate) signature: u128,
    pub(crate) weight: i64,
}

/// The score of every plan, as one sum of terms for each class of cells.
#[derive(Clone, Debug)]
pub struct Spectrum {
    pub(crate) nullity: usize,
    pub(crate) cells: usize,
    /// The weight of all cells together.
    pub(super) weight: i64,
    pub(crate) classes: [Vec<Term>; CLASSES],
    /// Empty, or every symmetry of the position but the identity.
    pub(super) symmetries: Vec<Symmetry>,
}

impl Spectrum {
    /// Whether the search is so long that symmetries would save time.
    pub(super) fn wants_symmetries(&self) -> bool {
        self.nullity / 2 >= self.cells.max(1).ilog2() as usize + SYMMETRY_MARGIN_BITS
    }

    pub(super) fn bytes(&self) -> usize {
        self.classes.iter().map(|terms| terms.capacity() * size_of::<Term>()).sum()
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.classes.iter().flatten()
    }

    pub(crate) fn score(&self, choice: u128) -> i64 {
        let sign = |term: &Term| 1 - 2 * i64::from((term.signature & choice).count_ones() % 2);
        self.terms().map(|term| term.weight * sign(term)).sum()
    }

    /// An upper bound on the score: every term that varies is counted as positive.
    pub(crate) fn upper_bound(&self) -> i64 {
        self.terms()
            .map(|term| if term.signature == 0 { term.weight } else { term.weight.abs() })
            .sum()
    }

    /// A lower bound on the cost of a plan that scores at most `score`.
    pub(crate) fn presses(&self, score: i64) -> u64 {
        ((self.weight - score).max(0) as u64).div_ceil(2)
    }
}

/// Adds up the cells that have the same signature and class, to make a [`Spectrum`].
pub struct SpectrumBuilder {
    nullity: usize,
    /// The weights by signature. It is empty above [`TABLE_NULLITY`], where `map` is used instead.
    table: Vec<[i64; CLASSES]>,
    map: FxHashMap<u128, [i64; CLASSES]>,
}

impl SpectrumBuilder {
    /// A builder with no cells yet.
    pub fn new(nullity: usize) -> Self {
        let table = vec![[0; CLASSES]; if nullity <= TABLE_NULLITY { 1 << nullity } else { 0 }];
        Self { nullity, table, map: FxHashMap::default() }
    }

    /// Adds a cell, which the base plan presses or not.
    #[inline(always)]
    pub fn add(&mut self, class: u8, signature: u128, pressed: bool) {
        self.add_weighted(class, signature, pressed, 1);
    }

    /// Adds a cell whose press costs `weight`.
    #[inline(always)]
    pub(super) fn add_weighted(&mut self, class: u8, signature: u128, pressed: bool, weight: i64) {
        let weights = match self.table.get_mut(signature as usize) {
            Some(weights) => weights,
            None => self.map.entry(signature).or_default(),
        };
        weights[usize::from(class)] += weight * (1 - 2 * i64::from(pressed));
    }

    /// Checks that there is room for the map to grow, and for the terms that it will become.
    pub fn check_memory(&self, budget: &Budget) -> Result<(), Stop> {
        budget.check_memory(self.map.len().saturating_mul(BYTES_PER_SIGNATURE))
    }

    /// The spectrum of the `cells` cells that were added.
    pub fn finish(self, cells: usize) -> Spectrum {
        let mut classes: [Vec<Term>; CLASSES] = Default::default();
        for (signature, weights) in (0..).zip(self.table).chain(self.map) {
            for (terms, weight) in classes.iter_mut().zip(weights) {
                if weight != 0 {
                    terms.push(Term { signature, weight });
                }
            }
        }
        for terms in &mut classes {
            terms.sort_unstable();
        }
        Spectrum {
            nullity: self.nullity,
            cells,
            weight: cells as i64,
            classes,
            symmetries: Vec::new(),
        }
    }
}
