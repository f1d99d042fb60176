//! Gaussian elimination modulo any number, within the band.
//!
//! Each equation is reduced by the pivot rows that it meets, until its leading coefficient stands
//! in a column that has no pivot. Rows are stored from their first block to their last, so a banded
//! system stays banded. The multipliers are kept, as in an LU decomposition, so the same steps can
//! be repeated cheaply on any right side.
//!
//! Unless the modulus is prime, a leading coefficient may have no inverse. Three changes handle that:
//!
//! 1. A pivot is scaled to a divisor g of the modulus K, and not to 1.
//! 2. Two rows that start in one column are combined to give their greatest common divisor there.
//! 3. K/g times a pivot row has a 0 in the pivot's column, and is inserted as a new equation.
//!
//! The result is the Howell form (Howell, "Spans in the module (Z_m)^s", 1986). Back-substitution
//! always succeeds in it, and a pivot g leaves its unknown exactly g values.

use base::simd::Simd;
use base::{Error, memory, vectorize};

use super::blocks::{Block, ZERO};
use super::rows::{Rows, StoredRow};
use crate::ring::{Ring, gcd};

/// Steps are stored in lists of this length. One growing list would leave gaps in the heap that add
/// up to more than its size.
const STEPS_PER_LIST: usize = 1 << 12;

/// A row that is being reduced: an entry for each column, without the zeros at its two ends.
struct Row {
    first_block: usize,
    blocks: Vec<Block>,
}

/// A pivot row and its leading coefficient, which divides the modulus.
#[derive(Clone, Copy)]
struct Pivot {
    coefficient: u16,
    row: StoredRow,
}

/// The record of one row's reduction.
struct Step {
    /// How many times the pivot row of each column was added.
    multipliers: StoredRow,
    /// `None` if the row became 0.
    new_pivot: Option<NewPivot>,
}

/// How a reduced row became a pivot row.
struct NewPivot {
    column: u32,
    /// The factor that turned its leading coefficient into `coefficient`.
    unit: u16,
    coefficient: u16,
    /// Whether the column had a pivot row already, which then had to be reduced again.
    replaces: bool,
}

pub(super) struct Echelon {
    pub(super) ring: Ring,
    /// One for each column.
    pivots: Vec<Option<Pivot>>,
    steps: Vec<Vec<Step>>,
    /// The two are stored apart, so that the pivot rows of one band lie close together.
    pivot_rows: Rows,
    multiplier_rows: Rows,
    /// Vectors to use again, for a row and for its multipliers.
    spare: [Vec<Block>; 2],
    /// The most blocks in a pivot row.
    widest: usize,
}

