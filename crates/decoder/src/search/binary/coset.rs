//! The set of all plans of a position: a coset of the kernel.

use base::Bits;

use super::spectrum::{Spectrum, SpectrumBuilder, signature};
use super::symmetry::{CLASSES, Permutation};
use crate::Stop;
use crate::algebra::basis::Basis;
use crate::search::budget::Budget;
use crate::search::costs::Costs;

/// The largest nullity that an exact search takes, because a choice is a `u128`.
pub const MAX_EXACT_NULLITY: usize = u128::BITS as usize;

/// The most copies of one plan or direction that the searches hold at a time.
const COPIES: usize = 4;

/// The cells between two checks of the budget: about a millisecond of work at the largest nullity.
const CELLS_PER_CHECK: usize = 1 << 14;

/// The memory that the searches need for `vectors` plans or directions. It saturates on overflow.
pub fn search_bytes(vectors: usize, cells: usize) -> usize {
    vectors.saturating_mul(COPIES).saturating_mul(cells.div_ceil(8))
}

/// The time to write out one bit of a direction, and to take it through an elimination.
const SECONDS_PER_BIT: f64 = 2e-10;

/// About the time of [`BitPlans::to_coset`].
pub(super) fn seconds_to_write(plans: &dyn BitPlans) -> f64 {
    // The classes take a byte for each cell, and each is computed by itself.
    (plans.nullity() + 64) as f64 * plans.cells() as f64 * SECONDS_PER_BIT
}

/// All the plans of a puzzle: a base plan plus any sum of *directions*, a basis of the kernel.
///
/// A *choice* picks direction `i` by its bit `i`. Up to [`MAX_EXACT_NULLITY`], the base and the
/// directions must be such that plans are in reading order when their choices are in rising order.
pub trait BitPlans {
    /// The number of directions.
    fn nullity(&self) -> usize;
    /// The length of a plan.
    fn cells(&self) -> usize;
    /// The plan for a choice.
    fn plan(&self, choice: u128) -> Bits;
    /// The scores of all choices. It is called only up to [`MAX_EXACT_NULLITY`].
    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop>;
    /// The base plan and as many directions as fit in memory, each as a string of bits.
    fn to_coset(&self, budget: &Budget) -> Result<BitCoset, Stop>;
    /// Permutations that take every plan to a plan, and every class to a class. Each comes with the
    /// class that it brings to each class. With the identity, which is left out, they must form a
    /// group of at most eight.
    fn symmetries(&self) -> Vec<(Permutation, [u8; CLASSES])> {
        Vec::new()
    }
    /// Permutations that are their own inverses. A heuristic tries the plans that they keep.
    fn mirrors(&self) -> Vec<Permutation> {
        Vec::new()
    }
}

/// A set of plans: a base plan, plus any sum of some independent *directions*.
#[derive(Clone, Debug)]
pub struct BitCoset {
    pub(super) base: Bits,
    pub(super) directions: Vec<Bits>,
    /// The class of each cell, below 4.
    pub(super) classes: Vec<u8>,
    pub(super) costs: Costs,
}

impl BitCoset {
    /// The plans `base` + Σ `directions`, whose cells are in reading order.
    ///
    /// The directions must be linearly independent, and as long as `base`. `classes` must hold a
    /// number below 4 for each cell. Any such numbers give the right answer, but the search is much
    /// faster if each class depends on only half of the directions.
    pub fn new(base: Bits, directions: Vec<Bits>, classes: Vec<u8>) -> Self {
        let costs = Costs::default();
        if directions.len() > MAX_EXACT_NULLITY {
            return Self { base, directions, classes, costs };
        }
        // In reduced echelon form, the first cell where two plans differ is a pivot.
        let basis: Basis = directions.into_iter().collect();
        Self {
            base: basis.reduce(base),
            directions: basis.into_rows().into_iter().rev().collect(),
            classes,
            costs,
        }
    }

    /// Other plans of the same cells, at the same costs.
    pub(super) fn subset(&self, base: Bits, directions: Vec<Bits>) -> Self {
        Self { costs: self.costs.clone(), ..Self::new(base, directions, self.classes.clone()) }
    }

    /// The cost of pressing `cell`.
    #[inline]
    pub(super) fn weight(&self, cell: usize) -> u64 {
        self.costs.price(cell).weight.into()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.directions.len() + 1) * size_of_val(self.base.words()) + self.classes.len()
    }

    /// The plans that `mirror` maps to themselves. `None` if there are none, or time runs out.
    pub(super) fn symmetric_under(
        &self,
        mirror: impl Fn(usize) -> usize,
        budget: &Budget,
    ) -> Option<Self> {
        let cells = self.base.len();
        // Store each vector v as the row (v XOR mirror(v), v). After elimination, the rows whose
        // first half is zero hold the symmetric vectors.
        let augmented = |vector: &Bits| {
            let mut row = vector.clone();
            for cell in vector.ones() {
                row.flip(mirror(cell));
            }
            row.push_words(vector.words(), cells);
            row
        };
        let is_symmetric = |row: &Bits| row.first_one().is_none_or(|first| first >= cells);
        let second_half = |row: Bits| row.slice(cells, cells);

        let mut basis = Basis::default();
        for direction in &self.directions {
            if budget.check().is_err() {
                return None;
            }
            basis.insert(augmented(direction));
        }
        let base = basis.reduce(augmented(&self.base));
        if !is_symmetric(&base) {
            return None;
        }
        let directions = basis.into_rows().into_iter().filter(is_symmetric).map(second_half);
        Some(self.subset(second_half(base), directions.collect()))
    }
}

impl BitPlans for BitCoset {
    fn nullity(&self) -> usize {
        self.directions.len()
    }

    fn cells(&self) -> usize {
        self.base.len()
    }

    fn plan(&self, choice: u128) -> Bits {
        let mut plan = self.base.clone();
        for (index, direction) in self.directions.iter().take(MAX_EXACT_NULLITY).enumerate() {
            if choice >> index & 1 == 1 {
                plan ^= direction;
            }
        }
        plan
    }

    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop> {
        let mut builder = SpectrumBuilder::new(self.nullity());
        let mut total = 0;
        for (cell, &class) in self.classes.iter().enumerate() {
            if cell % CELLS_PER_CHECK == 0 {
                budget.check()?;
                builder.check_memory(budget)?;
            }
            let weight = self.weight(cell) as i64;
            total += weight;
            builder.add_weighted(
                class,
                signature(&self.directions, cell),
                self.base.get(cell),
                weight,
            );
        }
        Ok(Spectrum { weight: total, ..builder.finish(self.cells()) })
    }

    fn to_coset(&self, budget: &Budget) -> Result<BitCoset, Stop> {
        budget.check_memory(search_bytes(self.nullity(), self.cells()))?;
        Ok(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_past_the_address_space_saturates() {
        // 128 directions of 2²⁶ cells, in four copies, take 2³² bytes.
        assert_eq!(search_bytes(128, 1 << 26), usize::try_from(1u64 << 32).unwrap_or(usize::MAX));
        assert_eq!(search_bytes(usize::MAX / 2 + 1, 8), usize::MAX);
    }
}
