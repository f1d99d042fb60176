//! `check`: judge someone's output. Statuses follow testlib, or Kattis's output validators.

use std::path::{Path, PathBuf};

use grid_core::SearchOptions;

use crate::failure::{Failure, NO_VERDICT, tell};
use crate::streams::{Source, shown};
use crate::{Check, Output, Verdict};

const ACCEPTED: u8 = 0;
const WRONG_ANSWER: u8 = 1;
const UNREADABLE: u8 = 2;
const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;

#[derive(clap::Args, Debug)]
#[command(after_help = "Status: 0 accepted, 1 wrong answer, 2 unreadable output, 3 no verdict.")]
pub(crate) struct CheckArgs {
    /// The input
    input: PathBuf,
    /// The output to judge
    output: PathBuf,
    /// A reference answer, which is judged too
    answer: Option<PathBuf>,
    /// Take INPUT ANSWER FEEDBACK_DIR, judge standard input, and exit 42 or 43
    #[arg(long, requires = "answer")]
    kattis: bool,
}

pub(crate) fn run<P: Check>(
    problem: &P,
    args: &CheckArgs,
    search: &SearchOptions,
) -> Result<u8, Failure> {
    let (output, answer, feedback) = match args.kattis {
        true => (Path::new("-"), Some(args.output.as_path()), args.answer.as_deref()),
        false => (args.output.as_path(), args.answer.as_deref(), None),
    };
    if [Some(args.input.as_path()), Some(output), answer]
        .iter()
        .filter(|path| **path == Some(Path::new("-")))
        .count()
        > 1
    {
        return Err(Failure::new(NO_VERDICT, "only one of the files can be standard input"));
    }
    let puzzle = Source::new(Some(&args.input)).read(|scanner| problem.read(scanner))?;
    let judge_file = |source: Source| {
        source.read(|scanner| Ok(problem.check(&puzzle, &mut Output::new(scanner), search)))
    };

    if let Some(answer) = answer.map(|path| Source::new(Some(path))) {
        let reason = match judge_file(answer)? {
            Err(Verdict::Wrong(reason)) => Some(reason),
            Err(Verdict::Unreadable(error)) => Some(error.to_string()),
            _ => None,
        };
        if let Some(reason) = reason {
            return Err(Failure::new(
                NO_VERDICT,
                format_args!("the answer in {} is itself wrong: {reason}", answer.name()),
            ));
        }
    }

    let output = Source::new(Some(output));
    let (status, message) = match judge_file(output)? {
        Ok(()) => (ACCEPTED, "accepted".into()),
        Err(Verdict::Wrong(reason)) => (WRONG_ANSWER, format!("wrong answer: {reason}")),
        Err(Verdict::Unreadable(error)) if feedback.is_some() => {
            (UNREADABLE, format!("unreadable output: {error}"))
        }
        Err(Verdict::Unreadable(error)) => (UNREADABLE, output.blame(&error).report),
        Err(undecided) => return Err(Failure::new(NO_VERDICT, undecided)),
    };
    let Some(feedback) = feedback else {
        tell(message);
        return Ok(status);
    };
    let path = feedback.join("judgemessage.txt");
    std::fs::write(&path, message + "\n").map_err(|error| {
        Failure::new(NO_VERDICT, format_args!("cannot write {}: {error}", shown(&path)))
    })?;
    Ok(if status == ACCEPTED { KATTIS_ACCEPTED } else { KATTIS_REJECTED })
}
