//! Trying puzzles on the program, several at a time.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grid_core::SearchOptions;
use grid_core::workers::Workers;
use indicatif::ProgressBar;

use super::program::{self, Ending, MAX_OUTPUT, Run};
use crate::failure::{BAD_INPUT, Failure};
use crate::streams::escaped_path;
use crate::{Judge, Verdict};

/// The kinds of failure. Shrinking keeps to one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongAnswer,
    Unreadable,
    Crash,
    TimeOut,
    Flood,
}

/// A puzzle that the program fails on.
pub(super) struct Case<T> {
    pub(super) puzzle: T,
    pub(super) input: Vec<u8>,
    pub(super) fault: Fault,
    pub(super) reason: String,
    pub(super) run: Run,
}

/// Why the trials ended before the last.
pub(super) enum Halt<T> {
    Failed(Box<Case<T>>),
    Interrupted,
    Broken(Failure),
}

pub(super) struct Bench<'a, P> {
    pub(super) problem: &'a P,
    pub(super) command: &'a [OsString],
    pub(super) timeout: Duration,
    pub(super) search: SearchOptions,
    pub(super) workers: Workers,
    pub(super) interrupted: &'a AtomicBool,
    pub(super) bar: ProgressBar,
}

impl<P: Judge> Bench<'_, P> {
    /// The puzzle's text, if that is legal for the judge.
    pub(super) fn input(&self, puzzle: &P::Puzzle) -> Option<Vec<u8>> {
        let mut input = Vec::new();
        self.problem.write_input(puzzle, &mut input).ok()?;
        self.problem.validate(&mut &input[..]).ok().map(|()| input)
    }

    /// Runs the program on one puzzle, and says whether its output could be judged. A failure
    /// halts the trials if it is the `wanted` kind, or if none is named.
    pub(super) fn try_one(
        &self,
        puzzle: P::Puzzle,
        input: Vec<u8>,
        wanted: Option<Fault>,
    ) -> Result<bool, Halt<P::Puzzle>> {
        let run = program::run(self.command, &input, self.timeout, self.interrupted).map_err(
            |error| {
                Halt::Broken(Failure::new(
                    BAD_INPUT,
                    format_args!(
                        "cannot run `{}`: {error}",
                        escaped_path(Path::new(&self.command[0]))
                    ),
                ))
            },
        )?;
        let (fault, reason) = match run.ending {
            Ending::Interrupted => return Err(Halt::Interrupted),
            Ending::TimedOut => {
                (Fault::TimeOut, format!("Time-out: still running after {:?}", self.timeout))
            }
            Ending::Flooded => {
                (Fault::Flood, format!("Endless output: more than {} MiB", MAX_OUTPUT >> 20))
            }
            Ending::Exited(status) if !status.success() => {
                (Fault::Crash, format!("Crash: {status}"))
            }
            Ending::Exited(_) => {
                match self.problem.check_text(&puzzle, &run.stdout[..], &self.search) {
                    Ok(()) => return Ok(true),
                    Err(Verdict::Wrong(reason)) => {
                        (Fault::WrongAnswer, format!("Wrong answer: {reason}"))
                    }
                    Err(Verdict::Unreadable(error)) => {
                        (Fault::Unreadable, format!("Unreadable output: {error}"))
                    }
                    Err(_) => return Ok(false),
                }
            }
        };
        if wanted.is_some_and(|wanted| wanted != fault) {
            return Ok(true);
        }
        Err(Halt::Failed(Box::new(Case { puzzle, input, fault, reason, run })))
    }
}
