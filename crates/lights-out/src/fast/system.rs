//! A sparse system of equations, ordered so that its matrix is banded.
//!
//! Elimination stays inside the band, so a narrow band makes it cheap. The order is that of Cuthill
//! and McKee (1969): a breadth-first search from a far end.

use grid_core::{Error, SearchOptions};
use itertools::Itertools;

use super::echelon::Echelon;
use super::ring::Ring;

/// An elimination whose rows stay below this size is over in a moment. It runs to its end even if it
/// is cancelled, so that there is a plan.
const BRIEF_BYTES: usize = 1 << 22;

/// An eliminated system. To callers, the unknowns and the equations keep their own numbers.
pub(super) struct System {
    pub(super) echelon: Echelon,
    /// The unknown in each column.
    pub(super) unknowns: Vec<usize>,
    /// The column of each unknown.
    columns: Vec<usize>,
    /// The equations, in the order in which they were eliminated.
    equations: Vec<usize>,
}

impl System {
    /// Eliminates `equations`, each a list of unknowns to be summed. `uses` lists for each unknown
    /// the equations that hold it.
    pub(super) fn new(
        ring: Ring,
        equations: &[Vec<u32>],
        uses: &[Vec<u32>],
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        // A first search finishes at a far end, so the second starts there.
        let outwards = breadth_first(equations, uses, 0..uses.len());
        let unknowns = breadth_first(equations, uses, outwards.into_iter().rev());
        let mut columns = vec![0; unknowns.len()];
        for (column, &unknown) in unknowns.iter().enumerate() {
            columns[unknown] = column;
        }

        let terms = |equation: usize| {
            equations[equation].iter().map(|&unknown| (columns[unknown as usize], 1))
        };
        let order = (0..equations.len()).sorted_by_cached_key(|&equation| terms(equation).min());
        let order = order.collect_vec();
        let mut echelon = Echelon::new(ring, unknowns.len());
        for &equation in &order {
            echelon.insert(&terms(equation).collect_vec())?;
            if echelon.bytes() > BRIEF_BYTES && options.is_cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(Self { echelon, unknowns, columns, equations: order })
    }

    /// Adds an equation with a coefficient for every unknown, and returns its number.
    pub(super) fn insert(&mut self, coefficient: impl Fn(usize) -> u8) -> Result<usize, Error> {
        let terms = self.unknowns.iter().map(|&unknown| coefficient(unknown)).enumerate();
        self.echelon.insert(&terms.collect_vec())?;
        let number = self.equations.len();
        self.equations.push(number);
        Ok(number)
    }

    /// A value for each unknown, given the right side of each equation.
    pub(super) fn solve(&self, right_side: impl Fn(usize) -> u8) -> Option<Vec<u8>> {
        let right_sides = self.equations.iter().map(|&equation| right_side(equation)).collect_vec();
        let values = self.echelon.solve(&right_sides)?;
        Some(self.columns.iter().map(|&column| self.echelon.ring.get(&values, column)).collect())
    }

    /// Generators of the kernel: for each, its unknowns with their values, and how many of its
    /// multiples a sum may take.
    pub(super) fn generators(&self) -> impl Iterator<Item = (Vec<(u32, u8)>, u8)> {
        let mut scratch = self.echelon.ring.zeros(self.unknowns.len());
        self.free_columns().map(move |free| {
            let entries = self.echelon.kernel_vector(free, &mut scratch).into_iter();
            let entries = entries.map(|(column, value)| (self.unknowns[column] as u32, value));
            (entries.collect(), self.echelon.choices(free))
        })
    }

    /// The columns whose unknown has a choice. With two states, their number is the nullity.
    pub(super) fn free_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.unknowns.len()).filter(|&column| self.echelon.choices(column) > 1)
    }
}

/// The unknowns in breadth-first order, taking a new start from `starts` for each connected part.
fn breadth_first(
    equations: &[Vec<u32>],
    uses: &[Vec<u32>],
    starts: impl Iterator<Item = usize>,
) -> Vec<usize> {
    let visit = |seen: &mut [bool], index: usize| !std::mem::replace(&mut seen[index], true);
    let mut seen = vec![false; uses.len()];
    let mut seen_equations = vec![false; equations.len()];
    let mut order = Vec::with_capacity(uses.len());
    let mut next = 0;
    for start in starts {
        if visit(&mut seen, start) {
            order.push(start);
        }
        while let Some(&unknown) = order.get(next) {
            next += 1;
            for &equation in &uses[unknown] {
                if visit(&mut seen_equations, equation as usize) {
                    let unknowns = equations[equation as usize].iter().map(|&other| other as usize);
                    order.extend(unknowns.filter(|&other| visit(&mut seen, other)));
                }
            }
        }
    }
    order
}
