//! An answer with its evidence, and its forms as text.

use std::io::{self, Write};

use grid_core::NoPlan;
use problem_kit::flips::{self, Extras, IMPOSSIBLE};

use crate::geometry::Geometry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The answer of a search that stopped before it had a plan, or a proof that there is none.
pub(crate) const UNKNOWN: &str = "UNKNOWN";

/// A plan, or the reason that there is none. For a button list, a plan is one row with a number for
/// each button, and a witness is one row with a number for each light.
pub type Solution = grid_core::Solution<Picture>;

/// Presses that reach the goal.
pub type Plan = grid_core::Plan<Picture>;

impl Puzzle {
    /// Writes the number of presses and then the plan, or `IMPOSSIBLE`, or `UNKNOWN` if a search
    /// stopped without either. The plan is rows of digits, or [numbered steps](crate::Rules::steps).
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_solution(&self, solution: &Solution, mut out: impl Write) -> io::Result<()> {
        match solution.plan() {
            Some(plan) if self.rules.have_steps() => {
                writeln!(out, "{}", plan.count())?;
                self.write_steps(&self.steps(plan), &mut out)
            }
            _ => write_digits(&self.geometry, solution, &mut out),
        }
    }

    /// Writes the plan or the witness as one line of JSON, with the `names` of the lights if any.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, solution: &Solution, mut out: impl Write) -> io::Result<()> {
        flips::write_json_with_extras(
            &mut out,
            solution,
            self.geometry.row_writer(),
            self.extras(solution),
        )
    }

    /// What JSON says beside the plan or the witness.
    pub(crate) fn extras(&self, solution: &Solution) -> Extras<'_, Picture> {
        let mut extras = Extras::named(self.geometry.names());
        let plan = solution.plan().filter(|_| self.rules.have_steps());
        extras.steps = plan.map(|plan| self.named_steps(plan));
        extras.modulus = self.rules.sizes.as_ref().map(|_| self.rules.modulus());
        extras
    }
}

/// The word that stands in place of a plan.
pub(crate) fn verdict(reason: Option<NoPlan>) -> &'static str {
    if let Some(NoPlan::Stopped { .. }) = reason { UNKNOWN } else { IMPOSSIBLE }
}

/// Writes a solution whose plan is digits. That needs no copy of a board, which may be huge.
pub(crate) fn write_digits(
    geometry: &Geometry,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(plan) = solution.plan() else {
        return writeln!(out, "{}", verdict(solution.no_plan()));
    };
    writeln!(out, "{}", plan.count())?;
    geometry.write_plan(plan.presses(), out)
}
