//! All the plans of one board, held as their first rows.

use std::borrow::Cow;

use itertools::{Itertools, iproduct, izip};

use super::algebra::Algebra;
use super::chase::Chase;
use crate::gf2::Basis;
use crate::search::{Budget, Coset, MAX_EXACT_NULLITY, Plans, Spectrum, Tally, class_of};
use crate::{BitGrid, Bits, Stop, vectorize};

/// The most memory for directions written out in full. More would not be used in good time.
const MAX_WRITTEN_BYTES: usize = 1 << 27;

/// A board, turned if need be so that its rows are the shorter side.
pub(super) struct Upright<'a> {
    board: Cow<'a, BitGrid>,
    turned: bool,
    pub(super) algebra: Algebra,
}

impl<'a> Upright<'a> {
    pub(super) fn new(board: &'a BitGrid) -> Self {
        let turned = board.cols() > board.rows();
        let board = if turned { Cow::Owned(board.transposed()) } else { Cow::Borrowed(board) };
        Self { algebra: Algebra::new(board.rows(), board.cols()), board, turned }
    }

    fn chase<'b>(&self, lit: &'b Bits) -> Chase<'b> {
        Chase { rows: self.board.rows(), cols: self.board.cols(), lit }
    }

    /// The presses of a chase, turned back to the input's orientation.
    fn presses(&self, lit: &Bits, first: &Bits) -> BitGrid {
        let presses = self.chase(lit).presses(first);
        let presses = BitGrid::from_bits(self.board.rows(), self.board.cols(), presses);
        if self.turned { presses.transposed() } else { presses }
    }

    /// The plan that starts with `first`.
    pub(super) fn plan(&self, first: &Bits) -> BitGrid {
        self.presses(self.board.bits(), first)
    }

    /// The rows and columns of the input.
    fn size(&self) -> (usize, usize) {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        if self.turned { (cols, rows) } else { (rows, cols) }
    }

    /// A basis of the presses that change nothing.
    pub(super) fn quiet_patterns(&self) -> impl Iterator<Item = BitGrid> {
        self.algebra.quiet_rows().map(|row| self.presses(&Bits::default(), &row))
    }

    /// The first row of some plan, or else a witness that there is none.
    pub(super) fn first_row(&self) -> Result<Bits, BitGrid> {
        let leftover = self.chase(self.board.bits()).leftover(&Bits::zeros(self.board.cols()));
        self.algebra.first_row(&leftover).ok_or_else(|| self.witness(&leftover))
    }

    /// Presses that change nothing, and that meet an odd number of lit cells.
    ///
    /// Pressing is symmetric, so every press toggles an even number of such cells. The board is
    /// some presses away from `leftover` alone in its last row, so only that row need be tested.
    fn witness(&self, leftover: &Bits) -> BitGrid {
        let last = self.algebra.quiet_rows().find(|row| row.dot(leftover));
        let last = last.expect("what is outside the image is not orthogonal to the kernel");
        // Chased upwards from that last row, the pattern ends in its own first row.
        let dark = Bits::default();
        let first = Chase { rows: self.board.rows() - 1, ..self.chase(&dark) }.leftover(&last);
        self.presses(&dark, &first)
    }

    /// The first `count` presses of a chase, in the input's reading order.
    fn opening(&self, lit: &Bits, first: &Bits, count: usize) -> Bits {
        if !self.turned {
            return first.slice(0, count);
        }
        let top = Chase { rows: count, ..self.chase(lit) }.presses(first);
        (0..count).map(|row| top.get(row * self.board.cols())).collect()
    }
}

/// The plans of a solvable board: one first row, plus any sum of quiet rows.
pub(super) struct FirstRows<'a> {
    board: &'a Upright<'a>,
    first: Bits,
    /// Empty if the nullity is past an exact search.
    quiet: Vec<Bits>,
}

