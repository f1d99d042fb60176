//! The problem on the command line.

use std::io::{self, Write};

use grid_core::text::{Layout, Scanner, read_sized_grid};
use grid_core::{Error, SearchOptions, Solution};
use problem_cli::{Problem, Unproven, flips};

use crate::Puzzle;

/// The options that only this problem has.
#[derive(clap::Args, Debug)]
pub struct Options {}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str =
        "Cover a wood with trees in the fewest summons, each of a whole row and column";
    const HELP: &'static str = "\
Input: `H W`, then H rows of W values, 1 for a tree. Output: the cells to summon
at, or IMPOSSIBLE.

Example:
  printf '4 4\\n0 0 0 1\\n0 1 1 0\\n0 1 1 0\\n1 0 0 0\\n' | afforestation";
    const SEARCHES: bool = true;

    type Puzzle = Puzzle;
    type Solution = Solution;

    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle, Error> {
        Puzzle::new(read_sized_grid(scanner)?)
    }

    fn solve(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Solution, Error> {
        puzzle.solve(search)
    }

    fn solve_textbook(&self, puzzle: &Puzzle) -> Result<Solution, Error> {
        puzzle.solve_textbook()
    }

    fn write(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        flips::write(out, solution, Layout::SPACED, false)
    }

    fn write_json(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        flips::write_json(out, solution)
    }

    fn unproven(&self, solution: &Solution) -> Option<Unproven> {
        Unproven::of(solution)
    }
}
