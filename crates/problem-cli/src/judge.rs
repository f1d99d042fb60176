//! What a problem supplies so that other people's solutions can be judged.

use std::io::{self, Read, Write};

use grid_core::random::Random;
use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};

use crate::{Output, Problem, Size, Sizes};

/// A problem's exact format and limits.
pub trait Judge: Check + Generate {
    /// The sizes that the judge allows.
    fn sizes(&self) -> Sizes;

    /// Checks an input against the judge's exact format and limits.
    fn validate(&self, input: &mut dyn Read) -> Result<(), Error>;

    /// Writes a puzzle in the judge's format.
    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()>;
}

/// A problem whose outputs can be judged.
pub trait Check: Problem {
    /// Reads `output` to its end, and judges it by the rules.
    fn check(
        &self,
        puzzle: &Self::Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict>;

    /// [`Self::check`] on a stream of text.
    fn check_text(
        &self,
        puzzle: &Self::Puzzle,
        text: impl Read,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        Scanner::decode(text, |scanner| Ok(self.check(puzzle, &mut Output(scanner), search)))?
    }
}

/// A problem whose inputs can be made, and made smaller.
pub trait Generate: Problem {
    /// The generators. The first is the default.
    fn kinds(&self) -> Vec<Kind<Self>>;

    /// The number of boxes, cows or cells.
    fn cells(puzzle: &Self::Puzzle) -> usize;

    /// Smaller or simpler puzzles, the boldest changes first. They need not be legal for the judge.
    fn smaller(puzzle: &Self::Puzzle) -> impl Iterator<Item = Self::Puzzle>;
}

/// Why an output is not accepted.
#[derive(Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It is wrong, for this reason.
    Wrong(String),
    /// It is not an answer at all.
    Unreadable(Error),
    /// It could not be judged, for this reason.
    Undecided(String),
}

impl Verdict {
    /// [`Verdict::Wrong`] for `reason`, unless `holds`.
    pub fn unless(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Wrong(reason())) }
    }
}

impl From<Error> for Verdict {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(_) => Self::Unreadable(error),
            other => Self::Undecided(other.to_string()),
        }
    }
}

/// Makes a puzzle of a size, or says that the size is past our limits.
type Make<P> = fn(&P, &mut Random, Size) -> Result<<P as Problem>::Puzzle, Error>;

/// One generator, named for what it breaks.
pub struct Kind<P: Problem> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) make: Make<P>,
    pub(crate) is_for_stress: bool,
}

impl<P: Problem> Kind<P> {
    /// A generator for `gen` and `stress`.
    pub fn new(name: &'static str, about: &'static str, make: Make<P>) -> Self {
        Self { name, about, make, is_for_stress: true }
    }

    /// Keeps `stress` from using it.
    pub fn not_for_stress(self) -> Self {
        Self { is_for_stress: false, ..self }
    }
}
