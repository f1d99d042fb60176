//! The fast method: the parities of rows and columns, 64 cells at a time.

mod lines;

use grid_core::{BitGrid, Error, Plan, SearchOptions, Solution, memory};
use lines::Lines;

pub(crate) fn solve(trees: &BitGrid, _: &SearchOptions) -> Result<Solution, Error> {
    Error::unless(trees.rows() % 2 == 0 && trees.cols() % 2 == 0, || {
        "both sides must be even".into()
    })?;
    memory::ensure(2 * trees.bytes())?;
    Ok(Solution::solved(Some(0), Plan::proven(Lines::parities(trees).toggle_empty(trees))))
}
