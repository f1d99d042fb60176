//! Smaller and simpler puzzles, for `stress` to try in place of one that a program gets wrong.

use problem_kit::flips::smaller_grids;

use crate::Puzzle;

/// First fewer lines, removed in twos so that even sides stay even. Then one more tree.
pub(crate) fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    smaller_grids(&puzzle.trees, 2, true).map(|trees| Puzzle { trees })
}
