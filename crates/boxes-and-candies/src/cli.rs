//! The problem on the command line.

use std::io::{self, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::{Problem, json};

use crate::{Puzzle, Solution, fast, parse};

/// The options that only this problem has.
#[derive(clap::Args, Debug)]
pub struct Options {}

#[derive(serde::Serialize)]
struct Json<'a> {
    eaten: u128,
    remaining: &'a [u64],
}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str =
        "Eat the fewest candies, so that neighbouring boxes hold at most x together";
    const HELP: &'static str = "\
Input: `N x`, then the N counts. Output: the number of candies eaten.

Example:
  printf '3 3\\n2 2 2\\n' | boxes-and-candies";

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
        writeln!(out, "{}", solution.eaten)
    }

    fn write_json(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        json::write_line(out, &Json { eaten: solution.eaten, remaining: &solution.remaining })
    }

    fn answer_while_reading(&self, scanner: &mut Scanner) -> Result<Option<String>, Error> {
        Ok(Some(fast::eaten(scanner)?.to_string()))
    }
}
