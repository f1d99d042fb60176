//! What a problem supplies so that other people's solutions can be judged.

use std::io::{self, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};

use grid_core::random::Random;
use grid_core::{Error, InputError, SearchOptions};
use problem_kit::{Generator, Output, Size, Sizes, Verdict};

use crate::package::{Limits, Package};
use crate::problem::Problem;

/// A problem's exact format and limits.
pub trait Judge: Check + Generate {
    /// The sizes that the judge allows.
    fn sizes(&self) -> Sizes;

    /// The time and the memory that the judge allows a program.
    fn limits(&self) -> Limits {
        Limits::default()
    }

    /// The statement and the solutions for a problem package, or why there are none.
    fn package(&self) -> Result<Package, Error> {
        Err(Error::Invalid("this problem has no statement for a package".into()))
    }

    /// The numbers that make up the answer to a small `puzzle`, such as the count of a plan. The
    /// test set then has a case for each small value of each.
    fn answer_numbers(&self, _puzzle: &Self::Puzzle) -> Option<Vec<u64>> {
        None
    }

    /// Checks an input against the judge's exact format and limits.
    fn validate(&self, input: &mut dyn Read) -> Result<(), Error>;

    /// [`Self::validate`], which also gives the [warnings](Problem::warnings) of a valid input.
    fn validate_with_warnings(&self, input: &mut dyn Read) -> Result<Vec<InputError>, Error> {
        self.validate(input)?;
        Ok(Vec::new())
    }

    /// Checks an input against the statement of [the package](Self::package). That may allow less
    /// than [`Self::validate`] does, if the problem has no judge of its own.
    fn validate_for_package(&self, input: &mut dyn Read) -> Result<(), Error> {
        self.validate(input)
    }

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
        Output::judge(text, |output| self.check(puzzle, output, search))
    }
}

/// A problem whose inputs can be made, and made smaller.
pub trait Generate: Problem {
    /// The generators. The first is the default.
    fn kinds(&self) -> Vec<Kind<Self>>;

    /// How `puzzle` differs from what the generator called `kind` is meant to make, if it does. Some
    /// sizes have no unsolvable board, for example.
    fn shortfall(&self, _kind: &str, _puzzle: &Self::Puzzle) -> Option<&'static str> {
        None
    }

    /// The number of boxes, cows or cells.
    fn cells(puzzle: &Self::Puzzle) -> usize;

    /// Smaller or simpler puzzles, with the largest changes first. They need not be legal for the judge.
    fn smaller(puzzle: &Self::Puzzle) -> impl Iterator<Item = Self::Puzzle>;

    /// `puzzle` at the same size, with its values scaled down to one digit, if it has larger ones.
    /// That tells a program whose time grows with the values from one whose time grows with the size.
    fn with_small_values(_puzzle: &Self::Puzzle) -> Option<Self::Puzzle> {
        None
    }
}

/// Makes a puzzle of a size, or says that the size is past our limits.
type Make<P> = fn(&P, &mut Random, Size) -> Result<<P as Problem>::Puzzle, Error>;

/// [`Make`] as a closure. It has the marker traits of a function pointer, so [`Kind`] has them too.
type MakeClosure<P> = dyn Fn(&P, &mut Random, Size) -> Result<<P as Problem>::Puzzle, Error>
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe;

/// One generator, named for the mistake that its puzzles expose.
pub struct Kind<P: Problem> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) make: Box<MakeClosure<P>>,
    pub(crate) is_for_stress: bool,
}

impl<P: Problem> Kind<P> {
    /// A generator for `gen` and `stress`.
    pub fn new(name: &'static str, about: &'static str, make: Make<P>) -> Self {
        Self { name, about, make: Box::new(make), is_for_stress: true }
    }

    /// A library's generator. `options` turns the command line's options into the library's.
    pub fn from_generator<O: 'static>(
        generator: Generator<O, impl Into<P::Puzzle> + 'static>,
        options: fn(&P) -> O,
    ) -> Self {
        Self {
            name: generator.name(),
            about: generator.about(),
            make: Box::new(move |problem, random, size| {
                generator.make(&options(problem), random, size).map(Into::into)
            }),
            is_for_stress: generator.is_for_stress(),
        }
    }

    /// Keeps `stress` from using it.
    pub fn not_for_stress(self) -> Self {
        Self { is_for_stress: false, ..self }
    }
}