impl Echelon {
    pub(super) fn new(ring: Ring, columns: usize) -> Self {
        Self {
            ring,
            pivots: vec![None; columns],
            steps: Vec::new(),
            pivot_rows: Rows::new(ring),
            multiplier_rows: Rows::new(ring),
            spare: Default::default(),
            widest: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let last = self.steps.last().map_or(0, Vec::len);
        let steps = self.steps.len().saturating_sub(1) * STEPS_PER_LIST + last;
        self.pivot_rows.bytes() + self.multiplier_rows.bytes() + steps * size_of::<Step>()
    }

    /// Adds the equation with these columns and coefficients.
    pub(super) fn insert(&mut self, terms: &[(usize, u16)]) -> Result<(), Error> {
        let first_block = self.ring.block_of(terms.iter().map(|term| term.0).min().unwrap_or(0));
        let last_block = self.ring.block_of(terms.iter().map(|term| term.0).max().unwrap_or(0));
        let [mut blocks, mut multipliers] = std::mem::take(&mut self.spare);
        blocks.clear();
        blocks.resize(last_block + 1 - first_block, ZERO);
        for &(column, coefficient) in terms {
            self.ring.set(&mut blocks, column - self.ring.start_of(first_block), coefficient);
        }

        let mut row = Row { first_block, blocks };
        let mut pending = Vec::new();
        loop {
            multipliers.clear();
            let leading = vectorize!(simd => self.reduce(simd, &mut row, &mut multipliers));
            let multipliers = self.multiplier_rows.push(row.first_block, &multipliers)?;
            let mut new_pivot = None;
            if let Some((column, value)) = leading {
                new_pivot = Some(self.make_pivot(&mut row, column, value, &mut pending)?);
            }
            self.record(Step { multipliers, new_pivot })?;
            let Some(next) = pending.pop() else { break };
            row = next;
        }
        self.spare = [row.blocks, multipliers];
        Ok(())
    }

    fn record(&mut self, step: Step) -> Result<(), Error> {
        if self.steps.last().is_none_or(|list| list.len() == STEPS_PER_LIST) {
            let mut list = Vec::new();
            memory::reserve(&mut list, STEPS_PER_LIST.min(self.pivots.len()))?;
            self.steps.push(list);
        }
        self.steps.last_mut().expect("there is a list with room").push(step);
        Ok(())
    }

    /// Cancels the leading coefficients of `row` for as long as there are pivots for them. Returns
    /// the column and the value of the one that remains, unless the row became 0.
    #[inline(always)]
    fn reduce<S: Simd>(
        &self,
        simd: S,
        row: &mut Row,
        multipliers: &mut Vec<Block>,
    ) -> Option<(usize, u16)> {
        let ring = self.ring;
        let mut at = 0;
        loop {
            let Some((offset, value)) = ring.first_nonzero(simd, row.blocks.get(at)?) else {
                at += 1;
                continue;
            };
            let column = ring.start_of(row.first_block + at) + offset;
            let Some(pivot) = &self.pivots[column] else { return Some((column, value)) };
            let after = |factor| ring.plus_times(value, factor, pivot.coefficient);
            let cancelling = ring.divide(ring.modulus - value, pivot.coefficient);
            // A factor fails only if it has a certain remainder modulo a prime of K. There are at
            // most six such primes, so one of the first few factors works.
            let gives_gcd =
                |&factor: &u16| ring.gcd(after(factor)) == gcd(value, pivot.coefficient);
            let factor = cancelling.or_else(|| (0..ring.modulus).find(gives_gcd)).unwrap_or(0);

            let source = self.pivot_rows.get(pivot.row);
            if row.blocks.len() < at + source.len {
                row.blocks.resize(at + source.len, ZERO);
            }
            ring.add(simd, &mut row.blocks[at..], source, factor);
            if multipliers.len() <= at {
                multipliers.resize(at + 1, ZERO);
            }
            ring.set(&mut multipliers[at..], offset, factor);
            if cancelling.is_none() {
                return Some((column, after(factor)));
            }
        }
    }

    /// Makes `row`, whose leading coefficient is `value`, the pivot row of `column`.
    fn make_pivot(
        &mut self,
        row: &mut Row,
        column: usize,
        value: u16,
        pending: &mut Vec<Row>,
    ) -> Result<NewPivot, Error> {
        let ring = self.ring;
        let first_block = ring.block_of(column);
        let end = row.blocks.iter().rposition(|block| *block != ZERO).map_or(0, |last| last + 1);
        let source = &mut row.blocks[first_block - row.first_block..end];
        let coefficient = ring.gcd(value);
        let unit = ring.unit_for(value);
        if coefficient > 1 {
            let mut blocks = source.to_vec();
            vectorize!(simd => ring.scale(simd, &mut blocks, ring.modulus / coefficient));
            pending.push(Row { first_block, blocks });
        }
        if unit > 1 {
            vectorize!(simd => ring.scale(simd, source, unit));
        }
        let row = self.pivot_rows.push(first_block, source)?;
        let replaced = self.pivots[column].replace(Pivot { coefficient, row });
        if let Some(Pivot { row, .. }) = replaced {
            pending.push(Row { first_block, blocks: self.pivot_rows.remove(row) });
        }
        self.widest = self.widest.max(source.len());
        Ok(NewPivot { column: column as u32, unit, coefficient, replaces: replaced.is_some() })
    }

    /// How many values the unknown in `column` may take once the later ones are fixed.
    pub(super) fn choices(&self, column: usize) -> u16 {
        self.pivots[column].as_ref().map_or(self.ring.modulus, |pivot| pivot.coefficient)
    }

    /// A solution, given a right side for each inserted equation. Each free unknown is 0 in it.
    pub(super) fn solve(&self, right_sides: &[u16]) -> Option<Vec<Block>> {
        vectorize!(_ => {
            let pivot_sides = self.forward(right_sides)?;
            let mut values = self.ring.zeros(self.pivots.len());
            for column in (0..self.pivots.len()).rev() {
                self.substitute(column, self.ring.get(&pivot_sides, column), &mut values);
            }
            Some(values)
        })
    }

    /// Repeats the elimination on the right sides, and returns the right side of each pivot row.
    /// `None` if an equation becomes 0 = c for some other c than 0.
    #[inline(always)]
    fn forward(&self, right_sides: &[u16]) -> Option<Vec<Block>> {
        let ring = self.ring;
        let mut pivot_sides = ring.zeros(self.pivots.len());
        // Rows come off this stack in the order in which `insert` reduced them.
        let mut pending: Vec<u16> = right_sides.iter().rev().copied().collect();
        for Step { multipliers, new_pivot } in self.steps.iter().flatten() {
            let factors = self.multiplier_rows.get(*multipliers);
            let added = ring.dot(factors, &pivot_sides[multipliers.first_block()..]);
            let side = ring.plus(pending.pop().expect("each step reduced a row"), added);
            match new_pivot {
                None if side == 0 => {}
                None => return None,
                Some(pivot) => {
                    let column = pivot.column as usize;
                    if pivot.coefficient > 1 {
                        pending.push(ring.times(ring.modulus / pivot.coefficient, side));
                    }
                    if pivot.replaces {
                        pending.push(ring.get(&pivot_sides, column));
                    }
                    // As in `substitute`, a 0 is not written over a 0.
                    if side > 0 || pivot.replaces {
                        ring.set(&mut pivot_sides, column, ring.times(pivot.unit, side));
                    }
                }
            }
        }
        Some(pivot_sides)
    }

    /// The element of the kernel whose last entry is in the free column `last`, and is as small as
    /// it can be. Returns its columns and values. `scratch` holds zeros, before and after.
    pub(super) fn kernel_vector(&self, last: usize, scratch: &mut [Block]) -> Vec<(usize, u16)> {
        let ring = self.ring;
        let mut entries = vec![(last, ring.modulus / self.choices(last))];
        ring.set(scratch, last, entries[0].1);
        vectorize!(_ => for column in (0..last).rev() {
            // If no row reaches from here to an entry, the rest are 0.
            if ring.block_of(column) + self.widest <= ring.block_of(entries[entries.len() - 1].0) {
                break;
            }
            let value = self.substitute(column, 0, scratch);
            if value > 0 {
                entries.push((column, value));
            }
        });
        for &(column, _) in &entries {
            ring.set(scratch, column, 0);
        }
        entries
    }

    /// Back-substitution: sets one unknown, which is 0 so far, from the later ones, and returns it.
    #[inline(always)]
    fn substitute(&self, column: usize, right_side: u16, values: &mut [Block]) -> u16 {
        let ring = self.ring;
        let Some(Pivot { coefficient, row }) = &self.pivots[column] else { return 0 };
        let known = ring.dot(self.pivot_rows.get(*row), &values[row.first_block()..]);
        let rest = ring.plus(right_side, ring.negative(known));
        let value = ring.divide(rest, *coefficient);
        let value = value.expect("in the Howell form, back-substitution always succeeds");
        // Writing a 0 changes nothing, but the CPU would wait for it before reading the next row.
        if value > 0 {
            ring.set(values, column, value);
        }
        value
    }
}
