//! What a problem supplies so that it can be solved from the command line.

use std::io::{self, Write};

use grid_core::text::Scanner;
use grid_core::{Error, InputError, SearchOptions};
use problem_kit::Unproven;

use crate::failure::Failure;
use crate::verb::{Status, Verb};

/// One problem. The implementing type holds the problem's own options, which must be `global`
/// so that they hold for every verb, or else be listed in [`Self::SOLVE_ONLY`].
pub trait Problem: clap::Args + Sync + 'static {
    /// The name of the binary.
    const NAME: &'static str;
    /// What the binary does, in one line.
    const ABOUT: &'static str;
    /// The input format and an example, for the end of `--help`.
    const HELP: &'static str;
    /// Whether solving is a search, bounded by `--any`, `--time-limit` and the like.
    const SEARCHES: bool = false;
    /// Whether threads share the reading of a large file, as [`Scanner::decode_file`] describes.
    /// The binary then has `--threads`, even if it does not search.
    const READS_ON_THREADS: bool = false;
    /// The options that are not `global`, because they apply only when there is no verb. Each is
    /// named by its long flag, which must also be its id.
    const SOLVE_ONLY: &'static [&'static str] = &[];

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

    /// The puzzle, if the options give all of it. Then no input is read.
    fn given_puzzle(&self) -> Option<Result<Self::Puzzle, Error>> {
        None
    }

    /// The places where the input of `puzzle` may have been read in a way that its writer did not
    /// mean. They go to standard error, and never change the output or the status.
    fn warnings(&self, _puzzle: &Self::Puzzle) -> Vec<InputError> {
        Vec::new()
    }

    /// What `puzzle` was read as, for a user at a terminal. It is for inputs that can fit several puzzles.
    fn summary(&self, _puzzle: &Self::Puzzle) -> Option<String> {
        None
    }

    /// Solves by the fast method.
    fn solve(&self, puzzle: &Self::Puzzle, search: &SearchOptions)
    -> Result<Self::Solution, Error>;

    /// Solves by the textbook method, or refuses a puzzle that it can't finish.
    fn solve_textbook(&self, puzzle: &Self::Puzzle) -> Result<Self::Solution, Error>;

    /// Writes the judge's output.
    fn write(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// Writes the answer with its evidence as JSON.
    fn write_json(&self, solution: &Self::Solution, out: &mut dyn Write) -> io::Result<()>;

    /// The state of the search, if it ended before it proved the minimum.
    fn unproven(&self, _solution: &Self::Solution) -> Option<Unproven> {
        None
    }

    /// What a user at a terminal should know about `solution` that its output does not say.
    fn remark(&self, _solution: &Self::Solution) -> Option<String> {
        None
    }

    /// Whether the input is a batch of puzzles. A signal then cancels [`Self::solve`] even if no
    /// search is running, so that the finished answers are not lost.
    fn is_batch(&self) -> bool {
        false
    }

    /// The number of puzzles at the end of a batch that have no answer, because it was cancelled.
    fn unanswered(&self, _solution: &Self::Solution) -> usize {
        0
    }

    /// The judge's output, for a problem that can be answered without holding its input. Any
    /// other returns `None` and reads nothing.
    fn answer_while_reading(&self, _scanner: &mut Scanner) -> Result<Option<String>, Error> {
        Ok(None)
    }

    /// The verbs that only this problem has. By default that is [`Self::own_verb`], if any.
    fn verbs() -> Vec<Verb<Self>> {
        let Some(command) = Self::own_verb() else { return Vec::new() };
        vec![Verb::new(command, |problem, matches, context| {
            let line = problem.run_own_verb(matches)?;
            context.print(|out| writeln!(out, "{line}"))?;
            Ok(Status::Done)
        })]
    }

    /// A short form of [`Self::verbs`], for one verb that prints one line.
    fn own_verb() -> Option<clap::Command> {
        None
    }

    /// The line that [`Self::own_verb`] prints.
    fn run_own_verb(&self, _matches: &clap::ArgMatches) -> Result<String, Error> {
        Err(Error::Invalid("this problem has no verb of its own".into()))
    }
}
