//! Smaller and simpler puzzles, for `stress` to try in place of one that a program gets wrong.

use itertools::iproduct;
use problem_kit::before_cut;

use crate::{Cell, Puzzle};

/// For a square board: first fewer rows and columns, then one cell made floor. Inner lines are
/// removed in threes, so that the block can still stand on the same cells.
pub(crate) fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let side = puzzle.rows;
    let edges = [side / 2, side / 4, 1]
        .into_iter()
        .flat_map(move |len| iproduct!([0..len, side - len..side], [0..len, side - len..side]));
    let inner = (0..side.saturating_sub(2)).step_by(3).map(|start| start..start + 3);
    let cut = edges.chain(iproduct!(inner.clone(), inner)).map(move |(rows, cols)| {
        Puzzle::from_fn(side - rows.len(), side - cols.len(), |row, col| {
            puzzle.cell(before_cut(row, &rows), before_cut(col, &cols))
        })
    });
    let simpler = puzzle.starts.ones().chain(puzzle.holes.ones()).map(move |index| {
        Puzzle::from_fn(side, side, |row, col| {
            if row * side + col == index { Cell::Floor } else { puzzle.cell(row, col) }
        })
    });
    cut.chain(simpler).flatten()
}
