//! Afforestation.

use itertools::iproduct;

use crate::{grid_text, read_grid};

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let mut grid = read_grid(words, mistake);
    if mistake == "slow-pass-over-the-lines" {
        return grid_text(&line_by_line(&grid));
    }
    let mut odd_row = vec![false; grid.len()];
    let mut odd_col = vec![false; grid[0].len()];
    for (cells, odd_row) in grid.iter_mut().zip(&mut odd_row) {
        for (cell, odd_col) in cells.iter_mut().zip(&mut odd_col) {
            *cell ^= mistake != "clears-the-wood";
            *odd_row ^= *cell;
            *odd_col ^= *cell;
        }
    }
    for (cells, odd_row) in grid.iter_mut().zip(&odd_row) {
        for (cell, odd_col) in cells.iter_mut().zip(&odd_col) {
            *cell = odd_row ^ odd_col ^ (*cell && mistake != "crossing-counted-twice");
        }
    }
    grid_text(&grid)
}

/// Toggles the summons of a whole row and column for each empty cell.
fn line_by_line(trees: &[Vec<bool>]) -> Vec<Vec<bool>> {
    let (rows, cols) = (trees.len(), trees[0].len());
    let mut plan = vec![vec![false; cols]; rows];
    for (row, col) in iproduct!(0..rows, 0..cols).filter(|&(row, col)| !trees[row][col]) {
        let in_row = (0..cols).map(|other| (row, other));
        let in_col = (0..rows).filter(|&other| other != row).map(|other| (other, col));
        for (row, col) in in_row.chain(in_col) {
            plan[row][col] ^= true;
        }
    }
    plan
}
