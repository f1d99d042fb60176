//! Getting a verb's puzzle: from the problem's options, or else from the input.

use std::io::IsTerminal;
use std::path::Path;

use grid_core::Error;

use crate::failure::{Failure, tell};
use crate::problem::Problem;
use crate::streams::{Source, escaped_path};

/// A puzzle, and where it came from.
pub(crate) struct Input<'a, P: Problem> {
    pub(crate) puzzle: P::Puzzle,
    /// `None` if the options gave the puzzle.
    source: Option<Source<'a>>,
}

impl<'a, P: Problem> Input<'a, P> {
    /// The puzzle that the options give, if any. Then a `file` is a mistake: it would not be read.
    pub(crate) fn given(problem: &P, file: Option<&Path>) -> Result<Option<Self>, Failure> {
        let Some(puzzle) = problem.given_puzzle() else { return Ok(None) };
        if let Some(file) = file {
            return Err(Failure::usage(format_args!(
                "the options give the whole puzzle, so {} would not be read",
                escaped_path(file)
            )));
        }
        Ok(Some(Self { puzzle: puzzle?, source: None }))
    }

    /// Reads the puzzle in `source`, and prints its warnings.
    pub(crate) fn read(problem: &P, source: Source<'a>) -> Result<Self, Failure> {
        let puzzle = source.read(|scanner| problem.read(scanner))?;
        Ok(Self::with_warnings_printed(problem, puzzle, source))
    }

    /// Takes a puzzle that was read from `source`.
    pub(crate) fn with_warnings_printed(
        problem: &P,
        puzzle: P::Puzzle,
        source: Source<'a>,
    ) -> Self {
        for warning in problem.warnings(&puzzle) {
            source.warn(&warning);
        }
        Self { puzzle, source: Some(source) }
    }

    /// Says what the puzzle was read as, if a person is watching.
    pub(crate) fn say_what_was_read(&self, problem: &P) {
        if std::io::stderr().is_terminal()
            && let Some(summary) = problem.summary(&self.puzzle)
        {
            tell(summary);
        }
    }

    /// The failure that reports an error in solving this puzzle.
    pub(crate) fn failure(&self, error: Error) -> Failure {
        match self.source {
            Some(source) => source.failure(&error),
            None => error.into(),
        }
    }
}
