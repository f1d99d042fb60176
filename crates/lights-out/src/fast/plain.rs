//! The plain board, whose method is in [`grid_core::plus`] because Fliptile shares it.

use grid_core::SearchOptions;
use grid_core::search::Plans;
use grid_core::{BitGrid, Error, plus};

use super::Method;
use crate::picture::Picture;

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

    fn plans<'a>(
        &'a self,
        change: &'a Picture,
        options: &SearchOptions,
    ) -> Result<Option<Plans<'a>>, Error> {
        self.0.plans(bits(change), options.wants_any())
    }

    /// The all-on board can always be solved (Sutner, 1989), so every witness has an even number of
    /// cells, and serves both uniform goals.
    fn witness(&self, change: &Picture, _: &SearchOptions) -> Result<Picture, Error> {
        Ok(self.0.witness(bits(change))?.into())
    }
}
