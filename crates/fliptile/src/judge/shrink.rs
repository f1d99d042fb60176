//! Smaller and simpler puzzles, for `stress` to try in place of one that a program gets wrong.

use problem_kit::flips::smaller_grids;

use crate::Puzzle;

/// First fewer rows or columns, then one black tile made white.
pub(crate) fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    smaller_grids(&puzzle.black, 1, false).map(|black| Puzzle { black })
}
