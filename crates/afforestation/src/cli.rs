//! The problem on the command line.

use std::io::{self, Read, Write};

use grid_core::text::{Scanner, read_sized_grid};
use grid_core::{Error, SearchOptions, Solution};
use problem_cli::trace::Explain;
use problem_cli::{Check, Generate, Judge, Kind, Limits, Mistake, Package, Problem};
use problem_kit::trace::Trace;
use problem_kit::{Output, Sizes, Unproven, Verdict};

use crate::Puzzle;
use crate::judge::shrink;

/// The command-line options that only this problem has. [`problem_cli::main`] runs the binary for
/// this type.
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
    const READS_ON_THREADS: bool = true;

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
        Puzzle::write_solution(solution, out)
    }

    fn write_json(&self, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        Puzzle::write_json(solution, out)
    }

    fn unproven(&self, solution: &Solution) -> Option<Unproven> {
        Unproven::of(solution)
    }
}

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        puzzle.check_output(output, search)
    }
}

impl Explain for Options {
    fn explain(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Trace, Error> {
        puzzle.explain(search)
    }

    fn explain_output(
        &self,
        puzzle: &Puzzle,
        output: &mut dyn Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        puzzle.explain_output(output, search)
    }
}

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let kind = |generator| Kind::from_generator(generator, |_| ());
        Puzzle::generators().into_iter().map(kind).collect()
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.trees.bits().len()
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
        Limits::new(3, 128)
    }

    fn answer_numbers(&self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        Some(vec![puzzle.solve(&SearchOptions::default()).ok()?.plan()?.count()])
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(Package::new(
            "Afforestation",
            "KUPC 2012",
            include_str!("../package/statement.tex"),
            include_str!("../package/solution.cpp"),
            Mistake::new("crossing_counted_twice", " - empty[row][col];", ";"),
        ))
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Puzzle::validate(input)
    }

    fn write_input(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        puzzle.write(out)
    }
}
