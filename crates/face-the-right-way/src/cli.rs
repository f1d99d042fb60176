//! The problem on the command line.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions, memory};
use problem_cli::flips::IMPOSSIBLE;
use problem_cli::{Problem, json};

use crate::{Puzzle, Solution, parse, textbook};

/// The options that only this problem has.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// Fix the width, and print the fewest turns or IMPOSSIBLE
    #[arg(long = "k", value_name = "K", global = true)]
    width: Option<NonZeroUsize>,
}

impl Options {
    pub(crate) fn width(&self) -> Option<usize> {
        self.width.map(NonZeroUsize::get)
    }
}

#[derive(serde::Serialize)]
struct Json<S> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
    k: Option<usize>,
    turns: Option<u64>,
    starts: S,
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

    fn solve(&self, puzzle: &Puzzle, _: &SearchOptions) -> Result<Option<Solution>, Error> {
        match self.width() {
            Some(width) => puzzle.solve_with_width(width),
            None => puzzle.solve().map(Some),
        }
    }

    fn solve_textbook(&self, puzzle: &Puzzle) -> Result<Option<Solution>, Error> {
        let Some(width) = self.width() else { return puzzle.solve_textbook().map(Some) };
        memory::ensure(puzzle.backward.len() / 8)?;
        Ok(textbook::pass(&puzzle.backward, width).ok())
    }

    fn write(&self, solution: &Option<Solution>, out: &mut dyn Write) -> io::Result<()> {
        match solution {
            None => writeln!(out, "{IMPOSSIBLE}"),
            Some(solution) if self.width.is_some() => writeln!(out, "{}", solution.turns()),
            Some(solution) => writeln!(out, "{} {}", solution.width, solution.turns()),
        }
    }

    fn write_json(&self, solution: &Option<Solution>, out: &mut dyn Write) -> io::Result<()> {
        let json = Json {
            solvable: self.width.map(|_| solution.is_some()),
            k: solution.as_ref().map(Solution::width).or(self.width()),
            turns: solution.as_ref().map(Solution::turns),
            starts: json::Array(solution.iter().flat_map(Solution::starts).map(|cow| cow + 1)),
        };
        json::write_line(out, &json)
    }
}
