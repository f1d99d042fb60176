//! Elimination on the pivots that add the fewest new terms (Markowitz, 1957).
//!
//! A tree has no narrow band. But the equation of a leaf gives its unknown in terms of its parent's,
//! so the leaf can be removed, and then the next one. This goes on for as long as the system stays
//! sparse. Only a coefficient with an inverse is a pivot, so each step is valid modulo any number.
//! What remains is the *core*. Each of its solutions extends to exactly one of the whole system.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use base::{Error, memory};
use itertools::Itertools;

use crate::matrix::Matrix;
use crate::ring::Ring;

/// A step may add this many more terms than it removes: enough for a vertex of four neighbours.
const MAX_GROWTH: usize = 7;
/// A longer row or column is not searched for a pivot. A cheap pivot also lies in a short one.
const MAX_SEARCHED: usize = 8;
/// More than the memory for one term: in its row, in its column and in the record of the steps.
const TERM_BYTES: usize = 48;

/// The unknowns of an equation with their coefficients, or the entries of a vector.
pub(super) type Terms = Vec<(u32, u16)>;

/// Says whether an elimination that has come to take so many bytes may go on.
pub(crate) type GoOn<'a, E> = &'a dyn Fn(usize) -> Result<(), E>;

/// One step. It solves an equation as `unknown = inverse · right side + terms`.
struct Step {
    equation: usize,
    unknown: usize,
    inverse: u16,
    terms: Terms,
    /// The equations in which the unknown was replaced, each with its coefficient there.
    replaced_in: Terms,
}

/// The record of the steps, to repeat on any right side.
pub(super) struct Sparse {
    ring: Ring,
    steps: Vec<Step>,
    /// For each unknown, the steps that have it among their terms, each with its coefficient there.
    readers: Vec<Terms>,
}

impl Sparse {
    /// No steps: the core is the whole system.
    pub(super) fn none(ring: Ring) -> Self {
        Self { ring, steps: Vec::new(), readers: Vec::new() }
    }

    /// Eliminates what is cheap. Also returns the equations as they are then. The arguments are as
    /// for a `System`.
    pub(super) fn new<E: From<Error>>(
        equations: &Matrix,
        uses: &Matrix,
        go_on: GoOn<E>,
    ) -> Result<(Self, Matrix), E> {
        let ring = equations.ring;
        let terms = equations.entries() + MAX_GROWTH * uses.columns();
        let bytes = terms.saturating_mul(TERM_BYTES);
        go_on(bytes)?;
        memory::ensure(bytes)?;
        let mut matrix = Equations::new(equations, uses, || go_on(bytes))?;
        let mut steps = Vec::new();
        let mut readers = vec![Terms::new(); uses.columns()];
        while let Some((equation, unknown)) = matrix.next_pivot() {
            go_on(bytes)?;
            let step = matrix.eliminate(equation, unknown);
            for &(other, coefficient) in &step.terms {
                memory::reserve(&mut readers[other as usize], 1)?;
                readers[other as usize].push((steps.len() as u32, coefficient));
            }
            steps.push(step);
        }
        let mut core = Matrix::new(ring.modulus, uses.columns());
        for row in matrix.rows {
            core.push_column(row);
        }
        Ok((Self { ring, steps, readers }, core))
    }

    /// The number of steps.
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// The equation and the unknown of each step. They are not in the core.
    pub(super) fn pivots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.steps.iter().map(|step| (step.equation, step.unknown))
    }

    /// Repeats the steps on one more equation. Afterwards, only its coefficients in the core count.
    pub(super) fn insert(&mut self, equation: usize, coefficients: &mut [u16]) {
        for step in &mut self.steps {
            let factor = coefficients[step.unknown];
            step.replaced_in.push((equation as u32, factor));
            add(self.ring, coefficients, &step.terms, factor);
        }
    }

    /// Repeats the steps on the right sides.
    pub(super) fn forward(&self, sides: &mut [u16]) {
        let ring = self.ring;
        for step in &self.steps {
            let constant = ring.times(step.inverse, sides[step.equation]);
            add(ring, sides, &step.replaced_in, ring.negative(constant));
        }
    }

    /// Completes the `values` of the core's unknowns, given the `sides` after [`Self::forward`].
    pub(super) fn backward(&self, sides: &[u16], values: &mut [u16]) {
        let ring = self.ring;
        for step in self.steps.iter().rev() {
            let mut value = ring.times(step.inverse, sides[step.equation]);
            for &(other, coefficient) in &step.terms {
                value = ring.plus_times(value, coefficient, values[other as usize]);
            }
            values[step.unknown] = value;
        }
    }

    /// Completes an element of the core's kernel. It visits only the steps that its entries reach.
    pub(super) fn extend(&self, entries: &mut Terms) {
        if self.steps.is_empty() {
            return;
        }
        let ring = self.ring;
        let spread = |sums: &mut BTreeMap<u32, u16>, (unknown, value): (u32, u16)| {
            for &(step, coefficient) in &self.readers[unknown as usize] {
                let sum = sums.entry(step).or_default();
                *sum = ring.plus_times(*sum, coefficient, value);
            }
        };
        let mut sums = BTreeMap::new();
        for &entry in entries.iter() {
            spread(&mut sums, entry);
        }
        while let Some((step, value)) = sums.pop_last() {
            if value != 0 {
                let entry = (self.steps[step as usize].unknown as u32, value);
                entries.push(entry);
                spread(&mut sums, entry);
            }
        }
    }
}

