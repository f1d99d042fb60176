//! The suite of hard puzzles, side by side with OR-Tools CP-SAT. The model is in `cp_sat.py`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::jobs::{Input, Job};
use super::measure::{can_import, geometric_mean};
use super::table::{figure, verdict};
use crate::workspace;

/// The least that CP-SAT's time divided by ours may be: for each puzzle, and in the geometric mean.
const LEAST_LEAD: f64 = 1.0;
const LEAST_MEAN_LEAD: f64 = 30.0;
/// The same for the batch of counters, which is no part of that mean.
const LEAST_LEAD_ON_COUNTERS: f64 = 20.0;

/// Times CP-SAT on each hard puzzle and batch of counters among `timed`, which holds our own seconds, or `None` where
/// we failed. Prints a table, and returns the number of missed targets.
pub(super) fn compare(
    python: &Path,
    limit: f64,
    timed: &[(&str, Job, Option<f64>)],
) -> Result<usize> {
    let has_counters = |job: &Job| job.options.contains("--counters");
    let timed: Vec<_> =
        timed.iter().filter(|(group, job, _)| *group == "hard" || has_counters(job)).collect();
    if timed.is_empty() || !can_import(python, "ortools") {
        return Ok(0);
    }
    println!("\nCP-SAT\n\n| Work | Time | CP-SAT | Lead | Target |\n|---|--:|--:|--:|---|");
    let mut leads = Vec::new();
    let mut missed = 0;
    for (_, job, ours) in timed {
        let Input::Listed { path, fewest: Some(fewest) } = &job.input else { continue };
        let name = job.name();
        let theirs = proving_time(python, limit, path, &job.options, *fewest);
        let theirs = theirs.with_context(|| format!("CP-SAT on {name}"))?;
        let time = ours.map_or("no proof".into(), |ours| format!("{} s", figure(ours)));
        let Some(theirs) = theirs else {
            println!("| {name} | {time} | no proof in {limit} s | | |");
            continue;
        };
        let lead = ours.map_or(0.0, |ours| theirs / ours);
        let least = if has_counters(job) { LEAST_LEAD_ON_COUNTERS } else { LEAST_LEAD };
        let is_met = lead >= least;
        let target = verdict(vec![format!("≥ {least}")], is_met);
        println!("| {name} | {time} | {} s | {} | {target} |", figure(theirs), figure(lead));
        leads.extend((!has_counters(job)).then_some(lead));
        missed += usize::from(!is_met);
    }
    if !leads.is_empty() {
        let mean = geometric_mean(&leads);
        let is_met = mean >= LEAST_MEAN_LEAD;
        let target = verdict(vec![format!("≥ {LEAST_MEAN_LEAD}")], is_met);
        println!("| geometric mean of {} | | | {} | {target} |", leads.len(), figure(mean));
        missed += usize::from(!is_met);
    }
    Ok(missed)
}

/// The seconds in which CP-SAT proves the minimum `fewest` on all cores, if it does within `limit`.
fn proving_time(
    python: &Path,
    limit: f64,
    puzzle: &Path,
    options: &str,
    fewest: u64,
) -> Result<Option<f64>> {
    let model = workspace::root().join("xtask/src/bench/cp_sat.py");
    let threads = std::thread::available_parallelism()?.to_string();
    let limit = limit.to_string();
    let shell = xshell::Shell::new()?;
    let line = cmd!(shell, "{python} {model} --time-limit {limit} --threads {threads}")
        .args(options.split_whitespace())
        .stdin(std::fs::read(puzzle)?)
        .read()?;
    let answer: Value = serde_json::from_str(&line)?;
    let Some(count) = answer["fewest"].as_u64() else { return Ok(None) };
    ensure!(count == fewest, "it proves {count}, but the suite lists {fewest}");
    Ok(Some(answer["seconds"].as_f64().context("it gave no time")?))
}
