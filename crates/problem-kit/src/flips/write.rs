//! A plan as the judge's output and as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{DigitGrid, Solution, Stop};
use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::json::{self, Array, Text};

/// The answer when there is no plan.
pub const IMPOSSIBLE: &str = "IMPOSSIBLE";

/// JavaScript reads every integer up to this one exactly.
const MAX_JSON_INTEGER: u64 = 1 << 53;

/// The plans that have the fewest presses, for [`write_json_with_ties`].
#[derive(Debug)]
pub struct Listing<'a, G> {
    /// Their number, if it is proven.
    pub ties: Option<&'a BigUint>,
    /// The first of them.
    pub plans: &'a [G],
}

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
    write_json_with(out, solution, DigitGrid::row_text, None)
}

/// [`write_json`], with each row as `row_text` gives it, and with the `names` of the cells if they
/// have any.
pub fn write_json_with<'a, G: DigitGrid, T: Display>(
    out: &mut dyn Write,
    solution: &'a Solution<G>,
    row_text: fn(&'a G, usize) -> T,
    names: Option<&'a [String]>,
) -> io::Result<()> {
    json::write_line(out, &Json { solution, row_text, names, listing: None })
}

/// [`write_json_with`], with the keys `ties` and `plans` if there is a plan. `ties` is a number up to
/// 2⁵³, a decimal string above that, and null if it is not proven.
pub fn write_json_with_ties<'a, G: DigitGrid, T: Display>(
    out: &mut dyn Write,
    solution: &'a Solution<G>,
    listing: Listing<'a, G>,
    row_text: fn(&'a G, usize) -> T,
    names: Option<&'a [String]>,
) -> io::Result<()> {
    json::write_line(out, &Json { solution, row_text, names, listing: Some(listing) })
}

struct Json<'a, G, T> {
    solution: &'a Solution<G>,
    row_text: fn(&'a G, usize) -> T,
    names: Option<&'a [String]>,
    listing: Option<Listing<'a, G>>,
}

impl<'a, G: DigitGrid, T: Display> Serialize for Json<'a, G, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solvable", &self.solution.plan().is_some())?;
        if let Some(nullity) = self.solution.nullity() {
            map.serialize_entry("nullity", &nullity)?;
        }
        let (key, grid) = match self.solution.outcome() {
            Ok(plan) => {
                map.serialize_entry("count", &plan.count())?;
                map.serialize_entry("optimal", &plan.is_optimal())?;
                ("presses", plan.presses())
            }
            Err(witness) => ("witness", witness),
        };
        let rows = |grid: &'a G| {
            Array((0..grid.size().0).map(move |row| Text((self.row_text)(grid, row))))
        };
        map.serialize_entry(key, &rows(grid))?;
        if let Some(names) = self.names {
            map.serialize_entry("names", names)?;
        }
        if let Some(plan) = self.solution.plan() {
            map.serialize_entry("lower_bound", &plan.lower_bound())?;
            if let Some(stop) = plan.stop() {
                map.serialize_entry("stop", stop_name(stop))?;
            }
            if let Some(Listing { ties, plans }) = self.listing {
                match ties.map(u64::try_from) {
                    Some(Ok(ties @ ..=MAX_JSON_INTEGER)) => map.serialize_entry("ties", &ties)?,
                    _ => map.serialize_entry("ties", &ties.map(Text))?,
                }
                map.serialize_entry("plans", &Array(plans.iter().map(rows)))?;
            }
        }
        map.end()
    }
}

/// The value of the key `stop`.
fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::NotSought => "not_sought",
        Stop::TimeLimit => "time_limit",
        Stop::Cancelled => "cancelled",
        Stop::Memory => "memory",
        _ => "other",
    }
}
