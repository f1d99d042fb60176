//! Judging an output.

use grid_core::text::place;
use grid_core::{BitGrid, DigitGrid, SearchOptions};
use problem_cli::flips::Referee;
use problem_cli::{Check, Output, Verdict};

use crate::Puzzle;
use crate::cli::Options;
use crate::fast::Lines;

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let trees = &puzzle.trees;
        let replay = |summons: &BitGrid| {
            let mut empty = Lines::wood_covered_by(summons).into_bits();
            empty ^= trees.bits();
            let cell = empty.first_one().map(|cell| (cell / trees.cols(), cell % trees.cols()));
            Ok(cell.map(|cell| format!("{} has no tree", place(cell))))
        };
        let referee = Referee {
            noun: "summon",
            wants_least: false,
            solve: &|search| puzzle.solve(search),
            replay: &replay,
        };
        referee.judge_grid(output, trees.size(), false, search)
    }
}
