//! Writing a puzzle, and writing a solution as the judge's output or as JSON.

use std::io::{self, Write};

use grid_core::BitGrid;
use grid_core::text::{Layout, write_grid};
use problem_kit::flips::IMPOSSIBLE;
use problem_kit::json;

use crate::{Puzzle, Solution};

impl Puzzle {
    /// Writes the puzzle in the judge's format, which [`Self::read`] reads back.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let column = BitGrid::from_bits(self.backward.len(), 1, self.backward.clone());
        writeln!(out, "{}", column.rows())?;
        write_grid(&mut out, &column, Layout { symbols: *b"FB", spaced: false })
    }

    /// Writes a solution as the judge's output.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{} {}", solution.width, solution.turns())
    }

    /// Writes a solution with its evidence, as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        write_json(&mut out, None, solution.width, Some(solution))
    }

    /// Writes the result of [`Self::solve_with_width`]: the number of turns, or `IMPOSSIBLE`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution_with_width(
        solution: Option<&Solution>,
        mut out: impl Write,
    ) -> io::Result<()> {
        match solution {
            Some(solution) => writeln!(out, "{}", solution.turns()),
            None => writeln!(out, "{IMPOSSIBLE}"),
        }
    }

    /// Writes the result of [`Self::solve_with_width`] for `width`, as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json_with_width(
        solution: Option<&Solution>,
        width: usize,
        mut out: impl Write,
    ) -> io::Result<()> {
        write_json(&mut out, Some(solution.is_some()), width, solution)
    }
}

#[derive(serde::Serialize)]
struct Json<S> {
    /// Present only if the width was given, because otherwise there is always a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    k: usize,
    turns: Option<u64>,
    starts: S,
}

fn write_json(
    out: &mut dyn Write,
    solvable: Option<bool>,
    width: usize,
    solution: Option<&Solution>,
) -> io::Result<()> {
    let starts = json::Array(solution.into_iter().flat_map(Solution::starts).map(|cow| cow + 1));
    json::write_line(
        out,
        &Json { solvable, k: width, turns: solution.map(Solution::turns), starts },
    )
}
