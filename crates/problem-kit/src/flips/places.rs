//! Where on a large board the action is.

use grid_core::DigitGrid;

use crate::trace::{At, Window};

fn nonzero_in_row(grid: &impl DigitGrid, row: usize) -> impl Iterator<Item = At> + Clone {
    let cells = (0..grid.size().1).map(move |col| (row, col));
    cells.filter(|&(row, col)| grid.digit(row, col) > Some(0))
}

/// The cells that a plan presses, or that a witness marks, in reading order.
pub fn nonzero_cells(grid: &impl DigitGrid) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..grid.size().0).flat_map(|row| nonzero_in_row(grid, row))
}

/// The rows that each get a step, with the window on their presses. A tall board skips the rows
/// that have none.
pub fn row_windows(presses: &impl DigitGrid) -> impl Iterator<Item = (usize, Window)> + Clone {
    let size = presses.size();
    (0..size.0).filter_map(move |row| match nonzero_in_row(presses, row).next() {
        Some(_) => Some((row, Window::covering(size, nonzero_in_row(presses, row)))),
        None if size.0 <= Window::USUAL_SIDE => Some((row, Window::near(size, (row, 0)))),
        None => None,
    })
}
