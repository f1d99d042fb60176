//! A plan as the judge's output and as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{DigitGrid, NoPlan, Solution, Step, Stop};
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

/// What JSON may say beside a plan or a witness.
#[derive(Debug)]
#[non_exhaustive]
pub struct Extras<'a, G> {
    /// The names of the cells.
    pub names: Option<&'a [String]>,
    /// The ties.
    pub listing: Option<Listing<'a, G>>,
    /// The plan as steps.
    pub steps: Option<Vec<NamedStep>>,
    /// The number modulo which a witness is summed, if the cells have different numbers of states.
    pub modulus: Option<u16>,
}

impl<'a, G> Extras<'a, G> {
    /// Only the `names`, if there are any.
    pub fn named(names: Option<&'a [String]>) -> Self {
        Self { names, listing: None, steps: None, modulus: None }
    }
}

/// A step with the name of its button.
#[derive(Debug, serde::Serialize)]
pub struct NamedStep {
    button: usize,
    name: String,
    times: i64,
}

impl NamedStep {
    /// `step`, whose button is called `name`.
    pub fn new(step: Step, name: &str) -> Self {
        Self { button: step.button, name: name.into(), times: step.times }
    }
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
    write_json_with_extras(out, solution, row_text, Extras::named(names))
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
    write_json_with_extras(
        out,
        solution,
        row_text,
        Extras { listing: Some(listing), ..Extras::named(names) },
    )
}

/// [`write_json`], with each row as `row_text` gives it, and with the keys of `extras`.
pub fn write_json_with_extras<'a, G: DigitGrid, T: Display>(
    out: &mut dyn Write,
    solution: &'a Solution<G>,
    row_text: fn(&'a G, usize) -> T,
    extras: Extras<'a, G>,
) -> io::Result<()> {
    json::write_line(out, &Json { solution, row_text, extras })
}

struct Json<'a, G, T> {
    solution: &'a Solution<G>,
    row_text: fn(&'a G, usize) -> T,
    extras: Extras<'a, G>,
}

impl<'a, G: DigitGrid, T: Display> Serialize for Json<'a, G, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let Extras { names, listing, steps, modulus } = &self.extras;
        let (plan, reason) = (self.solution.plan(), self.solution.no_plan());
        let is_known = !matches!(reason, Some(NoPlan::Stopped { .. }));
        map.serialize_entry("solvable", &is_known.then_some(plan.is_some()))?;
        if let Some(nullity) = self.solution.nullity() {
            map.serialize_entry("nullity", &nullity)?;
        }
        let rows = |grid: &'a G| {
            Array((0..grid.size().0).map(move |row| Text((self.row_text)(grid, row))))
        };
        if let Some(plan) = plan {
            map.serialize_entry("count", &plan.count())?;
            if let Some(cost) = plan.cost() {
                map.serialize_entry("cost", &cost)?;
            }
            map.serialize_entry("optimal", &plan.is_optimal())?;
            map.serialize_entry("presses", &rows(plan.presses()))?;
        }
        if let Some(steps) = steps {
            map.serialize_entry("steps", steps)?;
        }
        if let Some(witness) = self.solution.witness() {
            map.serialize_entry("witness", &rows(witness))?;
            if let Some(modulus) = modulus {
                map.serialize_entry("modulus", modulus)?;
            }
        }
        if let Some(names) = names {
            map.serialize_entry("names", names)?;
        }
        let bounded = match reason {
            Some(NoPlan::Searched(positions)) => {
                map.serialize_entry("searched", &positions)?;
                None
            }
            Some(NoPlan::Stopped { lower_bound, stop }) => Some((lower_bound, Some(stop))),
            _ => plan.map(|plan| (plan.lower_bound(), plan.stop())),
        };
        if let Some((lower_bound, stop)) = bounded {
            map.serialize_entry("lower_bound", &lower_bound)?;
            if let Some(stop) = stop {
                map.serialize_entry("stop", stop_name(stop))?;
            }
            if let Some(Listing { ties, plans }) = *listing {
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
pub fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::NotSought => "not_sought",
        Stop::TimeLimit => "time_limit",
        Stop::Cancelled => "cancelled",
        Stop::Memory => "memory",
        _ => "other",
    }
}
