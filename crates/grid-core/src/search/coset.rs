//! A set of plans, written out in full.

use super::{Budget, MAX_EXACT_NULLITY, Plans, Spectrum, Tally};
use crate::gf2::Basis;
use crate::{Bits, Stop};

/// A base plan, plus any sum of some independent directions.
#[derive(Clone, Debug)]
pub struct Coset {
    pub(super) base: Bits,
    pub(super) directions: Vec<Bits>,
    /// The class of each cell, below 4.
    pub(super) classes: Vec<u8>,
}

impl Coset {
    /// The plans `base` + Σ `directions`, whose cells are in reading order. The search is faster
    /// if the cells' `classes` happen to split the directions, and right whatever they are.
    pub fn new(base: Bits, directions: Vec<Bits>, classes: Vec<u8>) -> Self {
        if directions.len() > MAX_EXACT_NULLITY {
            return Self { base, directions, classes };
        }
        // In reduced echelon form, the first cell where two plans differ is a pivot.
        let basis: Basis = directions.into_iter().collect();
        Self {
            base: basis.reduce(base),
            directions: basis.into_rows().into_iter().rev().collect(),
            classes,
        }
    }

    /// The plans that `mirror` leaves as they are, if there are any.
    pub(super) fn fixed_by(
        &self,
        mirror: impl Fn(usize) -> usize,
        budget: &Budget,
    ) -> Option<Self> {
        let cells = self.base.len();
        // Each string goes behind its difference from its image, so that elimination clears that
        // first.
        let keyed = |bits: &Bits| {
            let mut keyed = bits.clone();
            bits.ones().for_each(|cell| keyed.flip(mirror(cell)));
            keyed.push_words(bits.words(), cells);
            keyed
        };
        let unkeyed = |keyed: &Bits| {
            keyed.first_one().is_none_or(|first| first >= cells).then(|| keyed.slice(cells, cells))
        };
        let mut basis = Basis::default();
        for direction in &self.directions {
            budget.check().ok()?;
            basis.insert(keyed(direction));
        }
        let base = unkeyed(&basis.reduce(keyed(&self.base)))?;
        Some(Self::new(
            base,
            basis.into_rows().iter().filter_map(unkeyed).collect(),
            self.classes.clone(),
        ))
    }
}

impl Plans for Coset {
    fn nullity(&self) -> usize {
        self.directions.len()
    }

    fn cells(&self) -> usize {
        self.base.len()
    }

    fn plan(&self, choice: u128) -> Bits {
        let mut plan = self.base.clone();
        let chosen =
            self.directions.iter().zip(0..u128::BITS).filter(|(_, place)| choice >> place & 1 == 1);
        chosen.for_each(|(direction, _)| plan ^= direction);
        plan
    }

    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop> {
        let mut tally = Tally::new(self.nullity());
        for (cell, &class) in self.classes.iter().enumerate() {
            if cell % (1 << 14) == 0 {
                budget.check()?;
                tally.check_room(budget)?;
            }
            let signature = self
                .directions
                .iter()
                .rev()
                .fold(0, |sum, row| sum << 1 | u128::from(row.get(cell)));
            tally.add(class, signature, self.base.get(cell));
        }
        Ok(tally.finish(self.cells()))
    }

    fn written_out(&self, budget: &Budget) -> Result<Coset, Stop> {
        budget.check_memory(self.nullity() * self.cells() / 2).map(|()| self.clone())
    }
}
