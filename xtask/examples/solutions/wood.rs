//! Afforestation.

use crate::{grid_text, read_grid};

pub(crate) fn solve(words: &[&str], mistake: &str) -> String {
    let mut grid = read_grid(words, mistake);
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
