//! The textbook method, for even sides: build a move that toggles one cell.
//!
//! Summon at every cell of one row and one column:
//!
//! ```text
//! . S . .        . . . .      a cell on neither line is toggled twice;
//! S S S S   ->   . # . .      one on the row W times, one on the column H times;
//! . S . .        . . . .      the crossing H + W − 1 times, the only odd count
//! . S . .        . . . .
//! ```
//!
//! Add that up, modulo 2, for every empty cell. A cell is then summoned once for each empty cell in
//! its row or column. Every wood can be covered in this way, and there are as many plans as woods.
//! So each wood has exactly one plan, which is therefore the shortest. The method costs O(HW).

use grid_core::{BitGrid, Error, Plan, Solution, memory, require};
use itertools::iproduct;

use crate::Puzzle;

impl Puzzle {
    /// Gives the same solution as [`Self::solve`] by the textbook method, in O(cells).
    ///
    /// # Errors
    /// If a side is odd, or the solution does not fit in memory.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let trees = &self.trees;
        let (rows, cols) = (trees.rows(), trees.cols());
        require!(
            rows % 2 == 0 && cols % 2 == 0,
            "the textbook method needs even sides, but the size is {rows}x{cols}"
        );
        // The plan, which may double its allocation as it grows, and one byte for each line.
        memory::ensure(2 * trees.bytes() + rows + cols)?;

        let mut odd_row = vec![false; rows];
        let mut odd_col = vec![false; cols];
        for (row, col) in iproduct!(0..rows, 0..cols) {
            odd_row[row] ^= !trees.get(row, col);
            odd_col[col] ^= !trees.get(row, col);
        }
        // The cell itself is in both counts, and belongs in the sum once.
        let summon = |row: usize, col: usize| odd_row[row] ^ odd_col[col] ^ !trees.get(row, col);
        Ok(Solution::solved(Some(0), Plan::proven(BitGrid::from_fn(rows, cols, summon))))
    }
}
