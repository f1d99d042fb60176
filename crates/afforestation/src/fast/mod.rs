//! The fast method, for any sides.
//!
//! Let b mark the empty cells, and let Rᵢ and Cⱼ be the parities of the plan's row i and column j.
//! Cell (i, j) is toggled Rᵢ + Cⱼ + xᵢⱼ times, so the plan is
//!
//! ```text
//! xᵢⱼ = bᵢⱼ + Rᵢ + Cⱼ      the empty cells, with some whole rows and columns toggled
//! ```
//!
//! Now sum a row, with T the plan's total parity. If rows have even length, Rᵢ is forced to be
//! the parity of b's row, plus T. If they have odd length, every row of b must have parity T, and
//! the Rᵢ are free apart from summing to T. Columns likewise.
//!
//! - Both sides even: there is one plan.
//! - One side odd: each free line takes its lighter form, and the cheapest line mends the parity.
//! - Both odd: rows and columns are all free, which is the Gale–Berlekamp game; see [`switching`].

mod lines;
mod switching;

use grid_core::search::Search;
use grid_core::{BitGrid, Bits, Error, Plan, SearchOptions, Solution, Stop, memory};
pub(crate) use lines::Lines;

pub(crate) fn solve(trees: &BitGrid, options: &SearchOptions) -> Result<Solution, Error> {
    let (rows, cols) = (trees.rows(), trees.cols());
    let search = Search::start(options);
    memory::ensure(
        trees.bytes() * if rows % 2 + cols % 2 == 0 { 1 } else { 4 } + (rows + cols) / 2,
    )?;
    // Make the rows the free lines, and where there is a choice, the shorter ones.
    if rows % 2 == 1 && (cols % 2 == 0 || cols > rows) {
        Ok(solve_upright(&trees.transposed(), &search).map(|grid| grid.transposed()))
    } else {
        Ok(solve_upright(trees, &search))
    }
}

fn solve_upright(trees: &BitGrid, search: &Search) -> Solution {
    let (rows, cols) = (trees.rows(), trees.cols());
    // On a line of even length, the trees have the parity of the empty cells.
    let parities = Lines::parities(trees);
    if cols % 2 == 0 {
        return Solution::solved(Some(0), Plan::proven(parities.toggle_empty(trees)));
    }
    let nullity = Some(if rows % 2 == 0 { rows - 1 } else { rows + cols - 2 });
    let unlike = |lines: &Bits| lines.iter().position(|parity| parity != lines.get(0));
    // Every summon toggles an odd number of cells in each odd line, so an even number in any two.
    if let Some(other) = unlike(&parities.rows) {
        return Solution::impossible(
            nullity,
            BitGrid::from_fn(rows, cols, |row, _| row == 0 || row == other),
        );
    }
    if rows % 2 == 0 {
        // Adding T to every line changes no cell, nor the sum of an even number of rows.
        let total_is_odd = !parities.rows.get(0);
        let lines = Lines::lightest(trees, parities.cols, total_is_odd).0;
        return Solution::solved(nullity, Plan::proven(lines.toggle_empty(trees)));
    }
    if let Some(other) = unlike(&parities.cols) {
        return Solution::impossible(
            nullity,
            BitGrid::from_fn(rows, cols, |_, col| col == 0 || col == other),
        );
    }

    let empty = (rows * cols) as u64 - trees.count_ones();
    let lower_bound = empty.div_ceil((rows + cols - 1) as u64);
    let (toggled, stop) = if search.budget().wants_any() {
        (Bits::zeros(cols), Some(Stop::NotSought))
    } else {
        switching::search(trees, lower_bound, &search.budget())
    };
    Solution::solved(
        nullity,
        Plan::searched(
            switching::best_rows(trees, toggled).0.toggle_empty(trees),
            lower_bound,
            stop,
        ),
    )
}
