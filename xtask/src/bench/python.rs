//! The speed of the Python package. `crates/python/bench.py` takes the times.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::cmd;

use super::table::print_ratio;
use crate::workspace;

/// The most that one small `solve` may add to the library's time. The whole call is held to it.
const MOST_OVERHEAD: f64 = 50e-6;
/// The most that all cores may take, divided by the time of one thread.
const MOST_SHARE: f64 = 0.65;

/// Times the package that `python` has. Prints a table, and returns the number of missed targets.
pub(super) fn measure(python: &Path) -> Result<usize> {
    let shell = workspace::shell()?;
    let times: Value =
        serde_json::from_str(&cmd!(shell, "{python} crates/python/bench.py").read()?)?;
    let seconds = |key: &str| times[key].as_f64().context("a time is missing");
    println!("\npython\n\n| Work | Figure | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|");
    let many = "`solve_many`, 1,000 targets of 80×100";
    Ok(print_ratio("one 5×5 `solve`", seconds("solve")?, ("allowance", MOST_OVERHEAD), 1.0)
        + print_ratio(many, seconds("many")?, ("one thread", seconds("one_thread")?), MOST_SHARE))
}
