//! Judging an output.

use grid_core::SearchOptions;
use problem_cli::{Check, Output, Verdict};

use crate::Puzzle;
use crate::cli::Options;

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        _: &SearchOptions,
    ) -> Result<(), Verdict> {
        let claimed = output.integer("the number of candies eaten")?;
        output.end()?;
        let fewest = puzzle.solve_textbook()?.eaten as i128;
        let cut_to = |bits: u32| {
            fewest >> (bits - 1) != 0
                && (fewest - claimed) % (1 << bits) == 0
                && claimed.abs() >> bits == 0
        };
        Verdict::unless(claimed == fewest, || {
            match [64, 32].into_iter().find(|&bits| cut_to(bits)) {
                Some(bits) => {
                    format!("this is the right total cut to {bits} bits: {fewest} became {claimed}")
                }
                None if claimed > fewest => {
                    format!("eating {claimed} is too many: {fewest} will do")
                }
                None if claimed < 0 => format!("{claimed} is negative, but the answer is {fewest}"),
                None if puzzle.counts[0] > puzzle.limit => {
                    format!(
                        "eating {claimed} is too few: it takes {fewest}; note that the first box \
                         alone is above x"
                    )
                }
                None => {
                    format!(
                        "eating {claimed} is too few: some pair stays above x until {fewest} are \
                         eaten"
                    )
                }
            }
        })
    }
}
