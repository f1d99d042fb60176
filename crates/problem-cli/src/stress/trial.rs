//! Trying one puzzle on the program.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grid_core::SearchOptions;
use grid_core::workers::Workers;
use indicatif::ProgressBar;
use problem_kit::Verdict;

use super::problem::{AnyProblem, Puzzle};
use super::program::{self, Ending, MAX_OUTPUT_MIB, Run};
use crate::failure::Failure;
use crate::streams::escaped_path;

/// The ways in which a program can fail. Shrinking keeps to one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongAnswer,
    Unreadable,
    Crash,
    TimeOut,
    TooMuchOutput,
}

/// A puzzle that the program fails on.
pub(super) struct Case {
    pub(super) puzzle: Puzzle,
    pub(super) input: Vec<u8>,
    pub(super) fault: Fault,
    pub(super) reason: String,
    pub(super) run: Run,
}

/// How the program did on one puzzle.
pub(super) enum Outcome {
    Passed,
    /// The checker reached no verdict.
    Undecided,
    Failed(Box<Case>),
}

/// Why a series of trials stops early.
pub(super) enum Halt {
    /// The program failed.
    Found(Box<Case>),
    /// A signal came, or the time ran out.
    Interrupted,
    /// A trial could not be run.
    Error(Failure),
}

/// All that the trials of one stress test share.
pub(super) struct Tester<'a> {
    pub(super) problem: &'a dyn AnyProblem,
    pub(super) command: &'a [OsString],
    pub(super) timeout: Duration,
    pub(super) search: SearchOptions,
    pub(super) workers: Workers,
    pub(super) interrupted: &'a AtomicBool,
    pub(super) bar: ProgressBar,
}

impl Tester<'_> {
    /// Runs the program on `input`, which is the text of `puzzle`, and judges its output.
    pub(super) fn try_puzzle(&self, puzzle: Puzzle, input: Vec<u8>) -> Result<Outcome, Halt> {
        let run = program::run(self.command, &input, self.timeout, self.interrupted);
        let run = run.map_err(|error| {
            let program = escaped_path(Path::new(&self.command[0]));
            Halt::Error(Failure::usage(format_args!("cannot run `{program}`: {error}")))
        })?;
        let (fault, reason) = match run.ending {
            Ending::Interrupted => return Err(Halt::Interrupted),
            Ending::TimedOut => {
                (Fault::TimeOut, format!("Time-out: still running after {:?}", self.timeout))
            }
            Ending::TooMuchOutput => {
                (Fault::TooMuchOutput, format!("Endless output: more than {MAX_OUTPUT_MIB} MiB"))
            }
            Ending::Exited(status) if !status.success() => {
                (Fault::Crash, format!("Crash: {status}"))
            }
            Ending::Exited(_) => match self.problem.check(&puzzle, &run.stdout, &self.search) {
                Ok(()) => return Ok(Outcome::Passed),
                Err(Verdict::Wrong(reason)) => {
                    (Fault::WrongAnswer, format!("Wrong answer: {reason}"))
                }
                Err(Verdict::Unreadable(error)) => {
                    (Fault::Unreadable, format!("Unreadable output: {error}"))
                }
                Err(_) if self.interrupted.load(Relaxed) => return Err(Halt::Interrupted),
                Err(_) => return Ok(Outcome::Undecided),
            },
        };
        Ok(Outcome::Failed(Box::new(Case { puzzle, input, fault, reason, run })))
    }
}
