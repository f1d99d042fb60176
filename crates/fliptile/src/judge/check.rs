//! Judging an output.

use grid_core::text::place;
use grid_core::{BitGrid, DigitGrid, SearchOptions, plus};
use problem_cli::flips::Referee;
use problem_cli::{Check, Output, Verdict};

use crate::Puzzle;
use crate::cli::Options;

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let board = &puzzle.black;
        let replay = |flips: &BitGrid| {
            let mut black = plus::toggled_by(flips).into_bits();
            black ^= board.bits();
            let tile = black.first_one().map(|tile| (tile / board.cols(), tile % board.cols()));
            Ok(tile.map(|(row, col)| {
                let when = if board.get(row, col) { "still" } else { "now" };
                format!("{} is {when} black", place((row, col)))
            }))
        };
        let referee = Referee {
            noun: "flip",
            wants_least: true,
            solve: &|search| puzzle.solve(search),
            replay: &replay,
        };
        referee.judge_grid(output, board.size(), self.with_count, search)
    }
}
