//! The cells whose change alone makes an unsolvable board solvable.
//!
//! Call weights w on the cells an *invariant* if no press changes the weighted sum of the states.
//! The invariants are the kernel of the transposed system. A board can be solved exactly if every
//! invariant gives it the same sum as the goal. That holds modulo any number, prime or not.
//!
//! Adding d to cell i adds d·wᵢ to the sum. So that *repairs* the board exactly if
//!
//! ```text
//! d · wᵢ ≡ w · (goal − board)
//! ```
//!
//! for each w in a set that generates the invariants. One pass over w tests all cells at once.

use grid_core::random::Random;
use grid_core::{BitGrid, Bits, Error, SearchOptions, memory, plus};
use itertools::Itertools;

use super::plain;
use super::system::System;
use crate::model::Model;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most copies of a plain board that are held at once, besides those of the solver.
const PLAIN_COPIES: usize = 5;

/// For each cell, the least amount whose addition makes the board solvable, or 0 if none does. A
/// solvable board has only zeros.
pub(crate) fn amounts(puzzle: &Puzzle) -> Result<Picture, Error> {
    if puzzle.plain_board().is_none() {
        return by_elimination(puzzle);
    }
    // The all-on board can always be solved, so both uniform goals give the same result.
    let change = puzzle.rules.change(&puzzle.board, 0)?;
    let change = plain::bits(&change);
    memory::ensure(change.bytes().saturating_mul(PLAIN_COPIES))?;
    // `plus::toggled_by` has a cost for each row, so the longer side becomes the rows.
    if change.rows() > change.cols() {
        return Ok(on_plain_board(change.transposed())?.transposed().into());
    }
    Ok(on_plain_board(change.clone())?.into())
}

/// A set of amounts: bit d stands for adding d.
type Amounts = u16;

fn by_elimination(puzzle: &Puzzle) -> Result<Picture, Error> {
    let Puzzle { board, rules, .. } = puzzle;
    let model = Model::new(puzzle)?;
    let transposed = System::of_weights(&model, &SearchOptions::default())?;
    let mut repairs = vec![0; model.cells];
    for goal in 0..rules.goals() {
        let change = board.with_digits(|cell| {
            let state = board.at(cell).unwrap_or(0);
            (rules.goal_state(goal, cell) + model.states - state) % model.states
        });
        let Some(for_goal) = repairs_for(&change, &transposed) else {
            return Ok(board.with_digits(|_| 0));
        };
        for (cell, amounts) in for_goal.into_iter().enumerate() {
            repairs[cell] |= amounts;
        }
    }
    Ok(board.with_digits(|cell| match repairs[cell] {
        0 => 0,
        amounts => amounts.trailing_zeros() as u8,
    }))
}

/// The amounts that repair each cell, or `None` if presses can make `change` as it is. Only one
/// invariant is held at a time, and only its cells of weight other than 0 are visited.
fn repairs_for(change: &Picture, transposed: &System) -> Option<Vec<Amounts>> {
    let ring = &transposed.echelon.ring;
    let mut scratch = ring.zeros(change.len());
    let mut repairs = vec![Amounts::MAX; change.len()];
    // An invariant is *broken* if the board and the goal have different sums. A cell repairs the
    // board only if it has a weight in each broken one, so we count in how many it has.
    let mut broken = 0;
    let mut broken_with_cell = vec![0; change.len()];
    for column in transposed.free_columns() {
        if change.at(transposed.unknowns[column]).is_none() {
            continue;
        }
        let weights = transposed.generator(column, &mut scratch).into_iter();
        let weights = weights.map(|(cell, weight)| (cell as usize, weight));
        let weights = weights.collect_vec();
        let mut sum = 0;
        for &(cell, weight) in &weights {
            sum = (sum + ring.times(weight, change.at(cell).unwrap_or(0))) % ring.modulus;
        }

        let mut fitting = vec![0; usize::from(ring.modulus)];
        for (weight, amount) in (1..ring.modulus).cartesian_product(1..ring.modulus) {
            if ring.times(amount, weight) == sum {
                fitting[usize::from(weight)] |= 1 << amount;
            }
        }
        for &(cell, weight) in &weights {
            repairs[cell] &= fitting[usize::from(weight)];
        }

        if sum != 0 {
            broken += 1;
            let mut is_any_left = false;
            for &(cell, _) in &weights {
                broken_with_cell[cell] += 1;
                is_any_left |= broken_with_cell[cell] == broken && repairs[cell] != 0;
            }
            if !is_any_left {
                break;
            }
        }
    }
    if broken == 0 {
        return None;
    }
    for (amounts, count) in repairs.iter_mut().zip(broken_with_cell) {
        if count < broken {
            *amounts = 0;
        }
    }
    Some(repairs)
}

/// The plain board's matrix is symmetric, so its invariants are its quiet patterns. A large board
/// may have thousands of independent ones, but a random one rules out each wrong suspect with a
/// chance of one half. So we draw patterns until they span the kernel, or until it is cheaper to
/// solve the board once for each suspect. The result is exact either way.
fn on_plain_board(mut change: BitGrid) -> Result<BitGrid, Error> {
    let (rows, cols) = (change.rows(), change.cols());
    let solver = plus::Solver::new(rows, cols)?;
    if solver.plans(&change, true)?.is_some() {
        return Ok(BitGrid::new(rows, cols));
    }

    let mut suspects = vec![u64::MAX; change.bits().words().len()];
    let mut count = (rows * cols) as u64;
    let mut random = Random::new(0);
    // A quiet pattern is fixed by its first row, so these rows show the rank of the patterns.
    let mut first_rows = Vec::new();
    while first_rows.len() < solver.nullity() {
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
            change.flip(row, col);
            if solver.plans(&change, true)?.is_none() {
                repairs.flip(row, col);
            }
            change.flip(row, col);
        }
    }
    Ok(repairs)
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
