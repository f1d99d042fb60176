//! The textbook method for the plain board: try every first row. It is explained in
//! [`grid_core::plus`].

use grid_core::SearchOptions;
use grid_core::search::{Plans, Presses};
use grid_core::{BitGrid, Error, plus};

use crate::fast::Method;
use crate::fast::plain::{Plain, bits};
use crate::picture::Picture;

/// Trying every first row leaves no short proof, so the witness comes from the fast method.
pub(crate) struct Textbook(Plain);

impl Textbook {
    pub(crate) fn new(board: &BitGrid) -> Result<Self, Error> {
        Plain::new(board).map(Self)
    }
}

impl Method for Textbook {
    fn nullity(&self) -> Option<usize> {
        self.0.nullity()
    }

    fn plans<'a>(
        &'a self,
        change: &'a Picture,
        _: &SearchOptions,
    ) -> Result<Option<Plans<'a>>, Error> {
        let solution = plus::solve_textbook(bits(change))?;
        Ok(solution.plan().map(|plan| Plans::new(Presses::Bits(plan.presses().bits().clone()))))
    }

    fn witness(&self, change: &Picture, options: &SearchOptions) -> Result<Picture, Error> {
        self.0.witness(change, options)
    }
}
