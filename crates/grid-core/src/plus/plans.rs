//! All the plans of one board, stored as their first rows.

use decoder::search::bit_plans::{
    Basis, BitCoset, BitPlans, CLASSES, MAX_EXACT_NULLITY, Permutation, Spectrum, SpectrumBuilder,
    search_bytes, signature,
};
use itertools::{iproduct, izip};

use super::chase::Chase;
use super::symmetry::{Motion, class_of};
use super::tall::TallBoard;
use crate::search::Budget;
use crate::{Bits, Stop, vectorize};

/// The most memory for the directions of a [`BitCoset`]. Elimination on more would take too long.
const MAX_DIRECTION_BYTES: usize = 1 << 27;

/// The classes take a byte for each cell, which is as much as this many directions.
const CLASSES_AS_DIRECTIONS: usize = 8;

/// The cells between two checks of the budget: around a millisecond of work.
const CELLS_PER_CHECK: usize = 1 << 18;

/// The plans of a solvable board: one first row, plus any sum of quiet rows.
pub(super) struct FirstRows<'a> {
    board: TallBoard<'a>,
    first: Bits,
    /// Empty if the nullity is too large for an exact search.
    quiet: Vec<Bits>,
}

impl<'a> FirstRows<'a> {
    /// Picks the basis that [`BitPlans`] requires.
    ///
    /// The quiet rows are multiples of one polynomial, so no two agree in their last d cells, nor,
    /// by symmetry, in their first d. Those d cells therefore decide the reading order.
    pub(super) fn new(board: TallBoard<'a>, first: Bits) -> Self {
        let nullity = board.algebra.nullity();
        if nullity > MAX_EXACT_NULLITY {
            return Self { board, first, quiet: Vec::new() };
        }
        // Put those d cells in front of each row, so that they become the pivots.
        let cols = first.len();
        let augmented = |lit: &Bits, row: &Bits| {
            let mut augmented = board.first_cells(lit, row, nullity);
            augmented.push_words(row.words(), cols);
            augmented
        };
        let basis: Basis =
            board.algebra.quiet_rows().map(|row| augmented(&Bits::default(), &row)).collect();
        let first = basis.reduce(augmented(board.lit(), &first)).slice(nullity, cols);
        let quiet = basis.into_rows().iter().rev().map(|row| row.slice(nullity, cols)).collect();
        Self { board, first, quiet }
    }
}

