//! Smaller and simpler puzzles, for `stress` to try in place of one that a program gets wrong.

use problem_kit::{before_cut, cuts};

use crate::Puzzle;

/// First fewer cows, then one backward cow turned forward.
pub(crate) fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let row = &puzzle.backward;
    let shorter = cuts(row.len(), 1)
        .map(|cut| (0..row.len() - cut.len()).map(|cow| row.get(before_cut(cow, &cut))).collect());
    let simpler = row.ones().map(|turned| {
        row.iter().enumerate().map(|(cow, backward)| backward && cow != turned).collect()
    });
    shorter.chain(simpler).map(|backward| Puzzle { backward })
}
