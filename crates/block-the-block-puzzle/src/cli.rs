//! The problem on the command line.

use std::io::{self, Read, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::trace::Explain;
use problem_cli::{Check, Generate, Judge, Kind, Limits, Mistake, Package, Problem};
use problem_kit::trace::Trace;
use problem_kit::{Output, Sizes, Verdict};

use crate::judge::shrink;
use crate::{Puzzle, Solution, parse};

/// The command-line options that only this problem has. [`problem_cli::main`] runs the binary for
/// this type.
#[derive(clap::Args, Debug)]
pub struct Options {}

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
        Puzzle::write_solution(solution, out)
    }

    fn write_json(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        Puzzle::write_json(solution, out)
    }
}

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        _: &SearchOptions,
    ) -> Result<(), Verdict> {
        puzzle.check_output(output)
    }
}

impl Explain for Options {
    fn explain(&self, puzzle: &Puzzle, _: &SearchOptions) -> Result<Trace, Error> {
        puzzle.explain()
    }

    fn explain_output(
        &self,
        puzzle: &Puzzle,
        output: &mut dyn Read,
        _: &SearchOptions,
    ) -> Result<Trace, Error> {
        puzzle.explain_output(output)
    }
}

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let kind = |generator| Kind::from_generator(generator, |_| ());
        Puzzle::generators().into_iter().map(kind).collect()
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.rows * puzzle.cols
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        shrink::smaller(puzzle)
    }
}

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Puzzle::judge_sizes()
    }

    fn limits(&self) -> Limits {
        Limits::new(2, 256)
    }

    fn answer_numbers(&self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        Some(vec![puzzle.solve().ok()?.holes()?.len() as u64])
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(Package::new(
            "Block the Block Puzzle",
            "TopCoder SRM 625",
            include_str!("../package/statement.tex"),
            include_str!("../package/solution.cpp"),
            Mistake::new(
                "lying_needs_both_cells",
                "cost(cell + step) + cost(cell + 2 * step)",
                "std::min(cost(cell + step), cost(cell + 2 * step))",
            ),
        ))
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Puzzle::validate(input)
    }

    fn write_input(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        puzzle.write(out)
    }
}
