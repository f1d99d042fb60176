//! Judging an output.

use grid_core::{BitGrid, DigitGrid, SearchOptions};
use problem_cli::flips::Referee;
use problem_cli::{Output, Verdict};

use crate::Puzzle;
use crate::fast::Lines;

pub(super) fn check(
    puzzle: &Puzzle,
    output: &mut Output,
    search: &SearchOptions,
) -> Result<(), Verdict> {
    let trees = &puzzle.trees;
    let replay = |summons: &BitGrid| {
        let mut empty = Lines::wood_covered_by(summons).into_bits();
        empty ^= trees.bits();
        Ok(empty.first_one().map(|cell| {
            format!(
                "row {}, column {} has no tree",
                cell / trees.cols() + 1,
                cell % trees.cols() + 1
            )
        }))
    };
    let referee = Referee {
        noun: "summon",
        wants_least: false,
        solve: &|search| puzzle.solve(search),
        replay: &replay,
    };
    referee.judge_grid(output, trees.size(), false, search)
}
