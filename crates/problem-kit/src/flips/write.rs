//! A plan as the judge's output and as JSON.

use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{DigitGrid, Solution};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::json::{self, Array, Text};

/// The answer when there is no plan.
pub const IMPOSSIBLE: &str = "IMPOSSIBLE";

/// Writes the plan in `layout`, after its count if that is wanted.
pub fn write(
    out: &mut dyn Write,
    solution: &Solution,
    layout: Layout,
    with_count: bool,
) -> io::Result<()> {
    let Some(plan) = solution.plan() else { return writeln!(out, "{IMPOSSIBLE}") };
    if with_count {
        writeln!(out, "{}", plan.count())?;
    }
    write_grid(out, plan.presses(), layout)
}

/// Writes the plan or the witness as JSON.
pub fn write_json(out: &mut dyn Write, solution: &Solution<impl DigitGrid>) -> io::Result<()> {
    json::write_line(out, &Json(solution))
}

struct Json<'a, G>(&'a Solution<G>);

impl<G: DigitGrid> Serialize for Json<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solvable", &self.0.plan().is_some())?;
        if let Some(nullity) = self.0.nullity() {
            map.serialize_entry("nullity", &nullity)?;
        }
        let (key, grid) = match self.0.outcome() {
            Ok(plan) => {
                map.serialize_entry("count", &plan.count())?;
                map.serialize_entry("optimal", &plan.is_optimal())?;
                ("presses", plan.presses())
            }
            Err(witness) => ("witness", witness),
        };
        map.serialize_entry(key, &Array((0..grid.size().0).map(|row| Text(grid.row_text(row)))))?;
        map.end()
    }
}
