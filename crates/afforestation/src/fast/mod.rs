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
//! - One side odd: toggle each free line if that leaves fewer summons in it. If the parity of the
//!   toggled lines is then wrong, change the line for which that adds the fewest summons.
//! - Both odd: rows and columns are all free, which is the Gale–Berlekamp game; see [`switching`].

mod bound;
mod exhaustive;
mod lines;
mod local_search;
mod strip;
mod switching;

use grid_core::search::Search;
use grid_core::{BitGrid, Bits, Error, Plan, SearchOptions, Solution, Stop, memory};
pub(crate) use lines::Lines;
use lines::best_rows;

use crate::Puzzle;

/// With an odd side, the solver may hold this many grids at once: the transposed wood, the plan,
/// the plan transposed back, and the working space of a transposition.
const GRIDS_WITH_AN_ODD_SIDE: usize = 4;

/// The solver holds at most this many bits for each row and column: parities and switches.
const BITS_PER_LINE: usize = 4;

impl Puzzle {
    /// Finds the fewest summons, or a witness that no summons will do.
    ///
    /// # Errors
    /// If the solution does not fit in memory.
    ///
    /// # Complexity
    /// O(cells / 64), unless both sides are odd. The search is then exponential in the shorter.
    pub fn solve(&self, options: &SearchOptions) -> Result<Solution, Error> {
        let trees = &self.trees;
        let (rows, cols) = (trees.rows(), trees.cols());
        let search = Search::start(options);
        let grids = if rows % 2 == 0 && cols % 2 == 0 { 1 } else { GRIDS_WITH_AN_ODD_SIDE };
        memory::ensure(grids * trees.bytes() + (rows + cols) * BITS_PER_LINE / 8)?;
        if rows % 2 == 1 && (cols % 2 == 0 || cols > rows) {
            Ok(solve_oriented(&trees.transposed(), &search).map(|grid| grid.transposed()))
        } else {
            Ok(solve_oriented(trees, &search))
        }
    }
}

/// Solves a wood that is oriented as follows. If one side is odd, the rows have odd length. If both
/// are odd, the rows are no longer than the columns.
fn solve_oriented(trees: &BitGrid, search: &Search) -> Solution {
    let (rows, cols) = (trees.rows(), trees.cols());
    // On a line of even length, the trees have the parity of the empty cells.
    let parities = Lines::parities(trees);
    if cols % 2 == 0 {
        return Solution::solved(Some(0), Plan::proven(parities.toggle_empty(trees)));
    }
    let nullity = Some(if rows % 2 == 0 { rows - 1 } else { rows + cols - 2 });
    // A summon toggles an odd number of cells in every line of odd length, so an even number in
    // any two such lines. Two of them with different parities are therefore a witness.
    if let Some(other) = first_different(&parities.rows) {
        return Solution::impossible(
            nullity,
            BitGrid::from_fn(rows, cols, |row, _| row == 0 || row == other),
        );
    }
    if rows % 2 == 0 {
        // Adding T to every line changes no cell, nor the sum of an even number of rows.
        let total_is_odd = !parities.rows.get(0);
        let (lines, _) = Lines::with_best_rows(trees, parities.cols, total_is_odd);
        return Solution::solved(nullity, Plan::proven(lines.toggle_empty(trees)));
    }
    if let Some(other) = first_different(&parities.cols) {
        return Solution::impossible(
            nullity,
            BitGrid::from_fn(rows, cols, |_, col| col == 0 || col == other),
        );
    }

    // One summon toggles rows + cols − 1 cells, and every empty cell must be toggled.
    let empty = rows as u64 * cols as u64 - trees.count_ones();
    let mut lower_bound = empty.div_ceil((rows + cols - 1) as u64);
    let (toggled, stop) = if search.budget().wants_any() {
        (Bits::zeros(cols), Some(Stop::NotSought))
    } else {
        switching::search(trees, &mut lower_bound, &search.budget())
    };
    let (lines, _) = best_rows(trees, toggled);
    Solution::solved(nullity, Plan::searched(lines.toggle_empty(trees), lower_bound, stop))
}

/// The first line whose parity differs from that of line 0.
fn first_different(parities: &Bits) -> Option<usize> {
    parities.iter().position(|parity| parity != parities.get(0))
}
