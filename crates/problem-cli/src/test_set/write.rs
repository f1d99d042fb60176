//! `tests`: write the test set with its answers.

use std::path::PathBuf;

use grid_core::text::plural;
use grid_core::{SearchOptions, Stop};

use super::folder::{NewFile, create_all};
use super::{Selection, TestCase, kattis};
use crate::any_problem::AnyProblem;
use crate::failure::{DONE, Failure, UNPROVEN};
use crate::streams::{escaped_path, print};

#[derive(clap::Args, Debug)]
pub(crate) struct TestsArgs {
    /// The folder to write into; no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write a whole problem package, in Kattis's legacy format
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(
    problem: &dyn AnyProblem,
    args: &TestsArgs,
    search: &SearchOptions,
) -> Result<u8, Failure> {
    let cases = args.selection.cases(problem)?;
    let count = plural(cases.len(), "case");
    let mut answered = Vec::new();
    for case in cases {
        let answer = proven_answer(problem, &case, search)?;
        answered.push((case, answer));
    }
    let mut files = Vec::new();
    if args.kattis {
        files = kattis::package(problem, answered, &args.folder)?;
    } else {
        for (TestCase { name, input, .. }, answer) in answered {
            files.push(NewFile::new(format!("{name}.in"), input));
            files.push(NewFile::new(format!("{name}.out"), answer));
        }
    }
    create_all(&args.folder, &files)?;
    let what = if args.kattis { format!("a problem package with {count}") } else { count };
    print(|out| writeln!(out, "Wrote {what} into {}.", escaped_path(&args.folder)))?;
    Ok(DONE)
}

fn proven_answer(
    problem: &dyn AnyProblem,
    case: &TestCase,
    search: &SearchOptions,
) -> Result<Vec<u8>, Failure> {
    let answer = problem.answer(&case.puzzle, search)?;
    match answer.unproven {
        // With `--any`, every valid plan is a right answer.
        Some(unproven) if unproven.stop != Stop::NotSought => Err(Failure::new(
            UNPROVEN,
            format_args!(
                "nothing is written, because the answer to {} is not proven: {unproven}",
                case.name
            ),
        )),
        _ => Ok(answer.text),
    }
}
