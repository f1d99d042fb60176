//! `cargo xtask bench`: whole processes, timed alternately with a baseline.

mod analysis;
mod cp_sat;
mod decoders;
mod games;
mod jobs;
mod measure;
mod pack;
mod page;
mod python;
mod table;
mod timing;
mod walk;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::toolchain::Toolchain;
use crate::workspace::{self, Problem, Profile};
use jobs::Job;

/// The options of `bench`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Run only the jobs whose group and name contain all these words
    words: Vec<String>,
    /// The folder of hard puzzles, with its index.tsv [default: ../shared/data/hard]
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// The folder of large sparse puzzles, with its index.tsv [default: ../shared/data/wide]
    #[arg(long, value_name = "DIR")]
    wide: Option<PathBuf>,
    /// The folder of game puzzles, with its index.tsv [default: ../shared/data/games]
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
    /// A Python with the solvers to time beside ours: ortools, pymatching, mwpf, tesseract_decoder, highspy
    #[arg(long, value_name = "PATH", default_value = "python3")]
    python: PathBuf,
    /// The time that each of those solvers gets for each puzzle
    #[arg(long, value_name = "SECS", default_value_t = 60.0)]
    cp_sat_limit: f64,
    /// Also time the binaries in this folder; a job that is a tenth slower than there is missed
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    #[command(flatten)]
    toolchain: Toolchain,
}

/// Runs the verb. It fails on a wrong answer or a missed target.
pub fn main(args: &Args) -> Result<()> {
    let mut groups = jobs::groups();
    let folder = tempfile::tempdir()?;
    let hard = outside_jobs("hard", args.suite.as_deref(), jobs::hard)?;
    let costs = games::with_costs(&hard, folder.path())?;
    let games =
        outside_jobs("games", args.games.as_deref(), |games| games::listed(games, folder.path()))?;
    groups.extend([
        ("hard", hard),
        ("wide", outside_jobs("wide", args.wide.as_deref(), jobs::wide)?),
        ("costs", costs),
        ("games", games),
        ("ordered", games::built_in(folder.path())?),
    ]);
    for (group, jobs) in &mut groups {
        jobs.retain(|job| {
            args.words.iter().all(|word| format!("{group} {}", job.name()).contains(word))
        });
    }
    groups.retain(|(_, jobs)| !jobs.is_empty());
    let wants = |group: &str| args.words.iter().all(|word| group.contains(word));
    ensure!(wants("page") || wants("python") || !groups.is_empty(), "no job matches");

    let problems = workspace::build(Profile::Release, None)?;
    let mut timed = Vec::new();
    let mut missed = 0;
    for (group, jobs) in groups {
        table::print_head(group, args.against.is_some());
        for job in jobs {
            let problem = problems.iter().find(|problem| problem.name == job.problem);
            let problem = problem.context("no such problem")?;
            let other = other_binary(args.against.as_deref(), problem)?;
            match timing::time(&problem.binary, other.as_deref(), &job, folder.path()) {
                Ok(timing) => {
                    missed += usize::from(!table::print_line(&job, &timing));
                    timed.push((group, job, Some(timing.cost.seconds)));
                }
                Err(error) => {
                    println!("| {} | | | | | FAILED: {error:#} |", job.name());
                    missed += 1;
                    timed.push((group, job, None));
                }
            }
        }
    }
    missed += cp_sat::compare(&args.python, args.cp_sat_limit, &timed)?;
    let wide = timed.iter().filter(|line| line.0 == "wide").map(|line| &line.1).collect_vec();
    if wants("python") || !wide.is_empty() {
        let (_folder, ours) = crate::python::install(&args.python, "wheel")?;
        if !wide.is_empty() {
            missed += decoders::compare(&ours, &args.python, args.cp_sat_limit, &wide)?;
        }
        if wants("python") {
            missed += python::measure(&ours)?;
        }
    }
    if wants("page") {
        missed += page::measure(&args.toolchain, &problems)?;
    }
    ensure!(missed == 0, "lines that failed or missed their targets: {missed}");
    Ok(())
}

/// The jobs of a `group` whose puzzles are not in this repository. Its default folder may be absent.
fn outside_jobs(
    group: &str,
    folder: Option<&Path>,
    jobs: impl Fn(&Path) -> Result<Vec<Job>>,
) -> Result<Vec<Job>> {
    if let Some(folder) = folder {
        return jobs(folder);
    }
    let folder = workspace::root().join("../shared/data").join(group);
    if !folder.exists() {
        println!("The group `{group}` is skipped: {} is absent; see --help.", folder.display());
        return Ok(Vec::new());
    }
    jobs(&folder)
}

/// The binary of `problem` in `folder`, if there is a build to compare with.
fn other_binary(folder: Option<&Path>, problem: &Problem) -> Result<Option<PathBuf>> {
    let Some(folder) = folder else { return Ok(None) };
    let binary = folder.join(problem.binary.file_name().context("a binary has no name")?);
    ensure!(binary.is_file(), "there is no {}", binary.display());
    Ok(Some(binary))
}
