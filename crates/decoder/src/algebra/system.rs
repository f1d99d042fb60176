//! A sparse system of equations, ordered so that its matrix is banded.
//!
//! Elimination stays inside the band, so a narrow band makes it cheap. The order is that of Cuthill
//! and McKee (1969): a breadth-first search from a far end. A large graph with a wide band,
//! such as a tree, is first made smaller by [`Sparse`].

use base::{Error, memory, require};
use itertools::Itertools;

use super::blocks::Block;
use super::echelon::Echelon;
use super::sparse::{GoOn, Sparse, Terms};
use crate::matrix::Matrix;

/// An elimination that stays below this size is over in a moment. It always runs to its end, so
/// that there is an answer.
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
    /// The system Ax = b, with an unknown for each button and an equation for each light.
    pub(crate) fn of_presses<E: From<Error>>(matrix: &Matrix, go_on: GoOn<E>) -> Result<Self, E> {
        Self::new(&transposed(matrix)?, matrix, matrix.places.is_some(), go_on)
    }

    /// The system wA = b, with an unknown for each light and an equation for each button.
    pub(crate) fn of_weights<E: From<Error>>(matrix: &Matrix, go_on: GoOn<E>) -> Result<Self, E> {
        Self::new(matrix, &transposed(matrix)?, matrix.places.is_some(), go_on)
    }

    /// Eliminates the columns of `equations`, whose rows are the unknowns. `uses` is its transpose.
    /// On a grid the band is always the better order, even if it is wide.
    fn new<E: From<Error>>(
        equations: &Matrix,
        uses: &Matrix,
        is_grid: bool,
        go_on: GoOn<E>,
    ) -> Result<Self, E> {
        let go_on = &|bytes| if bytes > BRIEF_BYTES { go_on(bytes) } else { Ok(()) };
        let band = Band::new(equations, uses, |_| true);
        if !is_grid && uses.columns() > MAX_ALWAYS_BANDED && band.is_wide(equations) {
            return Self::sparse_first(equations, uses, go_on);
        }
        Self::banded(equations, band, go_on)
    }

    fn banded<E: From<Error>>(equations: &Matrix, band: Band, go_on: GoOn<E>) -> Result<Self, E> {
        Self::eliminate(Sparse::none(equations.ring), equations, band, |_| true, go_on)
    }

    fn sparse_first<E: From<Error>>(
        equations: &Matrix,
        uses: &Matrix,
        go_on: GoOn<E>,
    ) -> Result<Self, E> {
        let (sparse, core) = Sparse::new(equations, uses, go_on)?;
        let mut has_equation = vec![true; equations.columns()];
        let mut has_unknown = vec![true; uses.columns()];
        for (equation, unknown) in sparse.pivots() {
            has_equation[equation] = false;
            has_unknown[unknown] = false;
        }
        let band = Band::new(&core, &transposed(&core)?, |unknown| has_unknown[unknown]);
        band.check_size(&core)?;
        Self::eliminate(sparse, &core, band, |equation| has_equation[equation], go_on)
    }

    /// Eliminates the equations that `sparse` has left, within the band.
    fn eliminate<E: From<Error>>(
        sparse: Sparse,
        equations: &Matrix,
        Band { unknowns, columns }: Band,
        is_left: impl Fn(usize) -> bool,
        go_on: GoOn<E>,
    ) -> Result<Self, E> {
        let terms = |equation| {
            equations.column(equation).map(|(unknown, value)| (columns[unknown as usize], value))
        };
        let left = (0..equations.columns()).filter(|&equation| is_left(equation));
        let order = left.sorted_by_cached_key(|equation| terms(*equation).min()).collect_vec();
        let mut echelon = Echelon::new(equations.ring, unknowns.len());
        for &equation in &order {
            echelon.insert(&terms(equation).collect_vec())?;
            go_on(echelon.bytes())?;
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
    pub(crate) fn insert(&mut self, coefficient: impl Fn(usize) -> u16) -> Result<usize, Error> {
        let number = self.equation_count();
        let mut coefficients = (0..self.unknown_count()).map(coefficient).collect_vec();
        self.sparse.insert(number, &mut coefficients);
        let terms = self.unknowns.iter().map(|&unknown| coefficients[unknown]).enumerate();
        self.echelon.insert(&terms.collect_vec())?;
        self.equations.push(number);
        Ok(number)
    }

    /// A value for each unknown, given the right side of each equation.
    pub(crate) fn solve(&self, right_side: impl Fn(usize) -> u16) -> Option<Vec<u16>> {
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
    /// multiples a sum may take. Its first unknown is its free one, which no earlier generator has.
    pub(crate) fn generators(&self) -> impl Iterator<Item = (Terms, u16)> {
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
    pub(crate) fn choices(&self) -> Vec<u16> {
        self.free_columns().map(|free| self.echelon.choices(free)).collect()
    }

    /// The columns whose unknown has a choice. With two states, their number is the nullity.
    pub(super) fn free_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.unknowns.len()).filter(|&column| self.echelon.choices(column) > 1)
    }
}

fn transposed(matrix: &Matrix) -> Result<Matrix, Error> {
    let entry_bytes = size_of::<u32>() + if matrix.has_amounts() { size_of::<u16>() } else { 0 };
    let row_bytes = matrix.rows().saturating_mul(2 * size_of::<usize>());
    memory::ensure(matrix.entries().saturating_mul(entry_bytes).saturating_add(row_bytes))?;
    Ok(matrix.transposed())
}

/// An order of the unknowns that keeps those of each equation close together.
struct Band {
    /// The unknown in each column.
    unknowns: Vec<usize>,
    /// The column of each unknown.
    columns: Vec<usize>,
}

impl Band {
    fn new(equations: &Matrix, uses: &Matrix, has_column: impl Fn(usize) -> bool) -> Self {
        let starts = (0..uses.columns()).filter(|&unknown| has_column(unknown));
        // A first search finishes at a far end, so the second starts there.
        let outwards = breadth_first(equations, uses, starts);
        let unknowns = breadth_first(equations, uses, outwards.into_iter().rev());
        let mut columns = vec![0; uses.columns()];
        for (column, &unknown) in unknowns.iter().enumerate() {
            columns[unknown] = column;
        }
        Self { unknowns, columns }
    }

    /// The columns from the first of each equation to its last, summed. Elimination fills about
    /// so many entries.
    fn area(&self, equations: &Matrix) -> usize {
        let span = |equation| {
            let columns =
                equations.rows_of(equation).iter().map(|&unknown| self.columns[unknown as usize]);
            columns.minmax().into_option().map_or(0, |(first, last)| last - first + 1)
        };
        (0..equations.columns()).map(span).fold(0, usize::saturating_add)
    }

    fn is_wide(&self, equations: &Matrix) -> bool {
        self.area(equations) / WIDE_SPAN > equations.columns()
    }

    /// Checks that a wide band can be eliminated in good time, and fits in memory.
    fn check_size(&self, equations: &Matrix) -> Result<(), Error> {
        let bytes =
            equations.ring.block_of(self.area(equations)).saturating_mul(size_of::<Block>());
        require!(
            bytes <= MAX_WIDE_BYTES,
            "this wiring would take too long to solve: {} of its buttons are too densely linked",
            self.unknowns.len()
        );
        memory::ensure(bytes)
    }
}

/// The unknowns in breadth-first order, taking a new start from `starts` for each connected part.
fn breadth_first(
    equations: &Matrix,
    uses: &Matrix,
    starts: impl Iterator<Item = usize>,
) -> Vec<usize> {
    let visit = |seen: &mut [bool], index: usize| !std::mem::replace(&mut seen[index], true);
    let mut seen = vec![false; uses.columns()];
    let mut seen_equations = vec![false; equations.columns()];
    let mut order = Vec::with_capacity(uses.columns());
    let mut next = 0;
    for start in starts {
        if visit(&mut seen, start) {
            order.push(start);
        }
        while let Some(&unknown) = order.get(next) {
            next += 1;
            for &equation in uses.rows_of(unknown) {
                if visit(&mut seen_equations, equation as usize) {
                    let unknowns =
                        equations.rows_of(equation as usize).iter().map(|&other| other as usize);
                    order.extend(unknowns.filter(|&other| visit(&mut seen, other)));
                }
            }
        }
    }
    order
}

#[cfg(test)]
mod tests;