impl<'a> FirstRows<'a> {
    /// Picks the basis that [`Plans`] asks for.
    ///
    /// The quiet rows are multiples of one polynomial, so no two agree in their last d cells, nor,
    /// by symmetry, in their first d. Those d cells therefore decide the reading order.
    pub(super) fn new(board: &'a Upright<'a>, mut first: Bits) -> Self {
        let (nullity, cols) = (board.algebra.nullity(), first.len());
        if nullity > MAX_EXACT_NULLITY {
            return Self { board, first, quiet: Vec::new() };
        }
        let keyed = |lit: &Bits, row: &Bits| {
            let mut keyed = board.opening(lit, row, nullity);
            keyed.push_words(row.words(), cols);
            keyed
        };
        let basis: Basis =
            board.algebra.quiet_rows().map(|row| keyed(&Bits::default(), &row)).collect();
        first = basis.reduce(keyed(board.board.bits(), &first)).slice(nullity, cols);
        let quiet = basis.into_rows().iter().rev().map(|row| row.slice(nullity, cols)).collect();
        Self { board, first, quiet }
    }
}

impl Plans for FirstRows<'_> {
    fn nullity(&self) -> usize {
        self.board.algebra.nullity()
    }

    fn cells(&self) -> usize {
        self.board.board.bits().len()
    }

    fn plan(&self, choice: u128) -> Bits {
        let mut first = self.first.clone();
        (0..self.quiet.len())
            .filter(|i| choice >> i & 1 == 1)
            .for_each(|i| first ^= &self.quiet[i]);
        self.board.plan(&first).into_bits()
    }

    /// Chases all the quiet rows at once, one in each bit of a cell's signature.
    fn spectrum(&self, budget: &Budget) -> Result<Spectrum, Stop> {
        let Chase { rows, cols, lit } = self.board.chase(self.board.board.bits());
        let base = Chase { rows, cols, lit }.presses(&self.first);
        let signature =
            |col| self.quiet.iter().rev().fold(0, |s, row| s << 1 | u128::from(row.get(col)));
        let mut here = [0].into_iter().chain((0..cols).map(signature)).chain([0]).collect_vec();
        let mut above = vec![0; cols + 2];
        let mut tally = Tally::new(self.nullity());
        for row in 0..rows {
            if row % (1 + (1 << 18) / cols) == 0 {
                budget.check()?;
                tally.check_room(budget)?;
            }
            for (col, &signature) in here[1..=cols].iter().enumerate() {
                tally.add(class_of(row, col), signature, base.get(row * cols + col));
            }
            let cells = izip!(&mut above[1..], &here, &here[1..], &here[2..]);
            vectorize!(_ => for (next, left, own, right) in cells {
                *next ^= left ^ own ^ right;
            });
            std::mem::swap(&mut above, &mut here);
        }
        Ok(tally.finish(self.cells()))
    }

    fn written_out(&self, budget: &Budget) -> Result<Coset, Stop> {
        // The searches keep up to four copies, and a byte a cell for its class.
        let fits = |directions: &usize| {
            *directions * self.cells() / 8 <= MAX_WRITTEN_BYTES
                && budget.check_memory((directions + 8) * self.cells() / 2).is_ok()
        };
        let halvings =
            std::iter::successors(Some(self.nullity()), |&count| (count > 1).then_some(count / 2));
        // A part of the directions helps only where there is no exact search.
        let tries = if self.quiet.is_empty() { usize::MAX } else { 1 };
        let count = halvings.take(tries).find(fits).ok_or(Stop::Memory)?;
        let directions = self
            .board
            .quiet_patterns()
            .take(count)
            .map(|pattern| budget.check().map(|()| pattern.into_bits()));
        let (rows, cols) = self.board.size();
        let classes = iproduct!(0..rows, 0..cols).map(|(row, col)| class_of(row, col));
        let directions = directions.try_collect()?;
        Ok(Coset::new(self.plan(0), directions, classes.collect()))
    }

    fn size(&self) -> Option<(usize, usize)> {
        Some(self.board.size())
    }
}