/// Adds `factor` times `terms` to `vector`.
fn add(ring: Ring, vector: &mut [u16], terms: &Terms, factor: u16) {
    for &(index, coefficient) in terms {
        let entry = &mut vector[index as usize];
        *entry = ring.plus_times(*entry, factor, coefficient);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(u32),
    Column(u32),
}

/// The equations while they are eliminated.
struct Equations {
    ring: Ring,
    /// The inverse of each coefficient that has one.
    inverses: Vec<Option<u16>>,
    rows: Vec<BTreeMap<u32, u16>>,
    /// For each unknown, the rows that hold it.
    columns: Vec<BTreeSet<u32>>,
    /// Lines, each with the fill of its best pivot at the time when it was queued.
    queue: BinaryHeap<Reverse<(usize, Line)>>,
}

impl Equations {
    fn new<E>(
        equations: &Matrix,
        uses: &Matrix,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let ring = equations.ring;
        let row = |equation| go_on().map(|()| equations.column(equation).collect());
        let column = |unknown| go_on().map(|()| uses.rows_of(unknown).iter().copied().collect());
        let mut matrix = Self {
            ring,
            inverses: (0..ring.modulus).map(|value| ring.inverse(value)).collect(),
            rows: (0..equations.columns()).map(row).try_collect()?,
            columns: (0..uses.columns()).map(column).try_collect()?,
            queue: BinaryHeap::new(),
        };
        let rows = (0..equations.columns() as u32).map(Line::Row);
        for line in rows.chain((0..uses.columns() as u32).map(Line::Column)) {
            matrix.enqueue(line);
        }
        Ok(matrix)
    }

    /// The most terms that a pivot here would add, then its row and column. `None` if it is no pivot.
    fn candidate(&self, row: u32, column: u32) -> Option<(usize, u32, u32)> {
        let terms = &self.rows[row as usize];
        let height = self.columns[column as usize].len();
        let fill = (terms.len() - 1).saturating_mul(height - 1);
        let is_cheap = fill <= terms.len() + height - 1 + MAX_GROWTH;
        (is_cheap && self.inverses[usize::from(terms[&column])].is_some())
            .then_some((fill, row, column))
    }

    /// The candidate of least fill in `line`.
    fn best(&self, line: Line) -> Option<(usize, u32, u32)> {
        match line {
            Line::Row(row) if self.rows[row as usize].len() <= MAX_SEARCHED => self.rows
                [row as usize]
                .keys()
                .filter_map(|&column| self.candidate(row, column))
                .min(),
            Line::Column(column) if self.columns[column as usize].len() <= MAX_SEARCHED => self
                .columns[column as usize]
                .iter()
                .filter_map(|&row| self.candidate(row, column))
                .min(),
            _ => None,
        }
    }

    fn enqueue(&mut self, line: Line) {
        if let Some((fill, ..)) = self.best(line) {
            self.queue.push(Reverse((fill, line)));
        }
    }

    fn next_pivot(&mut self) -> Option<(u32, u32)> {
        loop {
            let Reverse((queued_fill, line)) = self.queue.pop()?;
            match self.best(line) {
                Some((fill, row, column)) if fill <= queued_fill => return Some((row, column)),
                Some((fill, ..)) => self.queue.push(Reverse((fill, line))),
                None => {}
            }
        }
    }

    /// Solves `equation` for `unknown`, and puts the result into the other equations.
    fn eliminate(&mut self, equation: u32, unknown: u32) -> Step {
        let ring = self.ring;
        let mut row = std::mem::take(&mut self.rows[equation as usize]);
        for &column in row.keys() {
            self.columns[column as usize].remove(&equation);
        }
        let inverse = row.remove(&unknown).and_then(|pivot| self.inverses[usize::from(pivot)]);
        let inverse = inverse.expect("a pivot has an inverse");
        let moved = |(column, value)| (column, ring.negative(ring.times(inverse, value)));
        let terms = row.into_iter().map(moved).collect_vec();

        let mut replaced_in = Terms::new();
        for other in std::mem::take(&mut self.columns[unknown as usize]) {
            let row = &mut self.rows[other as usize];
            let factor = row.remove(&unknown).expect("a column lists the rows that hold it");
            replaced_in.push((other, factor));
            for &(column, value) in &terms {
                let sum = ring.plus_times(row.get(&column).copied().unwrap_or(0), factor, value);
                if sum == 0 {
                    row.remove(&column);
                    self.columns[column as usize].remove(&other);
                } else {
                    row.insert(column, sum);
                    self.columns[column as usize].insert(other);
                }
            }
        }
        for &(row, _) in &replaced_in {
            self.enqueue(Line::Row(row));
        }
        for &(column, _) in &terms {
            self.enqueue(Line::Column(column));
        }
        Step { equation: equation as usize, unknown: unknown as usize, inverse, terms, replaced_in }
    }
}
