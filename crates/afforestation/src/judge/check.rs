//! Judging an output.

use std::io::Read;

use grid_core::text::place;
use grid_core::{BitGrid, DigitGrid, Error, SearchOptions, Solution};
use problem_kit::flips::{Claim, Referee};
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
        let claim = Claim::read(output, self.trees.size(), false)?;
        self.judge(&claim, &|search| self.solve(search), search)
    }

    /// The cells that are empty after `summons`.
    pub(crate) fn empty_after(&self, summons: &BitGrid) -> BitGrid {
        let mut empty = Lines::wood_covered_by(summons).into_bits();
        empty ^= self.trees.bits();
        BitGrid::from_bits(summons.rows(), summons.cols(), empty)
    }

    /// Judges `claim`. `solve` gives our own solution.
    pub(crate) fn judge(
        &self,
        claim: &Claim<BitGrid>,
        solve: &dyn Fn(&SearchOptions) -> Result<Solution, Error>,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let trees = &self.trees;
        let replay = |summons: &BitGrid| {
            let Some(cell) = self.empty_after(summons).bits().first_one() else { return Ok(None) };
            Ok(Some(format!("{} has no tree", place((cell / trees.cols(), cell % trees.cols())))))
        };
        let referee = Referee { noun: "summon", wants_least: false, solve, replay: &replay };
        referee.judge_with_hint(claim, search)
    }
}
