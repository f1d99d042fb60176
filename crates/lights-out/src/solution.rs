//! An answer with its evidence, and its forms as text.

use std::io::{self, Write};

use problem_kit::flips::{self, IMPOSSIBLE};

use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// A plan, or a witness that there is none. For a button list, a plan is one row of a digit a
/// button, and a witness one row of a digit a light.
pub type Solution = grid_core::Solution<Picture>;

/// Presses that reach the goal.
pub type Plan = grid_core::Plan<Picture>;

impl Puzzle {
    /// Writes the number of presses and then the plan, or `IMPOSSIBLE`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        let Some(plan) = solution.plan() else { return writeln!(out, "{IMPOSSIBLE}") };
        writeln!(out, "{}", plan.count())?;
        plan.presses().write(&mut out)
    }

    /// Writes the plan or the witness as one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(solution: &Solution, mut out: impl Write) -> io::Result<()> {
        flips::write_json(&mut out, solution)
    }
}
