//! A board with its shorter side as the rows, which makes the polynomials as small as possible.

use std::borrow::Cow;

use super::algebra::Algebra;
use super::chase::Chase;
use crate::{BitGrid, Bits};

/// A board that is transposed if it is wider than it is tall.
pub(super) struct TallBoard<'a> {
    board: Cow<'a, BitGrid>,
    is_transposed: bool,
    pub(super) algebra: &'a Algebra,
}

impl<'a> TallBoard<'a> {
    /// The memory for solving `board`: a plan, and transposed copies of a wide board and its plan.
    pub(super) fn bytes(board: &BitGrid) -> usize {
        board.bytes().saturating_mul(if board.cols() > board.rows() { 3 } else { 1 })
    }

    pub(super) fn new(board: &'a BitGrid, algebra: &'a Algebra) -> Self {
        let is_transposed = board.cols() > board.rows();
        let board =
            if is_transposed { Cow::Owned(board.transposed()) } else { Cow::Borrowed(board) };
        Self { algebra, board, is_transposed }
    }

    /// The lit cells of the tall board.
    pub(super) fn lit(&self) -> &Bits {
        self.board.bits()
    }

    /// The chase on a board of this size with the cells `lit`.
    pub(super) fn chase<'b>(&self, lit: &'b Bits) -> Chase<'b> {
        Chase { rows: self.board.rows(), cols: self.board.cols(), lit }
    }

    /// The presses of a chase, in the input's orientation.
    fn presses(&self, lit: &Bits, first: &Bits) -> BitGrid {
        let presses = self.chase(lit).presses(first);
        let presses = BitGrid::from_bits(self.board.rows(), self.board.cols(), presses);
        if self.is_transposed { presses.transposed() } else { presses }
    }

    /// The plan whose first row is `first`.
    pub(super) fn plan(&self, first: &Bits) -> BitGrid {
        self.presses(self.lit(), first)
    }

    /// The rows and columns of the input.
    pub(super) fn input_size(&self) -> (usize, usize) {
        self.turned((self.board.rows(), self.board.cols()))
    }

    /// Takes a cell of the input to its place on the tall board, or back.
    pub(super) fn turned(&self, (row, col): (usize, usize)) -> (usize, usize) {
        if self.is_transposed { (col, row) } else { (row, col) }
    }

    /// Whether a cell of the input is lit.
    pub(super) fn is_lit(&self, cell: (usize, usize)) -> bool {
        let (row, col) = self.turned(cell);
        self.board.get(row, col)
    }

    /// A basis of the kernel: the sets of presses that change nothing.
    pub(super) fn quiet_patterns(&self) -> impl Iterator<Item = BitGrid> {
        self.algebra.quiet_rows().map(|row| self.presses(&Bits::default(), &row))
    }

    /// The lights left in the last row by a chase with no press in the first row.
    pub(super) fn leftover(&self) -> Bits {
        self.chase(self.lit()).leftover(&Bits::zeros(self.board.cols()))
    }

    /// The proof that there is no plan: a quiet pattern that covers an odd number of lit cells.
    ///
    /// The matrix of the presses is symmetric, so every press toggles an even number of the cells
    /// of a quiet pattern. Presses turn the board into one with only its `leftover` lit, so only
    /// the last row of each pattern has to be tested.
    pub(super) fn witness(&self, leftover: &Bits) -> Option<BitGrid> {
        let last = self.algebra.quiet_rows().find(|row| row.dot(leftover))?;
        // A chase upwards from the pattern's last row ends with its first row.
        let dark = Bits::default();
        let first = Chase { rows: self.board.rows() - 1, ..self.chase(&dark) }.leftover(&last);
        Some(self.presses(&dark, &first))
    }

    /// The presses of a chase on the first `count` cells of the input's first row.
    pub(super) fn first_cells(&self, lit: &Bits, first: &Bits, count: usize) -> Bits {
        if !self.is_transposed {
            return first.slice(0, count);
        }
        let top = Chase { rows: count, ..self.chase(lit) }.presses(first);
        (0..count).map(|row| top.get(row * self.board.cols())).collect()
    }
}
