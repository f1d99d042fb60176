//! Grids of bits and of digits.

use std::fmt;

use itertools::iproduct;

use crate::{Bits, Error, low_mask, require, vectorize};

/// A row is written in pieces of this many cells, so a long row takes few calls and little memory.
const CELLS_PER_WRITE: usize = 4096;

/// A rectangle of digits, some of whose cells may be missing. Rows and columns count from 0.
pub trait DigitGrid {
    /// The number of rows and of columns.
    fn size(&self) -> (usize, usize);

    /// The digit in a cell, or `None` if the cell is missing.
    fn digit(&self, row: usize, col: usize) -> Option<u8>;

    /// The sum of all digits.
    fn sum(&self) -> u64;

    /// One row as text: one digit for each cell, and `_` for a missing one.
    fn row_text(&self, row: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let cols = self.size().1;
            let symbol = |col| self.digit(row, col).map_or('_', |digit| char::from(b'0' + digit));
            for start in (0..cols).step_by(CELLS_PER_WRITE) {
                let text: String = (start..cols).take(CELLS_PER_WRITE).map(symbol).collect();
                f.write_str(&text)?;
            }
            Ok(())
        })
    }
}

/// A rectangle of bits, stored in one bit for each cell. Rows and columns count from 0.
///
/// ```
/// let diagonal = grid_core::BitGrid::from_fn(2, 3, |row, col| row == col);
/// assert_eq!(diagonal.to_string(), "100\n010\n");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BitGrid {
    rows: usize,
    cols: usize,
    bits: Bits,
}

impl BitGrid {
    /// The longest side that the solvers take.
    pub const MAX_SIDE: u64 = 100_000_000;
    /// The most cells that the solvers take: 10¹⁰, or 10⁹ on a 32-bit target such as WebAssembly.
    ///
    /// Four times this number still fits in a `usize`.
    pub const MAX_CELLS: u64 = if usize::BITS >= 64 { 10_000_000_000 } else { 1_000_000_000 };

    /// A grid of zeros.
    ///
    /// # Panics
    /// If the number of cells overflows `usize`.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self::from_bits(rows, cols, Bits::zeros(cell_count(rows, cols)))
    }

    /// The grid whose cell in `row` and `col` is `cell(row, col)`, called in reading order.
    ///
    /// # Panics
    /// If the number of cells overflows `usize`.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> bool) -> Self {
        let mut bits = Bits::with_capacity(cell_count(rows, cols));
        for (row, col) in iproduct!(0..rows, 0..cols) {
            bits.push(cell(row, col));
        }
        Self::from_bits(rows, cols, bits)
    }

    /// The grid whose cells, in reading order, are `bits`.
    ///
    /// # Panics
    /// If there is not exactly one bit for each cell.
    pub fn from_bits(rows: usize, cols: usize, bits: Bits) -> Self {
        assert_eq!(bits.len(), cell_count(rows, cols));
        Self { rows, cols, bits }
    }

    /// Checks a size against [`Self::MAX_SIDE`] and [`Self::MAX_CELLS`].
    ///
    /// # Errors
    /// If a side is 0, or the size is past a limit.
    pub fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
        let sides = [rows as u64, cols as u64];
        require!(
            sides.iter().all(|side| (1..=Self::MAX_SIDE).contains(side)),
            "a side must be from 1 to {}, but the size is {rows}x{cols}",
            Self::MAX_SIDE
        );
        require!(
            sides[0] * sides[1] <= Self::MAX_CELLS,
            "{rows}x{cols} is past the limit of {} cells",
            Self::MAX_CELLS
        );
        Ok(())
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell in `row` and `col`.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> bool {
        self.bits.get(self.index(row, col))
    }

    /// Toggles the cell in `row` and `col`.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn flip(&mut self, row: usize, col: usize) {
        self.bits.flip(self.index(row, col));
    }

    /// The number of ones.
    pub fn count_ones(&self) -> u64 {
        self.bits.count_ones()
    }

    /// The row and column of each one, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        self.bits.ones().map(|index| (index / self.cols, index % self.cols))
    }

    /// The cells in reading order.
    #[inline]
    pub fn bits(&self) -> &Bits {
        &self.bits
    }

    /// Takes the cells out of the grid, in reading order.
    pub fn into_bits(self) -> Bits {
        self.bits
    }

    /// A copy of one row.
    pub fn row(&self, row: usize) -> Bits {
        self.bits.slice(row * self.cols, self.cols)
    }

    /// The number of bytes that the cells take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.bits.words())
    }

    /// The grid with its rows as columns.
    pub fn transposed(&self) -> Self {
        let mut result = Self::new(self.cols, self.rows);
        vectorize!(_ => self.transpose_into(&mut result.bits));
        result
    }

    #[inline(always)]
    fn transpose_into(&self, target: &mut Bits) {
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.cols).step_by(64) {
                let width = 64.min(self.cols - left);
                let mut tile = [0; 64];
                for (word, row) in tile.iter_mut().zip(top..self.rows) {
                    *word = self.bits.word_at(row * self.cols + left) & low_mask(width);
                }
                transpose_tile(&mut tile);
                for (&word, col) in tile.iter().zip(left..self.cols) {
                    target.xor_word_at(col * self.rows + top, word);
                }
            }
        }
    }

    #[inline]
    fn index(&self, row: usize, col: usize) -> usize {
        assert!(row < self.rows && col < self.cols, "no cell ({row}, {col}) in this grid");
        row * self.cols + col
    }
}

