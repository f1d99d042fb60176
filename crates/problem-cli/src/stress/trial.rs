//! Trying one puzzle on the program.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grid_core::SearchOptions;
use grid_core::workers::Workers;
use indicatif::ProgressBar;

use crate::any_problem::{AnyProblem, Puzzle};
use crate::failure::Failure;
use crate::program::{Fault, Judged, Program, Run};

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
    /// In this time.
    Passed(Duration),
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
    pub(super) program: Program,
    pub(super) search: SearchOptions,
    pub(super) workers: Workers,
    pub(super) interrupted: &'a AtomicBool,
    pub(super) bar: ProgressBar,
}

impl Tester<'_> {
    /// Runs the program on `input`, which is the text of `puzzle`, and judges its output.
    pub(super) fn try_puzzle(&self, puzzle: Puzzle, input: Vec<u8>) -> Result<Outcome, Halt> {
        let run = self.program.run(&input, self.interrupted).map_err(Halt::Error)?;
        match self.program.judge(&run, |output| self.problem.check(&puzzle, output, &self.search)) {
            Judged::Passed => Ok(Outcome::Passed(run.time)),
            Judged::Failed(fault, reason) => {
                Ok(Outcome::Failed(Box::new(Case { puzzle, input, fault, reason, run })))
            }
            Judged::Undecided(_) if !self.interrupted.load(Relaxed) => Ok(Outcome::Undecided),
            Judged::Undecided(_) | Judged::Interrupted => Err(Halt::Interrupted),
        }
    }
}
