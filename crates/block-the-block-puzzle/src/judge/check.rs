//! Judging an output.

use std::io::Read;

use grid_core::text::{place, plural};
use itertools::Itertools;
use problem_kit::{Output, Verdict};

use crate::Puzzle;

impl Puzzle {
    /// Judges an output: the number of new holes, or -1.
    ///
    /// # Errors
    /// The verdict, unless the output is accepted.
    pub fn check(&self, output: impl Read) -> Result<(), Verdict> {
        Output::judge(output, |output| self.check_output(output))
    }

    pub(crate) fn check_output(&self, output: &mut Output) -> Result<(), Verdict> {
        self.judge(read_claim(output)?)
    }

    pub(crate) fn judge(&self, claimed: i128) -> Result<(), Verdict> {
        // The textbook method is independent of the fast one, so it judges any board that it can.
        if claimed == self.solve_textbook().or_else(|_| self.solve())?.answer().into() {
            return Ok(());
        }
        // The two may find different routes. The reason names those that an explanation draws.
        let solution = self.solve()?;
        Err(Verdict::Wrong(match solution.holes() {
            None => format!(
                "the goal can't be blocked: the start at {} is one roll away, over another start",
                place(solution.routes[0][0])
            ),
            Some([]) => "no hole is needed: the goal is out of reach already".into(),
            Some(holes) if (0..holes.len() as i128).contains(&claimed) => format!(
                "{} won't do: it takes {}, one for each route, as from the start at {}",
                plural(claimed, "hole"),
                holes.len(),
                place(solution.routes[0][0]),
            ),
            Some(holes) => format!(
                "{} will do, not {claimed}: dig at {}",
                plural(holes.len(), "hole"),
                holes.iter().copied().map(place).join("; ")
            ),
        }))
    }
}

/// Reads a whole output.
pub(crate) fn read_claim(output: &mut Output) -> Result<i128, Verdict> {
    let claimed = output.integer("the number of holes, or -1")?;
    output.end()?;
    Ok(claimed)
}
