//! A grid on which a press reaches its whole row and its whole column.

use std::io::{self, Write};

use grid_core::{DigitGrid, Error, require};
use itertools::chain;

use super::symmetry::{self, Symmetry};
use super::{Geometry, write_picture};
use crate::picture::Picture;
use crate::rules::Rules;

/// The most cells. The matrix has no narrow band, so its elimination takes cubic time.
const MAX_CELLS: usize = 10_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RowColumn;

impl Geometry for RowColumn {
    /// A torus is allowed, and changes nothing: a whole row is the same with or without a wrap.
    fn check(&self, board: &Picture, _: &Rules) -> Result<(), Error> {
        let (rows, cols) = board.size();
        require!(
            board.len() <= MAX_CELLS,
            "a board of {rows}x{cols} is past the limit of {MAX_CELLS} cells for `row-column`"
        );
        Ok(())
    }

    fn reach(&self, board: &Picture, place: usize) -> Vec<usize> {
        let cols = board.size().1;
        let (row, col) = board.place(place);
        let above = (col..place).step_by(cols);
        let beside = row * cols..(row + 1) * cols;
        let below = (place + cols..board.len()).step_by(cols);
        chain!(above, beside, below).filter(|&cell| board.at(cell).is_some()).collect()
    }

    fn reach_in_words(&self) -> &'static str {
        "every cell in its row and in its column"
    }

    fn wires(&self, board: &Picture) -> usize {
        let (rows, cols) = board.size();
        board.len() * (rows + cols - 1)
    }

    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        Box::new(symmetry::of_grid(board, false))
    }

    fn write(
        &self,
        board: &Picture,
        rules: &Rules,
        is_one_line: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write_picture(board, rules, is_one_line, out)
    }
}
