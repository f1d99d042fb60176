//! Judging an output.

use grid_core::{BitGrid, DigitGrid, SearchOptions, plus};
use problem_cli::flips::Referee;
use problem_cli::{Output, Verdict};

use crate::Puzzle;

pub(super) fn check(
    puzzle: &Puzzle,
    output: &mut Output,
    with_count: bool,
    search: &SearchOptions,
) -> Result<(), Verdict> {
    let board = &puzzle.black;
    let replay = |flips: &BitGrid| {
        let mut black = plus::toggled_by(flips).into_bits();
        black ^= board.bits();
        let place = black.first_one().map(|tile| (tile / board.cols(), tile % board.cols()));
        Ok(place.map(|(row, col)| {
            format!(
                "row {}, column {} is {} black",
                row + 1,
                col + 1,
                if board.get(row, col) { "still" } else { "now" }
            )
        }))
    };
    let referee = Referee {
        noun: "flip",
        wants_least: true,
        solve: &|search| puzzle.solve(search),
        replay: &replay,
    };
    referee.judge_grid(output, board.size(), with_count, search)
}
