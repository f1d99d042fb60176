//! A valid input.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::Scanner;
use grid_core::{Bits, Error, require};
use itertools::iproduct;

use crate::{Solution, fast, parse, textbook};

/// What one cell of the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// `.`: floor, which can be dug out.
    Floor,
    /// `H`: a hole.
    Hole,
    /// `b`: the block may start here.
    Start,
    /// `$`: the goal.
    Goal,
}

/// A board with one goal. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) goal: (usize, usize),
    pub(crate) holes: Bits,
    pub(crate) starts: Bits,
}

impl Puzzle {
    /// The most cells.
    pub const MAX_CELLS: u64 = 1_000_000_000;

    /// The board whose cell in `row` and `col` is `cell(row, col)`, asked in reading order.
    ///
    /// # Errors
    /// Unless there is exactly one goal, and there are at most [`Self::MAX_CELLS`] cells.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Result<Self, Error> {
        require!(
            rows.saturating_mul(cols) as u64 <= Self::MAX_CELLS && cols > 0,
            "a board has from 1 to {} cells, not {rows}x{cols}",
            Self::MAX_CELLS
        );
        let (mut holes, mut starts) = (Bits::default(), Bits::default());
        holes.reserve(rows * cols)?;
        starts.reserve(rows * cols)?;
        let (mut goal, mut goals) = ((0, 0), 0);
        for (row, col) in iproduct!(0..rows, 0..cols) {
            let cell = cell(row, col);
            holes.push(cell == Cell::Hole);
            starts.push(cell == Cell::Start);
            if cell == Cell::Goal {
                (goal, goals) = ((row, col), goals + 1);
            }
        }
        require!(goals == 1, "a board has one goal, not {goals}");
        Ok(Self { rows, cols, goal, holes, starts })
    }

    /// Reads the rows, alone or after their number, or TopCoder's own `{"b..$", "...."}`.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, parse::puzzle)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cell in `row` and `col`.
    ///
    /// # Panics
    /// If the cell is outside the board.
    pub fn cell(&self, row: usize, col: usize) -> Cell {
        assert!(row < self.rows && col < self.cols, "no cell ({row}, {col}) on this board");
        match row * self.cols + col {
            index if self.holes.get(index) => Cell::Hole,
            index if self.starts.get(index) => Cell::Start,
            _ if (row, col) == self.goal => Cell::Goal,
            _ => Cell::Floor,
        }
    }

    /// Finds the fewest holes that block the goal, in O(cells).
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn solve(&self) -> Result<Solution, Error> {
        fast::solve(self)
    }

    /// Finds the same holes by the textbook method. The routes may be other ones.
    ///
    /// # Errors
    /// If there are more than 50 million cells, or the graph does not fit in memory.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let cells = self.rows * self.cols;
        require!(
            cells <= textbook::MAX_CELLS,
            "the textbook method takes at most {} cells, not {cells}",
            textbook::MAX_CELLS
        );
        textbook::solve(self)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
