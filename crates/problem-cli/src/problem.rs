//! What a problem supplies so that it can be solved from the command line.

use std::io::{self, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_kit::Unproven;

use crate::Failure;

/// One problem. The implementing type holds the problem's own options, which must be `global`
/// so that they hold for every verb.
pub trait Problem: clap::Args + Sync + 'static {
    /// The name of the binary.
    const NAME: &'static str;
    /// What the binary does, in one line.
    const ABOUT: &'static str;
    /// The input format and an example, for the end of `--help`.
    const HELP: &'static str;
    /// Whether solving is a search, bounded by `--any`, `--time-limit` and `--threads`.
    const SEARCHES: bool = false;

    /// A valid input.
    type Puzzle: Send + Sync;
    /// An answer with its evidence.
    type Solution;

    /// Checks the options and loads what they name, before any verb runs.
    fn prepare(&mut self, _is_json: bool) -> Result<(), Failure> {
        Ok(())
    }

    /// Reads a whole input.
    fn read(&self, scanner: &mut Scanner) -> Result<Self::Puzzle, Error>;

    /// Solves by the fast method.
    fn solve(&self, puzzle: &Self::Puzzle, search: &SearchOptions)
    -> Result<Self::Solution, Error>;

    /// Solves by the textbook method, or refuses a puzzle that it can't finish.
    fn solve_textbook(&self, puzzle: &Self::Puzzle) -> Result<Self::Solution, Error>;

    /// Writes the judge's output.
    fn write(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// Writes the answer with its evidence as JSON.
    fn write_json(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// How the search stood, if it ended before its proof did.
    fn unproven(&self, _solution: &Self::Solution) -> Option<Unproven> {
        None
    }

    /// The judge's output, for a problem that can be answered without holding its input. Any
    /// other returns `None` and reads nothing.
    fn answer_while_reading(&self, _scanner: &mut Scanner) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// A verb that only this problem has.
    fn own_verb() -> Option<clap::Command> {
        None
    }

    /// The line that [`Self::own_verb`] prints.
    fn run_own_verb(&self, _matches: &clap::ArgMatches) -> Result<String, Error> {
        Err(Error::Invalid("this problem has no verb of its own".into()))
    }
}
