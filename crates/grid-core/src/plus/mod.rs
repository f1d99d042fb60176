//! The plain board: two states, and a press toggles a cell and its four neighbours.
//!
//! Once the first row of presses is chosen, the rest is forced: a light can be put out only from
//! the row below it. [`solve_textbook`] tries every first row. [`solve`] computes the first rows
//! that work, in O(cells / 64), and searches among those for the fewest presses.

mod algebra;
mod chase;
mod plans;
mod tall;
mod textbook;

pub use textbook::solve_textbook;

use crate::search::{self, Budget, Search};
use crate::{BitGrid, Error, Plan, SearchOptions, Solution, Stop, memory};
use algebra::Algebra;
use plans::FirstRows;
use tall::TallBoard;

/// A press toggles its own cell and at most four neighbours.
const MAX_LIGHTS_PER_PRESS: u64 = 5;

/// Puts out every light in the fewest presses, with the least such plan in reading order.
///
/// # Errors
/// If the board has no cell, is past the limits of [`BitGrid`], or does not fit in memory.
///
/// # Complexity
/// O(cells / 64) for some plan. The search for the fewest is exponential in the nullity.
pub fn solve(board: &BitGrid, options: &SearchOptions) -> Result<Solution, Error> {
    solve_within(board, &Search::start(options).budget())
}

/// [`solve`], as one part of a larger search whose limits `budget` holds.
///
/// # Errors
/// As for [`solve`].
pub fn solve_within(board: &BitGrid, budget: &Budget) -> Result<Solution, Error> {
    let (rows, cols) = (board.rows(), board.cols());
    BitGrid::check_size(rows, cols)?;
    memory::ensure(TallBoard::bytes(board))?;

    let tall = TallBoard::new(board);
    let nullity = tall.algebra.nullity();
    let leftover = tall.leftover();
    let Some(first) = tall.algebra.first_row(&leftover) else {
        return Ok(Solution::impossible(Some(nullity), tall.witness(&leftover)));
    };
    let lit = board.count_ones();
    let lower_bound = lit.div_ceil(MAX_LIGHTS_PER_PRESS);
    let plan = if nullity == 0 || lit == 0 {
        Plan::proven(tall.plan(&first))
    } else if budget.wants_any() {
        Plan::searched(tall.plan(&first), lower_bound, Some(Stop::NotSought))
    } else {
        let found = search::fewest_among(&FirstRows::new(&tall, first), lower_bound, budget);
        Plan::searched(BitGrid::from_bits(rows, cols, found.plan), found.lower_bound, found.stop)
    };
    Ok(Solution::solved(Some(nullity), plan))
}

/// The dimension of the kernel, the sets of presses that change nothing, on a board of this size.
///
/// # Errors
/// If the size is 0 or past the limits of [`BitGrid`].
pub fn nullity(rows: usize, cols: usize) -> Result<usize, Error> {
    BitGrid::check_size(rows, cols)?;
    Ok(Algebra::new(rows.max(cols), rows.min(cols)).nullity())
}

/// Up to `count` independent *quiet patterns*: sets of presses that change nothing on a board of
/// this size. With a `count` of at least the [`nullity`], they are a basis of the kernel.
///
/// # Panics
/// May panic for a size that [`BitGrid::check_size`] refuses.
pub fn quiet_patterns(rows: usize, cols: usize, count: usize) -> Vec<BitGrid> {
    TallBoard::new(&BitGrid::new(rows, cols)).quiet_patterns().take(count).collect()
}

/// The cells that `presses` toggle an odd number of times.
pub fn toggled_by(presses: &BitGrid) -> BitGrid {
    BitGrid::from_bits(presses.rows(), presses.cols(), chase::toggled_by(presses))
}
