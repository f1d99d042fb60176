//! The problem on the command line.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions, memory, require};
use problem_cli::trace::Explain;
use problem_cli::{Check, Generate, Judge, Kind, Limits, Mistake, Package, Problem};
use problem_kit::trace::Trace;
use problem_kit::{Output, Sizes, Verdict};

use crate::judge::shrink;
use crate::{Puzzle, Solution, parse, textbook};

/// The command-line options that only this problem has. [`problem_cli::main`] runs the binary for
/// this type.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// Fix the width, and print the fewest turns or IMPOSSIBLE
    #[arg(long = "k", value_name = "K", global = true)]
    width: Option<NonZeroUsize>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Options {
    fn width(&self) -> Option<usize> {
        self.width.map(NonZeroUsize::get)
    }

    fn limit_threads(&self, search: &SearchOptions) -> SearchOptions {
        match self.threads {
            Some(threads) => search.clone().threads(threads),
            None => search.clone(),
        }
    }
}

impl Problem for Options {
    const NAME: &'static str = env!("CARGO_PKG_NAME");
    const ABOUT: &'static str = "Turn every cow forward in the fewest turns of K cows at a time";
    const HELP: &'static str = "\
Input: N, then F or B for each cow. Output: `K M`, where M is the fewest turns
and K the smallest width that reaches it.

Example:
  printf '7\\nB\\nB\\nF\\nB\\nF\\nB\\nB\\n' | face-the-right-way";

    type Puzzle = Puzzle;
    type Solution = Option<Solution>;

    fn read(&self, scanner: &mut Scanner) -> Result<Puzzle, Error> {
        parse::puzzle(scanner)
    }

    fn solve(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Option<Solution>, Error> {
        match self.width() {
            Some(width) => puzzle.solve_with_width(width),
            None => puzzle.solve_with(&self.limit_threads(search)).map(Some),
        }
    }

    fn solve_textbook(&self, puzzle: &Puzzle) -> Result<Option<Solution>, Error> {
        let Some(width) = self.width() else { return puzzle.solve_textbook().map(Some) };
        memory::ensure(puzzle.backward.len() / 8)?;
        Ok(textbook::greedy_pass(&puzzle.backward, width).into_solution())
    }

    fn write(&self, solution: &Option<Solution>, out: &mut dyn Write) -> io::Result<()> {
        match (self.width(), solution) {
            (None, Some(solution)) => Puzzle::write_solution(solution, out),
            _ => Puzzle::write_solution_with_width(solution.as_ref(), out),
        }
    }

    fn write_json(&self, solution: &Option<Solution>, out: &mut dyn Write) -> io::Result<()> {
        match self.width() {
            Some(width) => Puzzle::write_json_with_width(solution.as_ref(), width, out),
            None => Puzzle::write_json(solution.as_ref().expect("width 1 always works"), out),
        }
    }
}

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        match self.width() {
            Some(width) => puzzle.check_turns(width, output),
            None => puzzle.check_output(output, &self.limit_threads(search)),
        }
    }
}

impl Explain for Options {
    fn explain(&self, puzzle: &Puzzle, _: &SearchOptions) -> Result<Trace, Error> {
        match self.width() {
            Some(width) => puzzle.explain_with_width(width),
            None => puzzle.explain(),
        }
    }

    fn explain_output(
        &self,
        puzzle: &Puzzle,
        output: &mut dyn Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        match self.width() {
            Some(width) => puzzle.explain_output_with_width(output, width),
            None => puzzle.explain_output(output, &self.limit_threads(search)),
        }
    }
}

impl Generate for Options {
    fn kinds(&self) -> Vec<Kind<Self>> {
        let kind = |generator| Kind::from_generator(generator, |options: &Self| options.width);
        Puzzle::generators().into_iter().map(kind).collect()
    }

    fn cells(puzzle: &Puzzle) -> usize {
        puzzle.backward.len()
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
        Limits::new(2, 64)
    }

    fn answer_numbers(&self, puzzle: &Puzzle) -> Option<Vec<u64>> {
        let solution = puzzle.solve().ok().filter(|_| self.width.is_none())?;
        Some(vec![solution.width() as u64, solution.turns()])
    }

    fn package(&self) -> Result<Package, Error> {
        require!(self.width.is_none(), "the package states the plain problem, so it takes no --k");
        Ok(Package::new(
            "Face the Right Way",
            "USACO March 2007",
            include_str!("../package/statement.tex"),
            include_str!("../package/solution.cpp"),
            Mistake::new("largest_k_of_a_tie", "turns < fewest", "turns <= fewest"),
        ))
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Puzzle::validate(input)
    }

    fn write_input(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        puzzle.write(out)
    }
}
