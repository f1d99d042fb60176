//! A board of digits, some of whose cells may be missing.

use std::fmt;
use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{BitGrid, DigitGrid};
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
        let digits: Vec<_> = iproduct!(0..rows, 0..cols).map(|(row, col)| cell(row, col)).collect();
        assert!(digits.iter().flatten().all(|&digit| digit <= 9), "a digit is at most 9");
        if digits.iter().all(|digit| matches!(digit, Some(0 | 1))) {
            return BitGrid::from_fn(rows, cols, |row, col| digits[row * cols + col] == Some(1))
                .into();
        }
        Self(Cells::Digits { cols, digits })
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
        (0..if self.as_bits().is_some() { 0 } else { self.len() })
            .filter(|&index| self.at(index).is_none())
    }

    /// Whether both have one size, and miss the same cells.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.missing().eq(other.missing())
    }

    /// The picture of this shape whose cell number `index` is `digit(index)`.
    pub(crate) fn with_digits(&self, mut digit: impl FnMut(usize) -> u8) -> Self {
        let (rows, cols) = self.size();
        Self::from_fn(rows, cols, |row, col| self.digit(row, col).map(|_| digit(row * cols + col)))
    }

    /// Writes `ROW/ROW/…` on one line.
    pub(crate) fn write_line(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", (0..self.size().0).map(|row| self.row_text(row)).format("/"))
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
