//! The plain board: two states, and a press toggles a cell and its four neighbours.
//!
//! Once the first row of presses is chosen, the rest is forced: a light can be put out only from
//! the row below it. [`solve_textbook`] tries every first row. [`solve`] computes the first rows
//! that work, in O(cells / 64), and searches among those for the fewest presses.

mod algebra;
mod chase;
mod plans;
mod poly;
mod solver;
mod symmetry;
mod tall;
mod textbook;

pub use solver::Solver;
pub use textbook::solve_textbook;

use crate::search::{self, Presses, Search};
use crate::{BitGrid, Error, SearchOptions, Solution};
use algebra::Algebra;
use tall::TallBoard;

/// Puts out every light in the fewest presses, with the least such plan in reading order.
///
/// # Errors
/// If the board has no cell, is past the limits of [`BitGrid`], or does not fit in memory.
///
/// # Complexity
/// O(cells / 64) for some plan. The search for the fewest is exponential in the nullity.
pub fn solve(board: &BitGrid, options: &SearchOptions) -> Result<Solution, Error> {
    let (rows, cols) = (board.rows(), board.cols());
    let solver = Solver::new(rows, cols)?;
    let nullity = Some(solver.nullity());
    let goals = Vec::from_iter(solver.plans(board, options.wants_any())?);
    let as_grid = |presses: Presses| BitGrid::from_bits(rows, cols, presses.into_bits());
    Ok(match search::fewest(goals, &Search::start(options).budget()) {
        Some(plan) => Solution::solved(nullity, plan.map(as_grid)),
        None => Solution::impossible(nullity, solver.witness(board)?),
    })
}

/// The dimension of the kernel, the sets of presses that change nothing, on a board of this size.
///
/// # Errors
/// If the size is 0 or past the limits of [`BitGrid`].
pub fn nullity(rows: usize, cols: usize) -> Result<usize, Error> {
    Ok(Solver::new(rows, cols)?.nullity())
}

/// Up to `count` independent *quiet patterns*: sets of presses that change nothing on a board of
/// this size. With a `count` of at least the [`nullity`], they are a basis of the kernel.
///
/// # Panics
/// May panic for a size that [`BitGrid::check_size`] refuses.
pub fn quiet_patterns(rows: usize, cols: usize, count: usize) -> Vec<BitGrid> {
    let algebra = Algebra::new(rows.max(cols), rows.min(cols));
    TallBoard::new(&BitGrid::new(rows, cols), &algebra).quiet_patterns().take(count).collect()
}

/// The cells that `presses` toggle an odd number of times.
pub fn toggled_by(presses: &BitGrid) -> BitGrid {
    BitGrid::from_bits(presses.rows(), presses.cols(), chase::toggled_by(presses))
}
