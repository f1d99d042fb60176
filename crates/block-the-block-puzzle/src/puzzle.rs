//! A valid input.

use grid_core::{Bits, Error, require};
use itertools::iproduct;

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
    // Four times this number still fits in a 32-bit `usize`, and the solvers rely on that.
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
        let mut holes = Bits::default();
        let mut starts = Bits::default();
        holes.reserve(rows * cols)?;
        starts.reserve(rows * cols)?;
        let mut goal = (0, 0);
        let mut goals = 0;
        for (row, col) in iproduct!(0..rows, 0..cols) {
            let cell = cell(row, col);
            holes.push(cell == Cell::Hole);
            starts.push(cell == Cell::Start);
            if cell == Cell::Goal {
                goal = (row, col);
                goals += 1;
            }
        }
        require!(goals == 1, "a board has one goal, not {goals}");
        Ok(Self { rows, cols, goal, holes, starts })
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
        let index = row * self.cols + col;
        if self.holes.get(index) {
            Cell::Hole
        } else if self.starts.get(index) {
            Cell::Start
        } else if (row, col) == self.goal {
            Cell::Goal
        } else {
            Cell::Floor
        }
    }

    /// Whether the block can stand in `row` and `col` on its way to the goal, holes aside.
    pub(crate) fn is_spot(&self, row: usize, col: usize) -> bool {
        row % 3 == self.goal.0 % 3 && col % 3 == self.goal.1 % 3
    }
}
