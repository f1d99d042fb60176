//! Running one job: its input, the check of its answer, and its timed rounds.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::jobs::{Baseline, Input, Job};
use super::measure::{self, Cost};
use super::walk;

/// The most runs of a job. It is odd, so that the median is one of the times.
const ROUNDS: usize = 9;
/// No new run starts after this long, because noise matters little in a long job.
const SECONDS: f64 = 2.0;
/// Beside another build, a difference of a tenth must show. That takes this many times more runs.
const COMPARISON_FACTOR: usize = 3;
/// The other build may search this many times as long as ours, and [`SECONDS`] more.
const PATIENCE: f64 = 4.0;

/// The number of cases in a run of `stress`, which is its default.
const STARTS: usize = 1000;

/// The medians of a job's rounds.
pub(super) struct Timing {
    pub(super) cost: Cost,
    /// The seconds of the baseline.
    pub(super) baseline: f64,
    pub(super) other: Other,
}

/// How the other build did.
pub(super) enum Other {
    /// There is none to compare with.
    Absent,
    /// It refused the job, or did not prove its answer in time.
    Failed,
    Seconds(f64),
}

/// Makes the input in `folder`, checks the answer of `binary`, and times it in turns with its
/// baseline and with the `other` build of it.
pub(super) fn time(
    binary: &Path,
    other: Option<&Path>,
    job: &Job,
    folder: &Path,
) -> Result<Timing> {
    let input = folder.join("input");
    write_input(binary, job, &input)?;
    check_answer(binary, job, &input, &folder.join("output"))?;
    // Finish writing to the disk now, or it would slow the timed runs.
    File::options().write(true).open(&input)?.sync_all()?;

    let quietly = |command: &mut Command| measure::once(command, &input, Stdio::null());
    let factor = if other.is_some() { COMPARISON_FACTOR } else { 1 };
    let started = Instant::now();
    let mut costs = Vec::new();
    let mut baselines = Vec::new();
    let mut other_times = Vec::new();
    let mut has_other_failed = false;
    while costs.len() < factor * ROUNDS && started.elapsed().as_secs_f64() < factor as f64 * SECONDS
    {
        let cost = quietly(&mut timed_command(binary, job))?;
        costs.push(cost);
        if let Some(other) = other
            && !has_other_failed
        {
            let mut command = timed_command(other, job);
            // An analysis ends by itself, and would do less work under a shorter limit.
            if job.baseline == Baseline::Walk && !matches!(job.input, Input::Analyzed(_)) {
                command.arg(format!("--time-limit={}", SECONDS + PATIENCE * cost.seconds));
            }
            match quietly(command.stderr(Stdio::null())) {
                Ok(cost) => other_times.push(cost.seconds),
                Err(_) => has_other_failed = true,
            }
        }
        baselines.push(match job.baseline {
            Baseline::Md5 => quietly(&mut Command::new("md5sum"))?.seconds,
            Baseline::Textbook => quietly(command(binary, job).arg("--method=textbook"))?.seconds,
            Baseline::Walk => walk::seconds()?,
            Baseline::Allowance => {
                let Input::Varied { plain_options, .. } = &job.input else {
                    bail!("no plain rules")
                };
                let plain = quietly(Command::new(binary).args(plain_options.split_whitespace()))?;
                10.0 * plain.seconds + 0.01 * walk::seconds()?
            }
            Baseline::Starts => (0..STARTS)
                .map(|_| Ok(quietly(&mut command(binary, job))?.seconds))
                .sum::<Result<f64>>()?,
        });
    }
    let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    let seconds = measure::median(costs.iter().map(|cost| cost.seconds).collect());
    let other = match other {
        None => Other::Absent,
        Some(_) if has_other_failed => Other::Failed,
        Some(_) => Other::Seconds(measure::median(other_times)),
    };
    Ok(Timing { cost: Cost { seconds, megabytes }, baseline: measure::median(baselines), other })
}

/// `binary` with the job's options.
fn command(binary: &Path, job: &Job) -> Command {
    let mut command = Command::new(binary);
    command.args(job.options.split_whitespace());
    command
}

fn timed_command(binary: &Path, job: &Job) -> Command {
    let mut command = command(binary, job);
    if job.baseline == Baseline::Starts {
        command.args(["stress", "--cases", &STARTS.to_string(), "--"]).arg(binary);
    }
    match job.input {
        Input::Analyzed(published) => command.args(published.args()),
        Input::Designed(pack) => command.args(pack.args()),
        _ => &mut command,
    };
    command
}

fn write_input(binary: &Path, job: &Job, input: &Path) -> Result<()> {
    match &job.input {
        Input::Generated { kind, size } => {
            let mut generate = command(binary, job);
            generate.args(["gen", "--kind", kind, "--size", size]).stdout(File::create(input)?);
            ensure!(generate.status()?.success(), "gen failed");
        }
        Input::Listed { path, .. } | Input::Open { path, .. } | Input::Varied { path, .. } => {
            std::fs::write(input, std::fs::read(path)?)?
        }
        Input::Analyzed(_) | Input::Designed(_) => std::fs::write(input, "")?,
    }
    Ok(())
}

/// Fails unless the answer is proven, passes `check`, and has the listed count if there is one.
fn check_answer(binary: &Path, job: &Job, input: &Path, output: &Path) -> Result<()> {
    match job.input {
        Input::Analyzed(published) => return published.check(binary, &job.options),
        Input::Designed(pack) => return pack.check(binary, &job.options),
        _ => {}
    }
    let mut solve = command(binary, job);
    let solved = solve.stdin(File::open(input)?).stdout(File::create(output)?).output()?;
    let message = String::from_utf8_lossy(&solved.stderr);
    ensure!(solved.status.success(), "{}: {}", solved.status, message.trim_end());
    let checked = command(binary, job).arg("check").args([input, output]).output()?;
    ensure!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr).trim_end());
    let count = || -> Result<Option<u64>> {
        let answers = if job.options.contains("--batch") { usize::MAX } else { 1 };
        let count = |line: &str| line.split(' ').next()?.parse::<u64>().ok();
        Ok(std::fs::read_to_string(output)?.lines().take(answers).map(count).sum())
    };
    match &job.input {
        Input::Listed { fewest, .. } => {
            let count = count()?;
            ensure!(count == *fewest, "the count is {count:?}, but the suite lists {fewest:?}");
        }
        Input::Open { bounds, .. } => {
            let count = count()?.context("there is no plan")?;
            ensure!(bounds.contains(&count), "the count is {count}, which is outside {bounds:?}");
        }
        _ => {}
    }
    Ok(std::fs::remove_file(output)?)
}
