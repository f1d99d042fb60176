//! The fast methods. Each does the algebra for one shape of puzzle, and then finds all the
//! plans that make a given change to the board.
//!
//! | Method | For |
//! |---|---|
//! | [`plain`] | The plain board, by light chasing and polynomials |
//! | [`elimination`] | Any puzzle, by Gaussian elimination |
//! | [`table`] | Many positions of a small shape, by sums of precomputed solutions |
//!
//! [`repair`] uses the same algebra to find the mistyped cell of an unsolvable board.

mod echelon;
pub(crate) mod elimination;
pub(crate) mod plain;
pub(crate) mod repair;
mod ring;
mod rows;
mod sparse;
pub(crate) mod system;
pub(crate) mod table;

use std::borrow::Cow;

use grid_core::search::{Budget, Kernel, Plans};
use grid_core::{Error, SearchOptions};

use crate::picture::Picture;

/// The algebra of one shape of puzzle. It knows nothing of goals, only of the *change*: what the
/// presses must add to each cell.
pub(crate) trait Method: Send + Sync {
    /// The dimension of the kernel, if there are two states.
    fn nullity(&self) -> Option<usize>;

    /// The plans that make `change`, but for the [`Self::kernel`]. `None` if no presses make it.
    fn plans<'a>(
        &'a self,
        change: &'a Picture,
        options: &SearchOptions,
    ) -> Result<Option<Plans<'a>>, Error>;

    /// The kernel that must be added to those plans, if any. Finding it is part of the search.
    fn kernel(&self, _budget: &Budget) -> Option<Cow<'_, Kernel>> {
        None
    }

    /// If [`Self::plans`] gives only the best plan, the method that gives all of them.
    fn general(&self) -> Option<&dyn Method> {
        None
    }

    /// The proof that no presses make `change`. For a uniform goal, its weights add up to 0.
    fn witness(&self, change: &Picture, options: &SearchOptions) -> Result<Picture, Error>;
}
