//! Judging an output.

use std::io::Read;

use grid_core::text::place;
use grid_core::{BitGrid, DigitGrid, SearchOptions};
use problem_kit::flips::Referee;
use problem_kit::{Output, Verdict};

use crate::Puzzle;
use crate::fast::Lines;

impl Puzzle {
    /// Judges an output: a grid of summons, or `IMPOSSIBLE`. Any shortest plan is accepted.
    ///
    /// `search` bounds the search for the fewest. With [`SearchOptions::any`], every valid plan is
    /// accepted.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check(&self, output: impl Read, search: &SearchOptions) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output, search))
    }

    pub(crate) fn check_output(
        &self,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let trees = &self.trees;
        let replay = |summons: &BitGrid| {
            let mut empty = Lines::wood_covered_by(summons).into_bits();
            empty ^= trees.bits();
            let Some(cell) = empty.first_one() else { return Ok(None) };
            Ok(Some(format!("{} has no tree", place((cell / trees.cols(), cell % trees.cols())))))
        };
        let referee = Referee {
            noun: "summon",
            wants_least: false,
            solve: &|search| self.solve(search),
            replay: &replay,
        };
        referee.judge_grid(output, trees.size(), false, search)
    }
}
