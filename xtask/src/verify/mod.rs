//! `cargo xtask verify`: the real binaries against `testdata`.

pub mod cases;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pretty_assertions::StrComparison;
use xshell::cmd;

use crate::run::Ran;
use crate::workspace::{self, Problem, root};
use cases::{Case, cases};

/// The variables that tell the snapshot test what to cover, and where its snapshots are.
pub const ONLY_VARIABLE: &str = "XTASK_ONLY_PROBLEM";
/// See [`ONLY_VARIABLE`].
pub const SNAPSHOTS_VARIABLE: &str = "XTASK_SNAPSHOTS";

/// The options of `verify`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Verify just this problem
    problem: Option<String>,
    /// Run the cases in DIR/PROBLEM instead, without snapshots
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
    /// Call a run a hang after this long
    #[arg(long, value_name = "SECS", default_value_t = 20)]
    timeout: u64,
}

/// Runs the verb.
pub fn main(args: Args) -> Result<()> {
    let problems = workspace::build(args.problem.as_deref())?;
    let limit = Duration::from_secs(args.timeout);
    if let Some(testdata) = args.testdata {
        return outputs(&problems, &testdata, false, limit);
    }
    outputs(&problems, &root().join("testdata"), true, limit)?;
    snapshots(args.problem.as_deref(), &root().join("xtask/tests/snapshots"))?;
    println!("The snapshots match.");
    Ok(())
}

/// Compares both methods with the expected outputs, and prints a table.
pub fn outputs(
    problems: &[Problem],
    testdata: &Path,
    each_needs_a_case: bool,
    limit: Duration,
) -> Result<()> {
    let (mut failures, mut total) = (Vec::new(), 0);
    println!(
        "{:<24} {:>6} {:>6} {:>9} {:>8} {:>7}",
        "problem", "cases", "fast", "textbook", "refused", "failed"
    );
    for problem in problems {
        let cases = cases(&testdata.join(&problem.name))?;
        let (mut fast, mut textbook, mut refused, before) = (0, 0, 0, failures.len());
        for case in &cases {
            let result = if case.refused {
                is_refused(problem, case, limit).map(|()| refused += 1)
            } else {
                is_solved(problem, case, limit)
                    .map(|by_both| (fast, textbook) = (fast + 1, textbook + usize::from(by_both)))
            };
            failures.extend(
                result.err().map(|error| format!("{}/{}: {error:#}", problem.name, case.name)),
            );
        }
        let solvable = cases.iter().filter(|case| !case.refused).count();
        if solvable == 0 && each_needs_a_case {
            failures.push(format!("{} has no case", problem.name));
        }
        total += solvable;
        let (name, failed) = (&problem.name, failures.len() - before);
        println!("{name:<24} {solvable:>6} {fast:>6} {textbook:>9} {refused:>8} {failed:>7}");
    }
    ensure!(failures.is_empty(), "{} failed\n\n{}", failures.len(), failures.join("\n\n"));
    ensure!(total > 0, "{} holds no case", testdata.display());
    Ok(())
}

/// Checks a case, and says whether the textbook method took it on too.
fn is_solved(problem: &Problem, case: &Case, limit: Duration) -> Result<bool> {
    let expected =
        fs::read(case.input.with_extension("out")).context("cannot read its .out file")?;
    compare(&case.run(problem, &[], limit)?, &expected)?;

    let textbook =
        case.run(problem, &["--method", "textbook"], limit).context("the textbook method")?;
    if textbook.status.code() == Some(2) && textbook.stderr.contains("the textbook method") {
        return Ok(false);
    }
    compare(&textbook, &expected).context("the textbook method").map(|()| true)
}

fn compare(ran: &Ran, expected: &[u8]) -> Result<()> {
    ensure!(ran.status.success(), "ended with {}\n{}", ran.status, ran.stderr);
    if ran.stdout != expected {
        // Line ends are spelled out, since they may be all that differs.
        let visible = |bytes: &[u8]| {
            bytes[..bytes.len().min(4000)].escape_ascii().to_string().replace("\\n", "\\n\n")
        };
        let (expected, actual) = (visible(expected), visible(&ran.stdout));
        bail!(
            "the output (right) differs from the .out file (left)\n{}",
            StrComparison::new(&expected, &actual)
        );
    }
    Ok(())
}

fn is_refused(problem: &Problem, case: &Case, limit: Duration) -> Result<()> {
    let ran = case.run(problem, &[], limit)?;
    let refused = ran.status.code() == Some(2) && ran.stdout.is_empty() && !ran.stderr.is_empty();
    ensure!(refused, "expected status 2 with a message and no output, got:\n{}", ran.transcript());
    Ok(())
}

/// Runs the snapshot test against the snapshots in `folder`.
///
/// The assertions are in an integration test, because that is where `cargo insta` looks for them.
pub fn snapshots(only: Option<&str>, folder: &Path) -> Result<()> {
    let shell = workspace::shell()?;
    let output = cmd!(shell, "cargo test --quiet --package xtask --test snapshots")
        .env(ONLY_VARIABLE, only.unwrap_or_default())
        .env(SNAPSHOTS_VARIABLE, folder)
        // Whatever the environment says, a difference fails and is kept for review.
        .env("INSTA_UPDATE", "new")
        .env("INSTA_FORCE_PASS", "0")
        .env("RUST_BACKTRACE", "0")
        .ignore_status()
        .output()?;
    let report = [output.stdout, output.stderr].concat();
    ensure!(
        output.status.success(),
        "a snapshot is changed or missing; see `cargo insta review`\n{}",
        String::from_utf8_lossy(&report)
    );
    Ok(())
}
