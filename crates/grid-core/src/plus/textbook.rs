//! The textbook method: try every first row.
//!
//! The order of presses doesn't matter, and a second press undoes the first, so a plan is a set of
//! cells. Once the presses of one row are fixed, a light still on in that row can be put out only
//! by the cell below it:
//!
//! ```text
//! . # . .   still on
//! . ^ . .   so this press is forced
//! ```
//!
//! So the first row decides the plan, and the plan works if the last row ends dark. Trying first
//! rows in rising order, and keeping only strict improvements, gives the least plan among the ties.
//! It costs O(2^cols · rows).

use super::solver::Solver;
use crate::{BitGrid, Error, Plan, Solution, memory, require};

/// The most first rows times rows that the method accepts: about a second's work.
const MAX_WORK: u128 = 1 << 29;

/// Solves as [`solve`](super::solve) does, by trying every first row.
///
/// # Errors
/// If the board has no cell, or 2^cols · rows is above 2²⁹.
pub fn solve_textbook(board: &BitGrid) -> Result<Solution, Error> {
    let (rows, cols) = (board.rows(), board.cols());
    BitGrid::check_size(rows, cols)?;
    require!(
        cols < 32 && (rows as u128) << cols <= MAX_WORK,
        "the textbook method needs rows * 2^columns <= 2^29, but the size is {rows}x{cols}"
    );
    // Four vectors of rows: the board, the presses, the best presses and their replacement.
    memory::ensure(rows.saturating_mul(4 * size_of::<u32>()))?;

    // A row is a number with the first column as its highest bit, so numbers sort as strings do.
    let number =
        |row| (0..cols).fold(0, |number, col| number << 1 | u32::from(board.get(row, col)));
    let lit: Vec<u32> = (0..rows).map(number).collect();
    let mut presses = vec![0; rows];
    let mut best: Option<(u64, Vec<u32>)> = None;
    let mut plans = 0u32;
    for first in 0..1 << cols {
        if chase(&lit, cols, first, &mut presses) == 0 {
            plans += 1;
            let count = presses.iter().map(|row| u64::from(row.count_ones())).sum();
            if best.as_ref().is_none_or(|(fewest, _)| count < *fewest) {
                best = Some((count, presses.clone()));
            }
        }
    }

    let Some((_, presses)) = best else {
        // Trying everything leaves no short proof, so the witness comes from the algebra.
        let solver = Solver::new(rows, cols)?;
        return Ok(Solution::impossible(Some(solver.nullity()), solver.witness(board)?));
    };
    let grid = BitGrid::from_fn(rows, cols, |row, col| presses[row] >> (cols - 1 - col) & 1 == 1);
    Ok(Solution::solved(Some(plans.ilog2() as usize), Plan::proven(grid)))
}

/// Fills in the presses that follow from `first`, and returns the lights left in the last row.
fn chase(lit: &[u32], cols: usize, first: u32, presses: &mut [u32]) -> u32 {
    let mut above = 0;
    let mut here = first;
    for (lit, pressed) in lit.iter().zip(presses) {
        *pressed = here;
        let still_on = lit ^ above ^ here ^ here << 1 ^ here >> 1;
        (above, here) = (here, still_on & ((1 << cols) - 1));
    }
    here
}
