//! The problem on the command line.

use std::io::{self, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::{Problem, json};
use serde::Serialize;

use crate::{Puzzle, Solution, parse};

/// The options that only this problem has.
#[derive(clap::Args, Debug)]
pub struct Options {}

#[derive(Serialize)]
struct Json<C, R> {
    holes: i64,
    cells: C,
    routes: R,
}

fn counted_from_1(cells: &[(usize, usize)]) -> impl Serialize {
    json::Array(cells.iter().map(|&(row, col)| [row + 1, col + 1]))
}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str =
        "Dig the fewest holes that keep a rolling 1x1x2 block from its goal";
    const HELP: &'static str = "\
Input: the number of rows (optional), then the rows: `.` floor, `H` hole,
`b` start, `$` goal. Output: the number of new holes, or -1 if none will do.

Example:
  printf '4\\nb..$\\n....\\nHHHH\\nHHHH\\n' | block-the-block-puzzle";

    type Puzzle = Puzzle;
    type Solution = Solution;

    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle, Error> {
        parse::puzzle(scanner)
    }

    fn solve(&self, puzzle: &Puzzle, _: &SearchOptions) -> Result<Solution, Error> {
        puzzle.solve()
    }

    fn solve_textbook(&self, puzzle: &Puzzle) -> Result<Solution, Error> {
        puzzle.solve_textbook()
    }

    fn write(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", solution.answer())
    }

    fn write_json(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        let cells = counted_from_1(solution.holes().unwrap_or_default());
        let routes = json::Array(solution.routes.iter().map(|route| counted_from_1(route)));
        json::write_line(out, &Json { holes: solution.answer(), cells, routes })
    }
}
