//! A valid input.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Scanner, read_sized_grid};
use grid_core::{BitGrid, Error, SearchOptions, Solution, plus};

/// A board of black and white tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) black: BitGrid,
}

impl Puzzle {
    /// The board whose black tiles are the ones of `black`.
    ///
    /// # Errors
    /// If it has no tile, or is past the limits of [`BitGrid`].
    pub fn new(black: BitGrid) -> Result<Self, Error> {
        BitGrid::check_size(black.rows(), black.cols())?;
        Ok(Self { black })
    }

    /// Reads the judge's format: `M N`, then M rows of N values, 1 for black.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Self::new(Scanner::decode(source, read_sized_grid)?)
    }

    /// The black tiles.
    pub fn black(&self) -> &BitGrid {
        &self.black
    }

    /// Finds the fewest flips, or a witness that no flips will do.
    ///
    /// # Errors
    /// If the solution does not fit in memory.
    ///
    /// # Complexity
    /// O(tiles / 64) for some plan. The search for the fewest is exponential in the nullity.
    pub fn solve(&self, options: &SearchOptions) -> Result<Solution, Error> {
        plus::solve(&self.black, options)
    }

    /// Gives the same solution by the textbook method, in O(2^N · M).
    ///
    /// # Errors
    /// If 2^N · M is above 2²⁹.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        plus::solve_textbook(&self.black)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
