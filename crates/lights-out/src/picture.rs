//! A board of digits, some of whose cells may be missing.

use std::fmt;
use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{BitGrid, Bits, DigitGrid, Error, memory};
use itertools::{Itertools, iproduct};

/// A rectangle of numbers with holes: a board, a goal, a plan or a witness.
///
/// Read it through [`DigitGrid`], or through [`Self::number`] if it may hold numbers above 255. One
/// that holds only zeros and ones takes a bit a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture(Cells);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cells {
    Bits(BitGrid),
    Numbers {
        cols: usize,
        numbers: Vec<u32>,
        /// Whether it is written with spaces, because a number may have several digits.
        is_spaced: bool,
    },
}

/// What a missing cell is stored as.
const MISSING: u32 = u32::MAX;

impl Picture {
    /// The picture whose cell in `row` and `col` is `cell(row, col)`, or missing for `None`.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> Option<u8>,
    ) -> Self {
        let digits = iproduct!(0..rows, 0..cols).map(|(row, col)| cell(row, col)).collect();
        Self::from_cells((rows, cols), digits)
    }

    /// The picture with these cells, in reading order.
    pub(crate) fn from_cells(size: (usize, usize), digits: Vec<Option<u8>>) -> Self {
        Self::from_numbers(size, &digits)
    }

    /// The same, for numbers of any size.
    pub(crate) fn from_numbers(
        (rows, cols): (usize, usize),
        cells: &[Option<impl Into<u32> + Copy>],
    ) -> Self {
        let numbers = cells.iter().map(|cell| cell.map_or(MISSING, Into::into));
        if numbers.clone().all(|number| number <= 1) {
            return BitGrid::from_bits(rows, cols, numbers.map(|number| number == 1).collect())
                .into();
        }
        let is_spaced = numbers.clone().any(|number| number > 9 && number != MISSING);
        Self(Cells::Numbers { cols, numbers: numbers.collect(), is_spaced })
    }

    /// The same picture, always written with spaces if `is_spaced`.
    pub(crate) fn spaced_if(self, is_spaced: bool) -> Self {
        if !is_spaced {
            return self;
        }
        let numbers = (0..self.len()).map(|index| self.number_at(index).unwrap_or(MISSING));
        Self(Cells::Numbers { cols: self.size().1, numbers: numbers.collect(), is_spaced })
    }

    /// The number in a cell, or `None` if the cell is missing. [`DigitGrid::digit`] gives at most 255.
    ///
    /// # Panics
    /// If there is no such row or column.
    pub fn number(&self, row: usize, col: usize) -> Option<u32> {
        let cols = self.size().1;
        assert!(col < cols, "no column {col} in this picture");
        self.number_at(row * cols + col)
    }

    /// The same, for the cell with this index in reading order.
    #[inline]
    pub(crate) fn number_at(&self, index: usize) -> Option<u32> {
        match &self.0 {
            Cells::Bits(grid) => Some(grid.bits().get(index).into()),
            Cells::Numbers { numbers, .. } => {
                Some(numbers[index]).filter(|&found| found != MISSING)
            }
        }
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
            Cells::Numbers { .. } => None,
        }
    }

    pub(crate) fn as_bits_mut(&mut self) -> Option<&mut BitGrid> {
        if let Cells::Bits(grid) = &mut self.0 { Some(grid) } else { None }
    }

    /// The number of cells, missing ones too.
    pub(crate) fn len(&self) -> usize {
        self.size().0 * self.size().1
    }

    /// The cell with this number in reading order.
    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<u8> {
        self.number_at(index).map(|number| u8::try_from(number).unwrap_or(u8::MAX))
    }

    /// The cells in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Option<u8>> + '_ {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The numbers of the missing cells.
    pub(crate) fn missing(&self) -> impl Iterator<Item = usize> + '_ {
        let numbers = match &self.0 {
            Cells::Bits(_) => &[][..],
            Cells::Numbers { numbers, .. } => numbers,
        };
        numbers.iter().positions(|&number| number == MISSING)
    }

    /// The row and column of the cell with this number.
    pub(crate) fn place(&self, index: usize) -> (usize, usize) {
        let cols = self.size().1;
        (index / cols, index % cols)
    }

    /// The highest number, or 1 if none is higher.
    pub(crate) fn highest(&self) -> u32 {
        let cells = if self.as_bits().is_some() { 0 } else { self.len() };
        (0..cells).filter_map(|index| self.number_at(index)).fold(1, u32::max)
    }

    /// Whether both have one size, and miss the same cells.
    pub(crate) fn has_shape_of(&self, other: &Self) -> bool {
        self.size() == other.size() && self.missing().eq(other.missing())
    }

    /// The picture of this shape whose cell number `index` is `digit(index)`.
    pub(crate) fn with_digits(&self, mut digit: impl FnMut(usize) -> u8) -> Self {
        self.with_numbers(|index| digit(index).into())
    }

    /// The same, for numbers of any size.
    pub(crate) fn with_numbers(&self, mut number: impl FnMut(usize) -> u32) -> Self {
        let cells = (0..self.len()).map(|index| self.number_at(index).map(|_| number(index)));
        Self::from_numbers(self.size(), &cells.collect_vec())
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

    pub(crate) fn is_spaced(&self) -> bool {
        matches!(self.0, Cells::Numbers { is_spaced: true, .. })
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
            Cells::Numbers { cols, numbers, .. } => (numbers.len() / cols, *cols),
        }
    }

    #[inline]
    fn digit(&self, row: usize, col: usize) -> Option<u8> {
        let cols = self.size().1;
        assert!(col < cols, "no column {col} in this picture");
        self.at(row * cols + col)
    }

    fn sum(&self) -> u64 {
        let numbers = || (0..self.len()).filter_map(|index| self.number_at(index));
        self.as_bits().map_or_else(|| numbers().map(u64::from).sum(), BitGrid::count_ones)
    }

    fn row_text(&self, row: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| match &self.0 {
            Cells::Bits(grid) => write!(f, "{}", grid.row_text(row)),
            Cells::Numbers { cols, is_spaced, .. } => (0..*cols).try_for_each(|col| {
                f.write_str(if *is_spaced && col > 0 { " " } else { "" })?;
                match self.number(row, col) {
                    Some(number) => write!(f, "{number}"),
                    None => f.write_str("_"),
                }
            }),
        })
    }
}

/// One line a row, with `_` for a missing cell. Numbers that may pass 9 have spaces between them.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size().0).try_for_each(|row| writeln!(f, "{}", self.row_text(row)))
    }
}
