//! `cargo xtask bench`: whole processes, timed alternately with a baseline.

mod jobs;
mod measure;
mod walk;

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, Problem, Profile};
use jobs::{Baseline, Job};
use measure::Cost;

/// The most runs of a job. It is odd, so that the median is one of the times.
const ROUNDS: usize = 9;
/// No new run starts after this long, because noise matters little in a long job.
const SECONDS: f64 = 2.0;

/// The number of cases in a run of `stress`, which is its default.
const STARTS: usize = 1000;

/// The options of `bench`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Run only the jobs whose group and name contain all these words
    words: Vec<String>,
}

/// Runs the verb. It fails on a wrong answer or a missed target.
pub fn main(args: &Args) -> Result<()> {
    let problems = workspace::build(Profile::Release, None)?;
    let folder = tempfile::tempdir()?;
    let mut ran = 0;
    let mut missed = 0;
    for (group, mut jobs) in jobs::groups() {
        jobs.retain(|job| {
            args.words.iter().all(|word| format!("{group} {}", job.name()).contains(word))
        });
        if !jobs.is_empty() {
            println!(
                "\n{group}\n\n| Work | Time | Baseline | Ratio | Memory | Target |\n|---|--:|--:|--:|--:|---|"
            );
        }
        for job in jobs {
            let problem = problems
                .iter()
                .find(|problem| problem.name == job.problem)
                .context("no such problem")?;
            let (cost, baseline) =
                time(problem, &job, folder.path()).with_context(|| job.name())?;
            ran += 1;
            missed += usize::from(!report(&job, cost, baseline));
        }
    }
    ensure!(ran > 0, "no job matches");
    ensure!(missed == 0, "{missed} of {ran} jobs missed their targets");
    Ok(())
}

/// Makes the input, checks the answer, and returns the job's cost and the baseline's time.
fn time(problem: &Problem, job: &Job, folder: &Path) -> Result<(Cost, f64)> {
    let input = folder.join("input");
    let output = folder.join("output");
    let verb = |words: &[&str]| {
        let mut command = Command::new(&problem.binary);
        command.args(job.options.split_whitespace()).args(words);
        command
    };
    let made = verb(&["gen", "--kind", job.kind, "--size", &job.size])
        .stdout(File::create(&input)?)
        .status()?;
    ensure!(made.success(), "gen failed");
    measure::once(&mut verb(&[]), &input, File::create(&output)?.into())?;
    let checked = verb(&["check"]).args([&input, &output]).output()?;
    ensure!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));

    // Finish writing to the disk now, or it would slow the timed runs.
    std::fs::remove_file(&output)?;
    File::options().write(true).open(&input)?.sync_all()?;

    let quietly = |command: &mut Command| measure::once(command, &input, Stdio::null());
    let started = Instant::now();
    let mut costs = Vec::new();
    let mut baselines = Vec::new();
    while costs.len() < ROUNDS && started.elapsed().as_secs_f64() < SECONDS {
        costs.push(match job.baseline {
            Baseline::Starts => quietly(
                verb(&["stress", "--cases", &STARTS.to_string(), "--"]).arg(&problem.binary),
            )?,
            _ => quietly(&mut verb(&[]))?,
        });
        baselines.push(match job.baseline {
            Baseline::Md5 => quietly(&mut Command::new("md5sum"))?.seconds,
            Baseline::Textbook => quietly(&mut verb(&["--method", "textbook"]))?.seconds,
            Baseline::Walk => walk::seconds()?,
            Baseline::Starts => {
                (0..STARTS).map(|_| Ok(quietly(&mut verb(&[]))?.seconds)).sum::<Result<f64>>()?
            }
        });
    }
    let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
    let seconds = measure::median(costs.iter().map(|cost| cost.seconds).collect());
    Ok((Cost { seconds, megabytes }, measure::median(baselines)))
}

/// Prints a job's line, and says whether it met its targets.
fn report(job: &Job, cost: Cost, baseline: f64) -> bool {
    let ratio = cost.seconds / baseline;
    let met = job.ratio.is_none_or(|most| ratio <= most)
        && job.megabytes.is_none_or(|most| cost.megabytes <= most);
    let mut targets = Vec::new();
    if let Some(most) = job.ratio {
        targets.push(format!("≤ {most}"));
    }
    if let Some(most) = job.megabytes {
        targets.push(format!("≤ {most:.0} MB"));
    }
    if !met {
        targets.push("MISSED".into());
    }
    let unit = format!("{:?}", job.baseline).to_lowercase();
    println!(
        "| {} | {} s | {unit} {} s | {} | {:.0} MB | {} |",
        job.name(),
        figure(cost.seconds),
        figure(baseline),
        figure(ratio),
        cost.megabytes,
        targets.join(", "),
    );
    met
}

/// A positive number with two significant digits, or as a whole number if that has more.
fn figure(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}
