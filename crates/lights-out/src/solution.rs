//! An answer with its evidence, and its forms as text.

use std::io::{self, Write};

use problem_kit::flips::{self, IMPOSSIBLE};

use crate::geometry::Geometry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// A plan, or a witness that there is none. For a button list, a plan is one row of a digit a
/// button, and a witness one row of a digit a light.
pub type Solution = grid_core::Solution<Picture>;

/// Presses that reach the goal.
pub type Plan = grid_core::Plan<Picture>;

impl Puzzle {
    /// Writes the number of presses and then the plan, or `IMPOSSIBLE`. The plan of a hex board has
    /// indented rows.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(&self, solution: &Solution, mut out: impl Write) -> io::Result<()> {
        write_text(&self.geometry, solution, &mut out)
    }

    /// Writes the plan or the witness as one line of JSON, with the `names` of the lights if any.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, solution: &Solution, mut out: impl Write) -> io::Result<()> {
        write_json(&self.geometry, solution, &mut out)
    }
}

pub(crate) fn write_text(
    geometry: &Geometry,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(plan) = solution.plan() else { return writeln!(out, "{IMPOSSIBLE}") };
    writeln!(out, "{}", plan.count())?;
    geometry.write_plan(plan.presses(), out)
}

pub(crate) fn write_json(
    geometry: &Geometry,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    flips::write_json_with(out, solution, geometry.row_writer(), geometry.names())
}
