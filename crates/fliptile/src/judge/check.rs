//! Judging an output.

use std::io::Read;

use grid_core::text::place;
use grid_core::{BitGrid, DigitGrid, Error, SearchOptions, Solution, plus};
use problem_kit::flips::{Claim, Referee};
use problem_kit::{Output, Verdict};

use crate::Puzzle;

impl Puzzle {
    /// Judges an output: a grid of flips, or `IMPOSSIBLE`. Of the shortest plans, only the least in
    /// reading order is accepted.
    ///
    /// `search` bounds the search for the fewest. With [`SearchOptions::any`], every valid plan is
    /// accepted.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check(&self, output: impl Read, search: &SearchOptions) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output, false, search))
    }

    /// [`Self::check`] for an output that has the number of flips before the grid.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check_with_count(
        &self,
        output: impl Read,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output, true, search))
    }

    pub(crate) fn check_output(
        &self,
        output: &mut Output,
        with_count: bool,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let claim = Claim::read(output, self.black.size(), with_count)?;
        self.judge(&claim, &|search| self.solve(search), search)
    }

    /// The tiles that are black after `flips`.
    pub(crate) fn black_after(&self, flips: &BitGrid) -> BitGrid {
        let mut black = plus::toggled_by(flips).into_bits();
        black ^= self.black.bits();
        BitGrid::from_bits(flips.rows(), flips.cols(), black)
    }

    /// Judges `claim`. `solve` gives our own solution.
    pub(crate) fn judge(
        &self,
        claim: &Claim<BitGrid>,
        solve: &dyn Fn(&SearchOptions) -> Result<Solution, Error>,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let board = &self.black;
        let replay = |flips: &BitGrid| {
            let Some(tile) = self.black_after(flips).bits().first_one() else { return Ok(None) };
            let (row, col) = (tile / board.cols(), tile % board.cols());
            let when = if board.get(row, col) { "still" } else { "now" };
            Ok(Some(format!("{} is {when} black", place((row, col)))))
        };
        let referee = Referee { noun: "flip", wants_least: true, solve, replay: &replay };
        referee.judge_with_hint(claim, search)
    }
}
