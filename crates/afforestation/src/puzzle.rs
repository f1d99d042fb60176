//! A valid input.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::{Scanner, read_sized_grid};
use grid_core::{BitGrid, Error};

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
        BitGrid::check_size(trees.rows(), trees.cols())?;
        Ok(Self { trees })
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
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
