//! A board of digits, some of whose cells may be missing.

use std::fmt;
use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{BitGrid, Bits, DigitGrid, Error, memory};
use itertools::{Itertools, iproduct};

/// A rectangle of digits with holes: a board, a goal, a plan or a witness.
///
/// Read it through [`DigitGrid`]. One that holds only zeros and ones takes a bit a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Cells);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cells {
    Bits(BitGrid),
    Digits { cols: usize, digits: Vec<Option<u8>> },
}

impl Picture {
    /// The picture whose cell in `row` and `col` is `cell(row, col)`, or missing for `None`.
    ///
    /// # Panics
    /// If a digit is above 9.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> Option<u8>,
    ) -> Self {
        let digits = iproduct!(0..rows, 0..cols).map(|(row, col)| cell(row, col)).collect();
        Self::from_cells((rows, cols), digits)
    }

    /// The picture with these cells, in reading order.
    pub(crate) fn from_cells((rows, cols): (usize, usize), digits: Vec<Option<u8>>) -> Self {
        assert!(digits.iter().flatten().all(|&digit| digit <= 9), "a digit is at most 9");
        if digits.iter().all(|digit| matches!(digit, Some(0 | 1))) {
            let bits = digits.iter().map(|&digit| digit == Some(1)).collect();
            return BitGrid::from_bits(rows, cols, bits).into();
        }
        Self(Cells::Digits { cols, digits })
    }

    /// The same, if no cell is missing.
    pub(crate) fn from_digits((rows, cols): (usize, usize), digits: &[u8]) -> Self {
        if digits.iter().any(|&digit| digit > 1) {
            return Self::from_cells((rows, cols), digits.iter().copied().map(Some).collect());
        }
        let word = |digits: &[u8]| digits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
        let bits = Bits::from_words(digits.chunks(64).map(word).collect(), digits.len());
        BitGrid::from_bits(rows, cols, bits).into()
    }

    /// The picture as bits, if it holds only zeros and ones.
    pub(crate) fn as_bits(&self) -> Option<&BitGrid> {
        match &self.0 {
            Cells::Bits(grid) => Some(grid),
            Cells::Digits { .. } => None,
        }
    }

    /// The number of cells, missing ones too.
    pub(crate) fn len(&self) -> usize {
        self.size().0 * self.size().1
    }

    /// The cell with this number in reading order.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<u8> {
        match &self.0 {
            Cells::Bits(grid) => Some(grid.bits().get(index).into()),
            Cells::Digits { digits, .. } => digits[index],
        }
    }

    /// The cells in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Option<u8>> + '_ {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The numbers of the missing cells.
    pub(crate) fn missing(&self) -> impl Iterator<Item = usize> + '_ {
        let digits = match &self.0 {
            Cells::Bits(_) => &[][..],
            Cells::Digits { digits, .. } => digits,
        };
        digits.iter().positions(Option::is_none)
    }

    /// The row and column of the cell with this number.
    pub(crate) fn place(&self, index: usize) -> (usize, usize) {
        let cols = self.size().1;
        (index / cols, index % cols)
    }

    /// The highest digit, or 1 if none is higher.
    pub(crate) fn highest_digit(&self) -> u8 {
        if self.as_bits().is_some() { 1 } else { self.cells().flatten().fold(1, u8::max) }
    }

    /// Adds to each of some cells an amount that is not 0, modulo `states`.
    pub(crate) fn add(&mut self, amounts: impl Iterator<Item = (usize, u8)>, states: u8) {
        if let (Cells::Bits(grid), 2) = (&mut self.0, states) {
            for (cell, _) in amounts {
                grid.flip(cell / grid.cols(), cell % grid.cols());
            }
            return;
        }
        let mut digits = self.cells().collect_vec();
        for (cell, amount) in amounts {
            digits[cell] = digits[cell].map(|state| (state + amount) % states);
        }
        *self = Self::from_cells(self.size(), digits);
    }

    /// Whether both have one size, and miss the same cells.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.missing().eq(other.missing())
    }

    /// The picture of this shape whose cell number `index` is `digit(index)`.
    pub(crate) fn with_digits(&self, mut digit: impl FnMut(usize) -> u8) -> Self {
        let digits = (0..self.len()).map(|index| self.at(index).map(|_| digit(index)));
        Self::from_cells(self.size(), digits.collect())
    }

    /// The picture of this shape with `digit` in every cell.
    pub(crate) fn filled(&self, digit: u8) -> Result<Self, Error> {
        let (Some(grid), 0 | 1) = (self.as_bits(), digit) else {
            return Ok(self.with_digits(|_| digit));
        };
        memory::ensure(grid.bytes())?;
        let word = if digit == 1 { u64::MAX } else { 0 };
        let bits = Bits::from_words(vec![word; grid.bits().words().len()], self.len());
        Ok(BitGrid::from_bits(grid.rows(), grid.cols(), bits).into())
    }

    /// Writes a line a row.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.as_bits() {
            Some(grid) => write_grid(out, grid, Layout::PACKED),
            None => write!(out, "{self}"),
        }
    }
}

impl From<BitGrid> for Picture {
    fn from(grid: BitGrid) -> Self {
        Self(Cells::Bits(grid))
    }
}

impl DigitGrid for Picture {
    #[inline]
    fn size(&self) -> (usize, usize) {
        match &self.0 {
            Cells::Bits(grid) => grid.size(),
            Cells::Digits { cols, digits } => (digits.len() / cols, *cols),
        }
    }

    #[inline]
    fn digit(&self, row: usize, col: usize) -> Option<u8> {
        let cols = self.size().1;
        assert!(col < cols, "no column {col} in this picture");
        self.at(row * cols + col)
    }

    fn sum(&self) -> u64 {
        self.as_bits()
            .map_or_else(|| self.cells().flatten().map(u64::from).sum(), BitGrid::count_ones)
    }
}

/// One line a row, with `_` for a missing cell.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size().0).try_for_each(|row| writeln!(f, "{}", self.row_text(row)))
    }
}
