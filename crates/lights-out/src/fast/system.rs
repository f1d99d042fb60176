//! A sparse system of equations, ordered so that it is banded.

use grid_core::Error;
use itertools::Itertools;

use super::echelon::Echelon;
use super::ring::{Block, Ring};

/// An eliminated system. To callers, the unknowns keep their own numbers.
pub(super) struct System {
    pub(super) echelon: Echelon,
    /// The unknown in each column.
    pub(super) unknowns: Vec<usize>,
    /// The column of each unknown.
    columns: Vec<usize>,
}

impl System {
    /// Eliminates `equations`, each a list of unknowns to be summed, with the right sides `right`.
    /// `uses` lists for each unknown the equations that hold it.
    pub(super) fn new(
        ring: Ring,
        equations: &[Vec<u32>],
        uses: &[Vec<u32>],
        right: impl Fn(usize) -> Vec<Block>,
    ) -> Result<Self, Error> {
        // A breadth-first order has a narrow band: on a board, a torus, a ring or several pieces.
        // It is narrowest from a far end, which is where a first search finishes.
        let outwards = breadth_first(equations, uses, 0..uses.len());
        let unknowns = breadth_first(equations, uses, outwards.into_iter().rev());
        let mut columns = vec![0; unknowns.len()];
        unknowns.iter().enumerate().for_each(|(column, &unknown)| columns[unknown] = column);

        let mut echelon = Echelon::new(ring, unknowns.len());
        let terms = |equation: usize| {
            equations[equation].iter().map(|&unknown| (columns[unknown as usize], 1))
        };
        for equation in (0..equations.len()).sorted_by_cached_key(|&equation| terms(equation).min())
        {
            echelon.insert(&terms(equation).collect_vec(), right(equation))?;
        }
        Ok(Self { echelon, unknowns, columns })
    }

    /// Adds an equation with a coefficient for every unknown.
    pub(super) fn insert(
        &mut self,
        coefficient: impl Fn(usize) -> u8,
        right: &[u8],
    ) -> Result<(), Error> {
        let terms =
            self.unknowns.iter().map(|&unknown| coefficient(unknown)).enumerate().collect_vec();
        self.echelon.insert(&terms, self.echelon.ring.vector(right))
    }

    /// A solution for this combination of the right sides.
    pub(super) fn solve(&self, combination: &[u8]) -> Option<Vec<u8>> {
        let ring = &self.echelon.ring;
        let values = self.echelon.solve(&ring.vector(combination))?;
        Some(self.columns.iter().map(|&column| ring.get(&values, column)).collect())
    }

    /// The columns whose unknown has a choice. With two states, their number is the nullity.
    pub(super) fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.unknowns.len()).filter(|&column| self.echelon.choices(column) > 1)
    }
}

/// The unknowns in breadth-first order, taking a new start from `starts` for each piece.
fn breadth_first(
    equations: &[Vec<u32>],
    uses: &[Vec<u32>],
    starts: impl Iterator<Item = usize>,
) -> Vec<usize> {
    let is_new = |seen: &mut [bool], index: usize| !std::mem::replace(&mut seen[index], true);
    let (mut seen, mut seen_equations) = (vec![false; uses.len()], vec![false; equations.len()]);
    let (mut order, mut next) = (Vec::with_capacity(uses.len()), 0);
    for start in starts {
        order.extend(is_new(&mut seen, start).then_some(start));
        while let Some(&unknown) = order.get(next) {
            next += 1;
            for &equation in uses[unknown]
                .iter()
                .filter(|&&equation| is_new(&mut seen_equations, equation as usize))
            {
                let unknowns = equations[equation as usize].iter().map(|&unknown| unknown as usize);
                order.extend(unknowns.filter(|&unknown| is_new(&mut seen, unknown)));
            }
        }
    }
    order
}
