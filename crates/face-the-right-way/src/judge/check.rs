//! Judging an output.

use std::io::Read;

use grid_core::SearchOptions;
use grid_core::text::plural;
use problem_kit::flips::IMPOSSIBLE;
use problem_kit::{Output, Verdict};

use crate::puzzle::{Puzzle, require_width};
use crate::solution::Solution;
use crate::textbook::greedy_pass;

impl Puzzle {
    /// Judges an output: the width K, then the number of turns M. `options` limits the threads, as
    /// for [`Self::solve_with`].
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check(&self, output: impl Read, options: &SearchOptions) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output, options))
    }

    /// Judges an output for a given width: the number of turns, or `IMPOSSIBLE`.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted. A width of 0 gives [`Verdict::Undecided`].
    pub fn check_with_width(&self, output: impl Read, width: usize) -> Result<(), Verdict> {
        require_width(width)?;
        Output::judge(output, |output| self.check_turns(width, output))
    }

    pub(crate) fn check_output(
        &self,
        output: &mut Output,
        options: &SearchOptions,
    ) -> Result<(), Verdict> {
        self.judge(read_claim(output)?, &self.solve_with(options)?)
    }

    /// Compares a claim of K and M with the `best` solution.
    pub(crate) fn judge(
        &self,
        (width, turns): (i128, i128),
        best: &Solution,
    ) -> Result<(), Verdict> {
        let best_width = best.width as i128;
        let fewest = i128::from(best.turns());
        let is_swapped = width != turns && (turns, width) == (best_width, fewest);
        Verdict::unless(!is_swapped, || {
            "these are the right numbers swapped: print K, then M".into()
        })?;

        let cows = self.backward.len();
        Verdict::unless((1..=cows as i128).contains(&width), || {
            format!("K = {width} is no width: it must be from 1 to {cows}")
        })?;
        replay(self, width as usize, Some(turns))?;
        Verdict::unless(turns <= fewest, || {
            format!(
                "K = {width} does take {}, but K = {best_width} takes only {fewest}",
                plural(turns, "turn")
            )
        })?;
        Verdict::unless((turns, width) == (fewest, best_width), || {
            format!("M is right, but K = {best_width} reaches it too")
        })
    }

    pub(crate) fn check_turns(&self, width: usize, output: &mut Output) -> Result<(), Verdict> {
        replay(self, width, read_turns(output)?)
    }
}

/// Reads a whole output: K and M.
pub(crate) fn read_claim(output: &mut Output) -> Result<(i128, i128), Verdict> {
    let width = output.integer("the width K")?;
    let turns = output.integer("the number of turns M")?;
    output.end()?;
    Ok((width, turns))
}

/// Reads a whole output for a given width: M, or `None` for `IMPOSSIBLE`.
pub(crate) fn read_turns(output: &mut Output) -> Result<Option<i128>, Verdict> {
    let turns = if output.keyword(IMPOSSIBLE) {
        None
    } else {
        Some(output.integer("the number of turns, or IMPOSSIBLE")?)
    };
    output.end()?;
    Ok(turns)
}

/// Makes the forced turns of one width, and compares them with the claim. `None` claims that
/// the width does not work.
pub(crate) fn replay(puzzle: &Puzzle, width: usize, claimed: Option<i128>) -> Result<(), Verdict> {
    let pass = greedy_pass(&puzzle.backward, width);
    let turns = pass.forced.turns();
    match (pass.stuck_cow, claimed) {
        (Some(_), None) => Ok(()),
        (Some(cow), Some(_)) => Err(Verdict::Wrong(format!(
            "K = {width} can't work: cow {} is left backward, too near the end to start a turn",
            cow + 1
        ))),
        (None, _) => Verdict::unless(claimed == Some(turns.into()), || {
            let claimed = claimed.map_or(IMPOSSIBLE.into(), |turns| turns.to_string());
            format!("K = {width} takes {}, not {claimed}", plural(turns, "turn"))
        }),
    }
}
