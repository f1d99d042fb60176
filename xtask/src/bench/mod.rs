//! `cargo xtask bench`: whole processes, timed in turns against a baseline.

mod inputs;
mod jobs;
mod measure;
mod walk;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, Problem};
use jobs::{Baseline, Job};
use measure::Cost;

/// A job is run again, up to this often, while it has taken less than this long.
const ROUNDS: usize = 9;
const SECONDS: f64 = 2.0;

/// The options of `bench`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Run only the jobs whose group and name hold all these words
    words: Vec<String>,
    /// Check the answer in this folder, in a process of its own
    #[arg(long, hide = true)]
    check: Option<PathBuf>,
}

/// Runs the verb. It fails on a wrong answer or a missed target.
pub fn main(args: &Args) -> Result<()> {
    if let Some(folder) = &args.check {
        let problem = Problem { name: args.words[0].clone(), binary: args.words[1].clone().into() };
        return inputs::check(&problem, &folder.join("input"), &folder.join("output"));
    }
    let problems = workspace::build(None)?;
    let folder = tempfile::tempdir()?;
    let (mut ran, mut missed) = (0, 0);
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
    let (input, output) = (folder.join("input"), folder.join("output"));
    let mut file = BufWriter::new(File::create(&input)?);
    inputs::write(&mut file, job.problem, job.kind, &job.size)?;
    file.flush()?;
    let solver = || {
        let mut command = Command::new(&problem.binary);
        command.args(job.options.split_whitespace());
        command
    };
    measure::once(&mut solver(), &input, File::create(&output)?.into())?;
    let mut check = Command::new(std::env::current_exe()?);
    check.args(["bench", "--check"]).arg(folder).arg(job.problem).arg(&problem.binary);
    measure::once(&mut check, &input, Stdio::null())?;

    let started = std::time::Instant::now();
    let (mut costs, mut baselines) = (Vec::<Cost>::new(), Vec::new());
    while costs.len() < ROUNDS && started.elapsed().as_secs_f64() < SECONDS {
        costs.push(measure::once(&mut solver(), &input, Stdio::null())?);
        baselines.push(match job.baseline {
            Baseline::Walk => walk::cost()?,
            Baseline::Md5 => measure::once(&mut Command::new("md5sum"), &input, Stdio::null())?,
            Baseline::Textbook => {
                measure::once(solver().args(["--method", "textbook"]), &input, Stdio::null())?
            }
        });
    }
    Ok((measure::typical(costs), measure::typical(baselines).seconds))
}

/// Prints a job's line, and says whether it met its targets.
fn report(job: &Job, cost: Cost, baseline: f64) -> bool {
    let ratio = cost.seconds / baseline;
    let met = job.ratio.is_none_or(|most| ratio <= most)
        && job.megabytes.is_none_or(|most| cost.megabytes <= most);
    let targets = [
        job.ratio.map(|most| format!("≤ {most}")),
        job.megabytes.map(|most| format!("≤ {most:.0} MB")),
        (!met).then(|| "MISSED".into()),
    ];
    let targets: Vec<_> = targets.into_iter().flatten().collect();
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

/// A positive number to two significant digits, or to the unit if it is larger.
fn figure(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize)
}
