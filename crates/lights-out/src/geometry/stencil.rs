//! A grid on which every cell is a button, and reaches the same pattern around itself.

use std::io::{self, Write};

use grid_core::{DigitGrid, Error};

use super::symmetry::{self, Symmetry};
use super::{Geometry, write_picture};
use crate::pattern::{self, PLUS};
use crate::picture::Picture;
use crate::rules::Rules;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stencil {
    /// Rows down and columns right of the pressed cell, in reading order.
    pub(crate) offsets: Vec<(isize, isize)>,
    pub(crate) torus: bool,
}

impl Stencil {
    /// The row or column `offset` away from `from`, unless that is off the board.
    fn step(&self, from: usize, offset: isize, side: usize) -> Option<usize> {
        let to = from as isize + offset;
        if self.torus {
            return Some(to.rem_euclid(side as isize) as usize);
        }
        usize::try_from(to).ok().filter(|&to| to < side)
    }
}

impl Geometry for Stencil {
    fn check(&self, _: &Picture, _: &Rules) -> Result<(), Error> {
        Ok(())
    }

    fn reach(&self, board: &Picture, place: usize) -> Vec<usize> {
        let (rows, cols) = board.size();
        let (row, col) = board.place(place);
        let mut cells = Vec::with_capacity(self.offsets.len());
        for &(down, right) in &self.offsets {
            if let Some(row) = self.step(row, down, rows)
                && let Some(col) = self.step(col, right, cols)
                && board.digit(row, col).is_some()
            {
                cells.push(row * cols + col);
            }
        }
        // On a small torus a press may reach a cell twice, which counts once.
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn reach_in_words(&self) -> &'static str {
        pattern::in_words(&self.offsets)
    }

    fn wires(&self, board: &Picture) -> usize {
        board.len().saturating_mul(self.offsets.len())
    }

    fn has_classes(&self) -> bool {
        true
    }

    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        Box::new(symmetry::of_grid(board, self.torus))
    }

    fn is_plus(&self) -> bool {
        !self.torus && self.offsets == PLUS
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
