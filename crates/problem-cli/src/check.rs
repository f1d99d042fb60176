//! `check`: judge someone's output. Statuses follow testlib, or Kattis's output validators.

use std::path::{Path, PathBuf};

use grid_core::SearchOptions;
use problem_kit::{Output, Verdict};

use crate::failure::{Failure, NO_VERDICT, tell};
use crate::files::write_failure;
use crate::input::Input;
use crate::judge::Check;
use crate::streams::Source;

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

/// The role of each path. Kattis gives them in another order than testlib does.
struct Paths<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    /// The folder for the message to Kattis.
    feedback: Option<&'a Path>,
}

impl CheckArgs {
    fn paths(&self) -> Result<Paths<'_>, Failure> {
        let stdin = Path::new("-");
        let input = self.input.as_path();
        let second = self.output.as_path();
        let third = self.answer.as_deref();
        let paths = if self.kattis {
            Paths { input, output: stdin, answer: Some(second), feedback: third }
        } else {
            Paths { input, output: second, answer: third, feedback: None }
        };
        let files = [paths.input, paths.output].into_iter().chain(paths.answer);
        if files.filter(|path| *path == stdin).count() > 1 {
            return Err(Failure::new(NO_VERDICT, "only one of the files can be standard input"));
        }
        Ok(paths)
    }
}

pub(crate) fn run<P: Check>(
    problem: &P,
    args: &CheckArgs,
    search: &SearchOptions,
) -> Result<u8, Failure> {
    let paths = args.paths()?;
    // A checker is always given an input, so it is no mistake here if the options give the puzzle.
    let input = match Input::given(problem, None)? {
        Some(input) => input,
        None => Input::read(problem, Source::new(Some(paths.input)))?,
    };
    judge(&paths, &|output| problem.check(&input.puzzle, output, search))
}

/// Judges the reference answer and then the output, and reports the verdict.
fn judge(paths: &Paths, check: &dyn Fn(&mut Output) -> Result<(), Verdict>) -> Result<u8, Failure> {
    let judge_file = |source: Source| source.read(|scanner| Ok(check(&mut Output::new(scanner))));

    if let Some(path) = paths.answer {
        let answer = Source::new(Some(path));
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

    let output = Source::new(Some(paths.output));
    let (status, message) = match judge_file(output)? {
        Ok(()) => (ACCEPTED, "accepted".into()),
        Err(verdict @ Verdict::Wrong(_)) => (WRONG_ANSWER, verdict.to_string()),
        // A person sees the line with the fault marked. Kattis gets one line of plain text.
        Err(Verdict::Unreadable(error)) if paths.feedback.is_none() => {
            (UNREADABLE, output.failure(&error).report)
        }
        Err(verdict @ Verdict::Unreadable(_)) => (UNREADABLE, verdict.to_string()),
        Err(undecided) => return Err(Failure::new(NO_VERDICT, undecided)),
    };
    let Some(feedback) = paths.feedback else {
        tell(message);
        return Ok(status);
    };
    let path = feedback.join("judgemessage.txt");
    std::fs::write(&path, message + "\n").map_err(|error| write_failure(&path, &error))?;
    Ok(if status == ACCEPTED { KATTIS_ACCEPTED } else { KATTIS_REJECTED })
}
