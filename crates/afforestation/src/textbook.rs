//! The textbook method, for even sides: build a move that toggles one cell.
//!
//! Summon at every cell of one row and one column:
//!
//! ```text
//! . S . .        . . . .      a cell on neither line is toggled twice;
//! S S S S   ->   . # . .      one on the row W times, one on the column H times;
//! . S . .        . . . .      the crossing H + W − 1 times, which alone is odd
//! . S . .        . . . .
//! ```
//!
//! Add that up, modulo 2, for every empty cell. A cell is then summoned once for each empty cell in
//! its row or column. Every wood can be covered so, and there are only as many plans as woods, so
//! each wood has exactly one plan, and it is the shortest. It costs O(HW).

use grid_core::{BitGrid, Plan, Solution};
use itertools::iproduct;

pub(crate) fn solve(trees: &BitGrid) -> Solution {
    let (rows, cols) = (trees.rows(), trees.cols());
    let (mut odd_row, mut odd_col) = (vec![false; rows], vec![false; cols]);
    for (row, col) in iproduct!(0..rows, 0..cols) {
        odd_row[row] ^= !trees.get(row, col);
        odd_col[col] ^= !trees.get(row, col);
    }
    // The cell itself is in both counts, and belongs in the sum once.
    let summon = |row: usize, col: usize| odd_row[row] ^ odd_col[col] ^ !trees.get(row, col);
    Solution::solved(Some(0), Plan::proven(BitGrid::from_fn(rows, cols, summon)))
}
