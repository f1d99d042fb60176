//! Writing a puzzle, and writing a solution as the judge's output or as JSON.

use std::io::{self, Write};

use problem_kit::json;
use serde::Serialize;

use crate::{Cell, Puzzle, Solution};

impl Puzzle {
    /// Writes the puzzle in the judge's format, which [`Self::read`] reads back.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        writeln!(out, "{}", self.rows)?;
        for row in 0..self.rows {
            for col in 0..self.cols {
                out.write_all(&[symbol(self.cell(row, col))])?;
            }
            writeln!(out)?;
        }
        out.flush()
    }

    /// Writes a solution as the judge's output.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{}", solution.answer())
    }

    /// Writes a solution with its evidence, as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        let cells = counted_from_1(solution.holes().unwrap_or_default());
        let routes = json::Array(solution.routes.iter().map(|route| counted_from_1(route)));
        json::write_line(&mut out, &Json { holes: solution.answer(), cells, routes })
    }
}

fn symbol(cell: Cell) -> u8 {
    match cell {
        Cell::Floor => b'.',
        Cell::Hole => b'H',
        Cell::Start => b'b',
        Cell::Goal => b'$',
    }
}

#[derive(Serialize)]
struct Json<C, R> {
    holes: i64,
    cells: C,
    routes: R,
}

fn counted_from_1(cells: &[(usize, usize)]) -> impl Serialize {
    json::Array(cells.iter().map(|&(row, col)| [row + 1, col + 1]))
}
