//! Timing whole processes, and averaging the times.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What one run, or several, cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    pub(super) megabytes: f64,
}

/// Runs `command` with `input` on standard input. It must succeed.
///
/// A child's peak memory includes its parent's memory at the start, so this process must stay small.
pub(super) fn once(command: &mut Command, input: &Path, output: Stdio) -> Result<Cost> {
    command.stdin(File::open(input)?).stdout(output);
    let started = Instant::now();
    let used = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(used.status.success(), "{command:?} ended with {}", used.status);
    Ok(Cost { seconds, megabytes: used.rusage.maxrss as f64 / 1e6 })
}

pub(super) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(super) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Whether `python` has the `module` of another solver. If not, says that the solver is skipped.
pub(super) fn can_import(python: &Path, module: &str) -> bool {
    let import = Command::new(python).args(["-c", &format!("import {module}")]).output();
    let is_there = import.is_ok_and(|ran| ran.status.success());
    if !is_there {
        println!("\n`{module}` is skipped: {} can't import it; see --python.", python.display());
    }
    is_there
}
