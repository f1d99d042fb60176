//! Writing a puzzle, and writing a solution as the judge's output or as JSON.

use std::io::{self, Write};

use itertools::Itertools;
use problem_kit::json;

use crate::{Puzzle, Solution};

impl Puzzle {
    /// Writes the puzzle in the judge's format, which [`Self::read`] reads back.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.counts.len(), self.limit)?;
        writeln!(out, "{}", self.counts.iter().format(" "))
    }

    /// Writes a solution as the judge's output.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{}", solution.eaten)
    }

    /// Writes a solution with its evidence, as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        json::write_line(&mut out, &Json { eaten: solution.eaten, remaining: &solution.remaining })
    }
}

#[derive(serde::Serialize)]
struct Json<'a> {
    eaten: u128,
    remaining: &'a [u64],
}
