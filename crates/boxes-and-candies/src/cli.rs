//! The problem on the command line.

use std::io::{self, Read, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::trace::Explain;
use problem_cli::{Check, Generate, Judge, Kind, Limits, Mistake, Package, Problem};
use problem_kit::trace::Trace;
use problem_kit::{Output, Sizes, Verdict};

use crate::judge::shrink;
use crate::{Puzzle, Solution, fast, parse};

/// The command-line options that only this problem has. [`problem_cli::main`] runs the binary for
/// this type.
#[derive(clap::Args, Debug)]
pub struct Options {}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str =
        "Eat the fewest candies, so that neighbouring boxes hold at most x together";
    const HELP: &'static str = "\
Input: `N x`, then the N counts. Output: the number of candies eaten.

Example:
  printf '3 3\\n2 2 2\\n' | boxes-and-candies";
    const READS_ON_THREADS: bool = true;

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

    fn answer_while_reading(&self, scanner: &mut Scanner) -> Result<Option<String>, Error> {
        Ok(Some(fast::eaten_while_reading(scanner)?.to_string()))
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

    fn shortfall(&self, kind: &str, puzzle: &Puzzle) -> Option<&'static str> {
        (kind == "past-32-bits" && Self::cells(puzzle) < 3)
            .then_some("the total of so few boxes fits in 32 bits; try a larger --size")
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.counts.len()
    }

    fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
        shrink::smaller(puzzle)
    }

    fn with_small_values(puzzle: &Puzzle) -> Option<Puzzle> {
        shrink::with_small_values(puzzle)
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
        Some(vec![puzzle.solve().ok()?.eaten().try_into().ok()?])
    }

    fn package(&self) -> Result<Package, Error> {
        Ok(Package::new(
            "Boxes and Candies",
            "AtCoder ABC 048",
            include_str!("../package/statement.tex"),
            include_str!("../package/solution.cpp"),
            Mistake::new(
                "total_in_32_bits",
                "std::cout << eaten",
                "std::cout << static_cast<int>(eaten)",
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