/// `rows * cols`. It panics on overflow in release builds too, where the product would wrap.
pub(crate) fn cell_count(rows: usize, cols: usize) -> usize {
    rows.checked_mul(cols).unwrap_or_else(|| panic!("a {rows}x{cols} grid has too many cells"))
}

/// Transposes 64×64 bits by swapping the off-diagonal quarters of smaller and smaller squares
/// (Warren, *Hacker's Delight*, section 7-3).
#[inline(always)]
fn transpose_tile(tile: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(tile: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << HALF) + 1);
        for square in tile.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> HALF ^ *lower) & mask;
                *upper ^= difference << HALF;
                *lower ^= difference;
            }
        }
    }
    swap_quarters::<32>(tile);
    swap_quarters::<16>(tile);
    swap_quarters::<8>(tile);
    swap_quarters::<4>(tile);
    swap_quarters::<2>(tile);
    swap_quarters::<1>(tile);
}

impl DigitGrid for BitGrid {
    fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    #[inline]
    fn digit(&self, row: usize, col: usize) -> Option<u8> {
        Some(u8::from(self.get(row, col)))
    }

    fn sum(&self) -> u64 {
        self.count_ones()
    }
}

/// One line of digits for each row.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows).try_for_each(|row| writeln!(f, "{}", self.row_text(row)))
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {}x{}\n{self}", self.rows, self.cols)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::random::Random;
    use crate::simd::on_each_level;

    #[test]
    fn transposing_by_tiles_equals_transposing_by_cells() {
        let sides = [1, 3, 63, 64, 65, 130];
        for (rows, cols) in iproduct!(sides, sides) {
            let grid = Random::new(1).grid(rows, cols);
            let expected = BitGrid::from_fn(cols, rows, |row, col| grid.get(col, row));
            on_each_level(|| assert_eq!(grid.transposed(), expected));
        }
    }

    #[test]
    fn sizes_are_checked_at_the_limits() {
        let most_cols = if usize::BITS >= 64 { 100 } else { 10 };
        assert!(BitGrid::check_size(100_000_000, most_cols).is_ok());
        assert!(BitGrid::check_size(100_000_000, most_cols + 1).is_err());
        // 2¹⁶ × 2¹⁶ cells would wrap to 0 in 32 bits.
        assert_eq!(BitGrid::check_size(1 << 16, 1 << 16).is_ok(), usize::BITS >= 64);
        for (rows, cols) in [(0, 1), (1, 0), (100_000_001, 1), (100_000, 100_001)] {
            assert!(BitGrid::check_size(rows, cols).is_err());
        }
    }

    #[test]
    #[should_panic(expected = "too many cells")]
    fn a_size_that_overflows_is_not_an_empty_grid() {
        let side = 1 << (usize::BITS / 2);
        BitGrid::new(side, side);
    }
}
