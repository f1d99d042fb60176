//! The plain board, whose method is in [`grid_core::plus`] because Fliptile shares it.

use grid_core::search::Budget;
use grid_core::{BitGrid, Error, plus};

use super::Method;
use crate::picture::Picture;
use crate::solution::Plan;

pub(crate) struct Plain(plus::Solver);

impl Plain {
    pub(crate) fn new(board: &BitGrid) -> Result<Self, Error> {
        plus::Solver::new(board.rows(), board.cols()).map(Self)
    }
}

/// The cells to toggle.
pub(crate) fn bits(change: &Picture) -> &BitGrid {
    change.as_bits().expect("a plain board has two states and no missing cell")
}

impl Method for Plain {
    fn nullity(&self) -> Option<usize> {
        Some(self.0.nullity())
    }

    fn fewest(&self, change: &Picture, budget: &Budget) -> Result<Option<Plan>, Error> {
        Ok(self.0.fewest(bits(change), budget)?.map(|plan| plan.map(Picture::from)))
    }

    /// The all-on board can always be solved (Sutner, 1989), so every witness has an even number of
    /// cells, and serves both uniform goals.
    fn witness(&self, change: &Picture) -> Result<Picture, Error> {
        Ok(self.0.witness(bits(change))?.into())
    }
}
