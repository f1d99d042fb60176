//! The cells whose change alone makes an unsolvable plain board solvable.
//!
//! Call weights on the cells an *invariant* if no press changes the weighted sum of the states. A
//! board can be solved exactly if every invariant gives it the same sum as the goal. So a cell
//! repairs the board if it lies in each invariant whose sums differ, and in no other.

use grid_core::random::Random;
use grid_core::search::Budget;
use grid_core::{BitGrid, Bits, Error, Stop, memory, plus};
use itertools::Itertools;

/// The most copies of the board that are held at once, besides those of the solver.
const COPIES: usize = 5;

/// The cells that repair the board that differs from its goal in `change`, unless `budget` runs out.
pub(super) fn repairs(change: &BitGrid, budget: &Budget) -> Result<Result<BitGrid, Stop>, Error> {
    memory::ensure(change.bytes().saturating_mul(COPIES))?;
    // `plus::toggled_by` has a cost for each row, so the shorter side gives the number of rows.
    if change.rows() > change.cols() {
        return Ok(on_wide_board(change.transposed(), budget)?.map(|cells| cells.transposed()));
    }
    on_wide_board(change.clone(), budget)
}

/// The plain board's matrix is symmetric, so its invariants are its quiet patterns. A large board
/// may have thousands of independent ones, but a random one rules out each wrong suspect with a
/// chance of one half. So we draw patterns until they span the kernel, or until it is cheaper to
/// solve the board once for each suspect. The result is exact either way.
fn on_wide_board(mut change: BitGrid, budget: &Budget) -> Result<Result<BitGrid, Stop>, Error> {
    let (rows, cols) = (change.rows(), change.cols());
    let solver = plus::Solver::new(rows, cols)?;
    if solver.plans(&change, true)?.is_some() {
        return Ok(Ok(BitGrid::new(rows, cols)));
    }

    let mut suspects = vec![u64::MAX; change.bits().words().len()];
    let mut count = (rows * cols) as u64;
    let mut random = Random::new(0);
    // A quiet pattern is fixed by its first row, so these rows show the rank of the patterns.
    let mut first_rows = Vec::new();
    while first_rows.len() < solver.nullity() {
        if let Err(stop) = budget.check() {
            return Ok(Err(stop));
        }
        let pattern = random_quiet_pattern(&solver, random.grid(rows, cols))?;
        add_if_independent(&mut first_rows, pattern.slice(0, cols));
        let is_broken = pattern.dot(change.bits());
        for (suspects, &word) in suspects.iter_mut().zip(pattern.words()) {
            *suspects &= if is_broken { word } else { !word };
        }
        let before = count;
        count = suspects.iter().map(|word| u64::from(word.count_ones())).sum();
        if count == before && count < (solver.nullity() - first_rows.len()) as u64 {
            break;
        }
    }

    let mut repairs = BitGrid::from_bits(rows, cols, Bits::from_words(suspects, rows * cols));
    if first_rows.len() < solver.nullity() {
        for (row, col) in repairs.ones().collect_vec() {
            if let Err(stop) = budget.check() {
                return Ok(Err(stop));
            }
            change.flip(row, col);
            if solver.plans(&change, true)?.is_none() {
                repairs.flip(row, col);
            }
            change.flip(row, col);
        }
    }
    Ok(Ok(repairs))
}

/// Makes the random `presses` on a dark board and solves it. Together, those change nothing.
fn random_quiet_pattern(solver: &plus::Solver, presses: BitGrid) -> Result<Bits, Error> {
    let board = plus::toggled_by(&presses);
    let plans = solver.plans(&board, true)?.expect("presses made this board");
    let mut pattern = presses.into_bits();
    pattern ^= &plans.first().clone().into_bits();
    Ok(pattern)
}

/// One step of Gaussian elimination. The first 1 of each row of `basis` is 0 in the later rows.
fn add_if_independent(basis: &mut Vec<Bits>, mut row: Bits) {
    for earlier in basis.iter() {
        if earlier.first_one().is_some_and(|pivot| row.get(pivot)) {
            row ^= earlier;
        }
    }
    if row.first_one().is_some() {
        basis.push(row);
    }
}
