//! `cargo xtask verify`: the real binaries against `testdata`.

pub mod cases;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pretty_assertions::StrComparison;
use xshell::cmd;

use crate::run::Ran;
use crate::workspace::{self, Problem, Profile, root};
use cases::{Case, cases};

/// A difference is shown only for this much of an output, which is about one screen.
const SHOWN_BYTES: usize = 4000;

/// The environment variable that limits the snapshot test to one problem.
pub const ONLY_VARIABLE: &str = "XTASK_ONLY_PROBLEM";
/// The environment variable that gives the snapshot test its folder of snapshots.
pub const SNAPSHOTS_VARIABLE: &str = "XTASK_SNAPSHOTS";

/// The options of `verify`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Verify just this problem
    problem: Option<String>,
    /// Run the cases in DIR/PROBLEM instead, without snapshots
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
    /// Fail a run that takes longer than this
    #[arg(long, value_name = "SECS", default_value_t = 20)]
    timeout: u64,
}

/// Runs the verb.
pub fn main(args: Args) -> Result<()> {
    let problems = workspace::build(Profile::Test, args.problem.as_deref())?;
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
    let mut failures = Vec::new();
    let mut total = 0;
    println!(
        "{:<24} {:>6} {:>6} {:>9} {:>8} {:>7}",
        "problem", "cases", "fast", "textbook", "refused", "failed"
    );
    for problem in problems {
        let cases = cases(&testdata.join(&problem.name))?;
        let earlier_failures = failures.len();
        let mut fast = 0;
        let mut textbook = 0;
        let mut refused = 0;
        for case in &cases {
            match check_case(problem, case, limit) {
                Ok(Passed::Refused) => refused += 1,
                Ok(Passed::FastMethod) => fast += 1,
                Ok(Passed::BothMethods) => {
                    fast += 1;
                    textbook += 1;
                }
                Err(error) => failures.push(format!("{}/{}: {error:#}", problem.name, case.name)),
            }
        }
        let solvable = cases.iter().filter(|case| !case.refused).count();
        if solvable == 0 && each_needs_a_case {
            failures.push(format!("{} has no case", problem.name));
        }
        total += solvable;
        let name = &problem.name;
        let failed = failures.len() - earlier_failures;
        println!("{name:<24} {solvable:>6} {fast:>6} {textbook:>9} {refused:>8} {failed:>7}");
    }
    ensure!(failures.is_empty(), "{} failed\n\n{}", failures.len(), failures.join("\n\n"));
    ensure!(total > 0, "{} contains no case", testdata.display());
    Ok(())
}

/// How a case passed.
enum Passed {
    /// It is a bad input, and was refused.
    Refused,
    /// The fast method solved it. It is too large for the textbook method.
    FastMethod,
    /// Both methods solved it.
    BothMethods,
}

fn check_case(problem: &Problem, case: &Case, limit: Duration) -> Result<Passed> {
    if case.refused {
        check_refusal(problem, case, limit)?;
        return Ok(Passed::Refused);
    }
    let expected =
        fs::read(case.input.with_extension("out")).context("cannot read its .out file")?;
    compare(&case.run(problem, &[], limit)?, &expected)?;

    let textbook =
        case.run(problem, &["--method", "textbook"], limit).context("the textbook method")?;
    if textbook.status.code() == Some(2) && textbook.stderr.contains("the textbook method") {
        return Ok(Passed::FastMethod);
    }
    compare(&textbook, &expected).context("the textbook method")?;
    Ok(Passed::BothMethods)
}

fn compare(ran: &Ran, expected: &[u8]) -> Result<()> {
    ensure!(ran.status.success(), "ended with {}\n{}", ran.status, ran.stderr);
    if ran.stdout != expected {
        // Show line ends as escapes, because they may be the only difference.
        let visible = |bytes: &[u8]| {
            bytes[..bytes.len().min(SHOWN_BYTES)].escape_ascii().to_string().replace("\\n", "\\n\n")
        };
        let expected = visible(expected);
        let actual = visible(&ran.stdout);
        bail!(
            "the output (right) differs from the .out file (left)\n{}",
            StrComparison::new(&expected, &actual)
        );
    }
    Ok(())
}

fn check_refusal(problem: &Problem, case: &Case, limit: Duration) -> Result<()> {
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
    // With `--workspace`, cargo reuses what `cargo test --workspace` has built.
    let output = cmd!(shell, "cargo test --quiet --workspace --test end_to_end")
        .args(["--", "--exact", "snapshots::outputs_match_their_snapshots"])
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
