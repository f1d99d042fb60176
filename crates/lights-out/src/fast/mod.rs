//! The fast methods. Each does the algebra for one shape of puzzle, and then finds the fewest
//! presses that make a given change to the board.
//!
//! | Method | For |
//! |---|---|
//! | [`plain`] | The plain board, by light chasing and polynomials |
//! | [`elimination`] | Any puzzle, by Gaussian elimination and a search of the kernel |
//! | [`table`] | Many positions of a small shape, by sums of precomputed solutions |
//!
//! [`repair`] uses the same algebra to find the mistyped cell of an unsolvable board.

mod digits;
mod echelon;
pub(crate) mod elimination;
mod kernel;
pub(crate) mod plain;
pub(crate) mod repair;
mod ring;
mod system;
pub(crate) mod table;

use grid_core::Error;
use grid_core::search::Budget;

use crate::picture::Picture;
use crate::solution::Plan;

/// The algebra of one shape of puzzle. It knows nothing of goals, only of the *change*: what the
/// presses must add to each cell.
pub(crate) trait Method: Send + Sync {
    /// The dimension of the kernel, if there are two states.
    fn nullity(&self) -> Option<usize>;

    /// The fewest presses that make `change`, and the least such plan in reading order. `None` if
    /// no presses make it.
    fn fewest(&self, change: &Picture, budget: &Budget) -> Result<Option<Plan>, Error>;

    /// The proof that no presses make `change`. For a uniform goal, its weights add up to 0.
    fn witness(&self, change: &Picture) -> Result<Picture, Error>;
}
