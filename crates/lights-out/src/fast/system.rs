//! A sparse system of equations, ordered so that its matrix is banded.
//!
//! Elimination stays inside the band, so a narrow band makes it cheap. The order is that of Cuthill
//! and McKee (1969): a breadth-first search from a far end. A large graph with a wide band,
//! such as a tree, is first made smaller by [`Sparse`].

use grid_core::{Error, SearchOptions, memory};
use itertools::Itertools;

use super::echelon::Echelon;
use super::ring::{Block, Ring};
use super::sparse::{Sparse, Terms};
use crate::model::Model;

/// An elimination whose rows stay below this size is over in a moment. It runs to its end even if it
/// is cancelled, so that there is a plan.
const BRIEF_BYTES: usize = 1 << 22;

/// Up to this many unknowns, even a band of full width is eliminated in a few seconds.
const MAX_ALWAYS_BANDED: usize = 10_000;
/// A band is wide if its equations span more columns than this on average. Those of the largest
/// square grid span about 700.
const WIDE_SPAN: usize = 1024;
/// The largest wide band that is eliminated. The time grows faster than the size, and is already
/// several minutes here.
const MAX_WIDE_BYTES: usize = 1 << 29;

/// An eliminated system. To callers, the unknowns and the equations keep their own numbers.
pub(crate) struct System {
    sparse: Sparse,
    pub(super) echelon: Echelon,
    /// The unknown in each column.
    pub(super) unknowns: Vec<usize>,
    /// The equations of the band, in the order in which they were eliminated.
    equations: Vec<usize>,
}

impl System {
    /// The system with an unknown for each button, and an equation for each cell.
    pub(crate) fn of_presses(model: &Model, options: &SearchOptions) -> Result<Self, Error> {
        Self::new(model, &model.reached_by(), &model.reach, options)
    }

    /// The transposed system, with an unknown for each cell and an equation for each button.
    pub(super) fn of_weights(model: &Model, options: &SearchOptions) -> Result<Self, Error> {
        Self::new(model, &model.reach, &model.reached_by(), options)
    }

    /// Eliminates `equations`, each a list of unknowns to be summed. `uses` lists for each unknown
    /// the equations that hold it.
    fn new(
        model: &Model,
        equations: &[Vec<u32>],
        uses: &[Vec<u32>],
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let ring = Ring::new(model.states);
        let band = Band::new(equations, uses, |_| true);
        if model.is_graph && uses.len() > MAX_ALWAYS_BANDED && band.is_wide(equations) {
            return Self::sparse_first(ring, equations, uses, options);
        }
        Self::banded(ring, equations, band, options)
    }

    fn banded(
        ring: Ring,
        equations: &[Vec<u32>],
        band: Band,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let terms = |equation: usize| equations[equation].iter().map(|&unknown| (unknown, 1));
        Self::eliminate(Sparse::none(ring.clone()), ring, band, 0..equations.len(), terms, options)
    }

    fn sparse_first(
        ring: Ring,
        equations: &[Vec<u32>],
        uses: &[Vec<u32>],
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let (sparse, core) = Sparse::new(ring.clone(), equations, uses)?;
        let mut has_equation = vec![true; equations.len()];
        let mut has_unknown = vec![true; uses.len()];
        for (equation, unknown) in sparse.pivots() {
            has_equation[equation] = false;
            has_unknown[unknown] = false;
        }
        let mut core_equations = vec![Vec::new(); equations.len()];
        let mut core_uses = vec![Vec::new(); uses.len()];
        for (equation, terms) in core.iter().enumerate() {
            for &(unknown, _) in terms {
                core_equations[equation].push(unknown);
                core_uses[unknown as usize].push(equation as u32);
            }
        }
        let band = Band::new(&core_equations, &core_uses, |unknown| has_unknown[unknown]);
        let bytes = ring.block_of(band.area(&core_equations)).saturating_mul(size_of::<Block>());
        if bytes > MAX_WIDE_BYTES {
            return Err(Error::OutOfMemory);
        }
        memory::ensure(bytes)?;
        let left = has_equation.into_iter().positions(|is_left| is_left);
        Self::eliminate(
            sparse,
            ring,
            band,
            left,
            |equation| core[equation].iter().copied(),
            options,
        )
    }

