//! The textbook method for the plain board: try every first row. It is explained in
//! [`grid_core::plus`].

use grid_core::search::Budget;
use grid_core::{BitGrid, Error, plus};

use crate::fast::Method;
use crate::fast::plain::{Plain, bits};
use crate::picture::Picture;
use crate::solution::Plan;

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

    fn fewest(&self, change: &Picture, _: &Budget) -> Result<Option<Plan>, Error> {
        Ok(plus::solve_textbook(bits(change))?.map(Picture::from).plan().cloned())
    }

    fn witness(&self, change: &Picture) -> Result<Picture, Error> {
        self.0.witness(change)
    }
}