impl BitPlans for FirstRows<'_> {
    fn nullity(&self) -> usize {
        self.board.algebra.nullity()
    }

    fn cells(&self) -> usize {
        self.board.lit().len()
    }

    fn plan(&self, choice: u128) -> Bits {
        let mut first = self.first.clone();
        for (index, row) in self.quiet.iter().enumerate() {
            if choice >> index & 1 == 1 {
                first ^= row;
            }
        }
        self.board.plan(&first).into_bits()
    }

    /// Chases all the quiet rows at once, one in each bit of a cell's signature.
    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop> {
        let chase = self.board.chase(self.board.lit());
        let Chase { rows, cols, .. } = chase;
        let base = chase.presses(&self.first);
        // The signatures of two rows, with a zero at each end.
        let mut above = vec![0; cols + 2];
        let mut here = above.clone();
        for col in 0..cols {
            here[col + 1] = signature(&self.quiet, col);
        }
        let mut builder = SpectrumBuilder::new(self.nullity());
        for row in 0..rows {
            if row % (1 + CELLS_PER_CHECK / cols) == 0 {
                budget.check()?;
                builder.check_memory(budget)?;
            }
            for (col, &signature) in here[1..=cols].iter().enumerate() {
                let (input_row, input_col) = self.board.turned((row, col));
                builder.add(class_of(input_row, input_col), signature, base.get(row * cols + col));
            }
            let cells = izip!(&mut above[1..], &here, &here[1..], &here[2..]);
            vectorize!(_ => for (next, left, middle, right) in cells {
                *next ^= left ^ middle ^ right;
            });
            std::mem::swap(&mut above, &mut here);
        }
        Ok(builder.finish(self.cells()))
    }

    fn to_coset(&self, budget: &Budget) -> Result<BitCoset, Stop> {
        let mut count = self.nullity();
        while !directions_fit(count, self.cells(), budget) {
            // Some of the directions are useful only where there is no exact search.
            if count <= 1 || self.nullity() <= MAX_EXACT_NULLITY {
                return Err(Stop::Memory);
            }
            count /= 2;
        }
        let mut directions = Vec::new();
        for pattern in self.board.quiet_patterns().take(count) {
            budget.check()?;
            directions.push(pattern.into_bits());
        }
        let (rows, cols) = self.board.input_size();
        let classes = iproduct!(0..rows, 0..cols).map(|(row, col)| class_of(row, col));
        Ok(BitCoset::new(self.plan(0), directions, classes.collect()))
    }

    fn symmetries(&self) -> Vec<(Permutation, [u8; CLASSES])> {
        let size @ (rows, cols) = self.board.input_size();
        let is_lit = |cell| self.board.is_lit(cell);
        let keeps_position = |motion: &Motion| {
            iproduct!(0..rows, 0..cols).all(|cell| is_lit(cell) == is_lit(motion.source(cell)))
        };
        let kept = Motion::all(size).filter(keeps_position);
        kept.map(|motion| (motion.permutation(), motion.class_sources())).collect()
    }

    fn mirrors(&self) -> Vec<Permutation> {
        Motion::mirrors(self.board.input_size()).map(Motion::permutation).collect()
    }
}

/// Whether there is memory to search a coset with `count` directions of `cells` cells.
fn directions_fit(count: usize, cells: usize, budget: &Budget) -> bool {
    count.saturating_mul(cells.div_ceil(8)) <= MAX_DIRECTION_BYTES
        && budget.check_memory(search_bytes(count + CLASSES_AS_DIRECTIONS, cells)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plus::{Algebra, toggled_by};
    use crate::search::Search;
    use crate::{BitGrid, SearchOptions};

    #[test]
    fn a_symmetry_takes_plans_to_plans_and_classes_to_classes() {
        for (rows, cols) in iproduct!([1, 4, 5, 9], [1, 4, 5, 14]) {
            // Pressing every cell has all the symmetries, and pressing one side has one mirror.
            let all = if rows == cols { 7 } else { 3 };
            for (pressed_cols, least) in [(cols, all), (1, 1)] {
                let board = toggled_by(&BitGrid::from_fn(rows, cols, |_, col| col < pressed_cols));
                let algebra = Algebra::new(rows.max(cols), rows.min(cols));
                let tall = TallBoard::new(&board, &algebra);
                let first = algebra.first_row(&tall.leftover()).unwrap();
                let plans = FirstRows::new(tall, first);
                assert!(plans.symmetries().len() >= least);
                assert_eq!(plans.mirrors().len(), 2 + usize::from(rows == cols));
                let plan = plans.plan(1);
                let class = |cell| class_of(cell / cols, cell % cols);
                for (source, class_sources) in plans.symmetries() {
                    let image = (0..rows * cols).map(|cell| plan.get(source(cell))).collect();
                    assert_eq!(toggled_by(&BitGrid::from_bits(rows, cols, image)), board);
                    for cell in 0..rows * cols {
                        assert_eq!(class(source(cell)), class_sources[usize::from(class(cell))]);
                    }
                }
            }
        }
    }

    #[test]
    fn directions_whose_bits_would_wrap_to_zero_do_not_fit() {
        let options = SearchOptions::default();
        let search = Search::start(&options);
        assert!(directions_fit(1 << 8, 1 << 12, &search.budget()));
        assert!(!directions_fit(1 << 12, 1 << 20, &search.budget()));
    }
}
