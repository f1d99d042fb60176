//! Writing a puzzle, and writing a solution as the judge's output or as JSON.

use std::io::{self, Write};

use grid_core::Solution;
use grid_core::text::{Layout, write_sized_grid};
use problem_kit::flips;

use crate::Puzzle;

impl Puzzle {
    /// Writes the puzzle in the judge's format, which [`Self::read`] reads back.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        write_sized_grid(&mut out, &self.black)
    }

    /// Writes a solution as the judge's output.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        flips::write(&mut out, solution, Layout::SPACED, false)
    }

    /// Writes a solution with its evidence, as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        flips::write_json(&mut out, solution)
    }

    /// [`Self::write_solution`], with the number of flips on a line before the grid.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution_with_count(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        flips::write(&mut out, solution, Layout::SPACED, true)
    }
}
