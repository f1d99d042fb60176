//! A valid input.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Scanner, read_sized_grid};
use grid_core::{BitGrid, Error, SearchOptions, Solution, memory, require};

use crate::{fast, textbook};

/// A wood with a tree or none in each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) trees: BitGrid,
}

impl Puzzle {
    /// The wood whose trees are the ones of `trees`.
    ///
    /// # Errors
    /// If it has no cell, or is past the limits of [`BitGrid`].
    pub fn new(trees: BitGrid) -> Result<Self, Error> {
        BitGrid::check_size(trees.rows(), trees.cols()).map(|()| Self { trees })
    }

    /// Reads the judge's format: `H W`, then H rows of W values, 1 for a tree.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Self::new(Scanner::decode(source, read_sized_grid)?)
    }

    /// The trees.
    pub fn trees(&self) -> &BitGrid {
        &self.trees
    }

    /// Finds the fewest summons, or a witness that no summons will do.
    ///
    /// # Errors
    /// If the solution does not fit in memory.
    ///
    /// # Complexity
    /// O(cells / 64), unless both sides are odd. The search is then exponential in the shorter.
    pub fn solve(&self, options: &SearchOptions) -> Result<Solution, Error> {
        fast::solve(&self.trees, options)
    }

    /// Gives the same solution by the textbook method, in O(cells).
    ///
    /// # Errors
    /// If a side is odd, or the solution does not fit in memory.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let (rows, cols) = (self.trees.rows(), self.trees.cols());
        require!(
            rows % 2 == 0 && cols % 2 == 0,
            "the textbook method needs even sides, but the size is {rows}x{cols}"
        );
        memory::ensure(2 * self.trees.bytes() + rows + cols)?;
        Ok(textbook::solve(&self.trees))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
