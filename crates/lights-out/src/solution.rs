//! An answer with its evidence, and its forms as text.

use std::fmt::Display;
use std::io::{self, Write};

use grid_core::DigitGrid;
use problem_kit::flips::{self, IMPOSSIBLE};

use crate::geometry::hex;
use crate::graph::Graph;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;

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
        write_text(&self.rules, solution, &mut out)
    }

    /// Writes the plan or the witness as one line of JSON, with the `names` of a graph's vertices.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, solution: &Solution, mut out: impl Write) -> io::Result<()> {
        write_json(&self.rules, solution, &mut out)
    }
}

pub(crate) fn write_text(
    rules: &Rules,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(plan) = solution.plan() else { return writeln!(out, "{IMPOSSIBLE}") };
    writeln!(out, "{}", plan.count())?;
    write_presses(rules, plan.presses(), out)
}

pub(crate) fn write_presses(
    rules: &Rules,
    presses: &Picture,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !rules.are_hex() {
        return presses.write(out);
    }
    (0..presses.size().0).try_for_each(|row| writeln!(out, "{}", hex_row(presses, row)))
}

pub(crate) fn write_json(
    rules: &Rules,
    solution: &Solution,
    out: &mut dyn Write,
) -> io::Result<()> {
    let names = rules.get_graph().map(Graph::names);
    if rules.are_hex() {
        return flips::write_json_with(out, solution, hex_row, names);
    }
    flips::write_json_with(out, solution, Picture::row_text, names)
}

/// The rows of a plan, as JSON gives them.
pub(crate) fn rows(rules: &Rules, digits: &Picture) -> Vec<String> {
    let row = |row| {
        if rules.are_hex() {
            hex_row(digits, row).to_string()
        } else {
            digits.row_text(row).to_string()
        }
    };
    (0..digits.size().0).map(row).collect()
}

pub(crate) fn hex_row(digits: &Picture, row: usize) -> impl Display + use<> {
    hex::indented_row(digits, row, |digit| char::from(b'0' + digit))
}
