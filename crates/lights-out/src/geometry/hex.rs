//! A honeycomb, on which a press reaches a cell and its six neighbours.
//!
//! The board is a picture in *doubled coordinates*: a column is half a cell wide. So the cells
//! stand in every second column, alternating from row to row, and the *gaps* between them are
//! missing. See <https://www.redblobgames.com/grids/hexagons/#coordinates-doubled>.
//!
//! ```text
//!  1 1      _1_1_
//! 1 1 1     1_1_1
//!  1 1      _1_1_
//! ```

use std::fmt::Display;

use grid_core::text::place;
use grid_core::{DigitGrid, Error, require};
use itertools::Itertools;

use crate::picture::Picture;
use crate::rules::{MAX_CELLS, Rules};

/// Checks that `board` is a honeycomb.
pub(super) fn check(board: &Picture, rules: &Rules) -> Result<(), Error> {
    require!(
        board.len() <= MAX_CELLS,
        "the hex board is past the limit of {MAX_CELLS} cells, with the gaps between them counted"
    );
    require!(
        !rules.torus,
        "a hex board can't be a torus: its outline does not say which edges meet"
    );
    let mut cells = board.cells().positions(|state| state.is_some()).map(|at| board.place(at));
    let Some(first) = cells.next() else { return Ok(()) };
    for cell in cells {
        require!(
            (cell.0 + cell.1) % 2 == (first.0 + first.1) % 2,
            "the cell in {} is half a cell out of place: a hex board has a gap between its cells \
             and every second row indented, as in _1_1_/1_1_1/_1_1_",
            place(cell)
        );
    }
    Ok(())
}

/// `rows` rows of `cols` cells, with every second row indented.
pub(super) fn blank_board(rows: usize, cols: usize) -> Picture {
    let width = if rows == 1 { 2 * cols - 1 } else { 2 * cols };
    Picture::from_fn(rows, width, |row, col| if (row + col) % 2 == 0 { Some(0) } else { None })
}

/// The columns of `row` that are written in the indented form: every second one, from the row's
/// first cell to its last. A row with no cell has one hole, so that its line is not blank.
pub(crate) fn written_columns(board: &Picture, row: usize) -> impl Iterator<Item = usize> + use<> {
    let mut cells = (0..board.size().1).filter(|&col| board.digit(row, col).is_some());
    let first = cells.next().unwrap_or_else(|| {
        let any = board.place(board.cells().position(|state| state.is_some()).unwrap_or(0));
        ((any.0 + any.1 + row) % 2).min(board.size().1 - 1)
    });
    let last = cells.next_back().unwrap_or(first);
    (first..=last).step_by(2)
}

/// Whether the indented form shows all of `board`. It leaves out the holes at the ends of a row.
pub(super) fn can_be_indented(board: &Picture, rules: &Rules) -> bool {
    let (rows, cols) = board.size();
    let columns = (0..rows).flat_map(|row| written_columns(board, row));
    match rules.notation.shape {
        Some((height, width)) => columns.count() == height * width,
        None => columns.minmax().into_option() == Some((0, cols - 1)),
    }
}

/// A row as people type it: with spaces for the gaps, and `_` for a hole.
pub(super) fn indented<S: Display>(
    board: &Picture,
    row: usize,
    symbol: impl Fn(u8) -> S,
) -> String {
    let mut text = String::new();
    let mut next = 0;
    for col in written_columns(board, row) {
        text += &" ".repeat(col - next);
        text += &board.digit(row, col).map_or("_".into(), |state| symbol(state).to_string());
        next = col + 1;
    }
    text
}
