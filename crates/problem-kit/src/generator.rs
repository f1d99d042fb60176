//! A named way to make puzzles.

use grid_core::Error;
use grid_core::random::Random;

use crate::size::Size;

/// Makes puzzles of one kind. It is named for the mistake that its puzzles expose.
///
/// `Options` is what the puzzles depend on besides their size, or `()`.
#[derive(Debug)]
pub struct Generator<Options, Puzzle> {
    name: &'static str,
    about: &'static str,
    make: fn(&Options, &mut Random, Size) -> Result<Puzzle, Error>,
    is_for_stress: bool,
}

impl<Options, Puzzle> Generator<Options, Puzzle> {
    /// A generator that calls `make`.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        make: fn(&Options, &mut Random, Size) -> Result<Puzzle, Error>,
    ) -> Self {
        Self { name, about, make, is_for_stress: true }
    }

    /// Marks it as unsuitable for stress tests, which make thousands of puzzles of all sizes.
    #[must_use]
    pub const fn not_for_stress(self) -> Self {
        Self { is_for_stress: false, ..self }
    }

    /// Its name, such as `random`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it makes, in one line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Whether a stress test should use it.
    pub fn is_for_stress(&self) -> bool {
        self.is_for_stress
    }

    /// Makes a puzzle, or says why there is none of this size. The same seed gives the same puzzle
    /// on every platform.
    pub fn make(
        &self,
        options: &Options,
        random: &mut Random,
        size: Size,
    ) -> Result<Puzzle, Error> {
        (self.make)(options, random, size)
    }
}

// A derive would ask for `Options: Copy` and `Puzzle: Copy`.
impl<Options, Puzzle> Copy for Generator<Options, Puzzle> {}

impl<Options, Puzzle> Clone for Generator<Options, Puzzle> {
    fn clone(&self) -> Self {
        *self
    }
}