    /// Eliminates the `equations` that `sparse` has left, within the band.
    fn eliminate<T: Iterator<Item = (u32, u8)>>(
        sparse: Sparse,
        ring: Ring,
        Band { unknowns, columns }: Band,
        equations: impl Iterator<Item = usize>,
        terms: impl Fn(usize) -> T,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let terms =
            |equation| terms(equation).map(|(unknown, value)| (columns[unknown as usize], value));
        let order = equations.sorted_by_cached_key(|&equation| terms(equation).min()).collect_vec();
        let mut echelon = Echelon::new(ring, unknowns.len());
        for &equation in &order {
            echelon.insert(&terms(equation).collect_vec())?;
            if echelon.bytes() > BRIEF_BYTES && options.is_cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(Self { sparse, echelon, unknowns, equations: order })
    }

    fn equation_count(&self) -> usize {
        self.equations.len() + self.sparse.len()
    }

    fn unknown_count(&self) -> usize {
        self.unknowns.len() + self.sparse.len()
    }

    /// Adds an equation with a coefficient for every unknown, and returns its number.
    pub(super) fn insert(&mut self, coefficient: impl Fn(usize) -> u8) -> Result<usize, Error> {
        let number = self.equation_count();
        let mut coefficients = (0..self.unknown_count()).map(coefficient).collect_vec();
        self.sparse.insert(number, &mut coefficients);
        let terms = self.unknowns.iter().map(|&unknown| coefficients[unknown]).enumerate();
        self.echelon.insert(&terms.collect_vec())?;
        self.equations.push(number);
        Ok(number)
    }

    /// A value for each unknown, given the right side of each equation.
    pub(crate) fn solve(&self, right_side: impl Fn(usize) -> u8) -> Option<Vec<u8>> {
        let mut sides = (0..self.equation_count()).map(right_side).collect_vec();
        self.sparse.forward(&mut sides);
        let in_band = self.equations.iter().map(|&equation| sides[equation]).collect_vec();
        let in_band = self.echelon.solve(&in_band)?;
        let mut values = vec![0; self.unknown_count()];
        for (column, &unknown) in self.unknowns.iter().enumerate() {
            values[unknown] = self.echelon.ring.get(&in_band, column);
        }
        self.sparse.backward(&sides, &mut values);
        Some(values)
    }

    /// Generators of the kernel: for each, its unknowns with their values, and how many of its
    /// multiples a sum may take.
    pub(crate) fn generators(&self) -> impl Iterator<Item = (Terms, u8)> {
        let mut scratch = self.echelon.ring.zeros(self.unknowns.len());
        self.free_columns()
            .map(move |free| (self.generator(free, &mut scratch), self.echelon.choices(free)))
    }

    /// The generator for one free column. `scratch` holds a zero for each column, before and after.
    pub(super) fn generator(&self, free: usize, scratch: &mut [Block]) -> Terms {
        let entries = self.echelon.kernel_vector(free, scratch).into_iter();
        let mut entries =
            entries.map(|(column, value)| (self.unknowns[column] as u32, value)).collect();
        self.sparse.extend(&mut entries);
        entries
    }

    /// For each generator, how many of its multiples a sum may take.
    pub(crate) fn choices(&self) -> Vec<u8> {
        self.free_columns().map(|free| self.echelon.choices(free)).collect()
    }

    /// The columns whose unknown has a choice. With two states, their number is the nullity.
    pub(super) fn free_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.unknowns.len()).filter(|&column| self.echelon.choices(column) > 1)
    }
}

/// An order of the unknowns that keeps those of each equation close together.
struct Band {
    /// The unknown in each column.
    unknowns: Vec<usize>,
    /// The column of each unknown.
    columns: Vec<usize>,
}

impl Band {
    fn new(equations: &[Vec<u32>], uses: &[Vec<u32>], has_column: impl Fn(usize) -> bool) -> Self {
        let starts = (0..uses.len()).filter(|&unknown| has_column(unknown));
        // A first search finishes at a far end, so the second starts there.
        let outwards = breadth_first(equations, uses, starts);
        let unknowns = breadth_first(equations, uses, outwards.into_iter().rev());
        let mut columns = vec![0; uses.len()];
        for (column, &unknown) in unknowns.iter().enumerate() {
            columns[unknown] = column;
        }
        Self { unknowns, columns }
    }

    /// The columns from the first of each equation to its last, summed. Elimination fills about
    /// so many entries.
    fn area(&self, equations: &[Vec<u32>]) -> usize {
        let span = |unknowns: &Vec<u32>| {
            let columns = unknowns.iter().map(|&unknown| self.columns[unknown as usize]);
            columns.minmax().into_option().map_or(0, |(first, last)| last - first + 1)
        };
        equations.iter().map(span).fold(0, usize::saturating_add)
    }

    fn is_wide(&self, equations: &[Vec<u32>]) -> bool {
        self.area(equations) / WIDE_SPAN > equations.len()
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

#[cfg(test)]
mod tests;
