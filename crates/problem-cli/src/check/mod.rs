//! `check`: judge someone's output. Statuses follow testlib, or Kattis's output validators.

mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grid_core::SearchOptions;
use problem_kit::{Output, Verdict};

use crate::failure::{Failure, NO_VERDICT, tell};
use crate::files::refuse_to_replace;
use crate::input::Input;
use crate::judge::Check;
use crate::streams::Source;
use report::ReportFile;

const ACCEPTED: u8 = 0;
const WRONG_ANSWER: u8 = 1;
const UNREADABLE: u8 = 2;
pub(crate) const KATTIS_ACCEPTED: u8 = 42;
pub(crate) const KATTIS_REJECTED: u8 = 43;

#[derive(clap::Args, Debug)]
#[command(after_help = "Status: 0 accepted, 1 wrong answer, 2 unreadable output, 3 no verdict.")]
pub(crate) struct CheckArgs {
    /// The input
    input: PathBuf,
    /// The output to judge
    output: PathBuf,
    /// A reference answer, which is judged too
    answer: Option<PathBuf>,
    /// A file to write the message into; what it held is replaced
    report: Option<PathBuf>,
    #[arg(hide = true, value_name = "WORD")]
    words: Vec<OsString>,
    /// Write REPORT as XML; testlib's spelling -appes works too
    #[arg(long, requires = "report", conflicts_with = "kattis")]
    appes: bool,
    /// Take INPUT ANSWER FEEDBACK_DIR [WORD]..., judge standard input, and exit 42 or 43
    #[arg(long, requires = "answer")]
    kattis: bool,
    #[command(flatten)]
    _labels: Labels,
}

// What testlib's callers may say of a test. All tests have the same rules here.
#[derive(clap::Args, Debug)]
pub(crate) struct Labels {
    /// Accepted as in testlib, with no effect
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Accepted as in testlib, with no effect
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
}

/// The role of each path. Kattis gives them in another order than testlib does.
struct Paths<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<ReportFile>,
}

impl CheckArgs {
    fn paths(&self) -> Result<Paths<'_>, Failure> {
        let stdin = Path::new("-");
        let input = self.input.as_path();
        let second = self.output.as_path();
        let third = self.answer.as_deref();
        let paths = if self.kattis {
            // A package whose validator needs no answers may have empty ones.
            let is_blank = second.is_file()
                && std::fs::read(second).is_ok_and(|text| text.trim_ascii().is_empty());
            let report = third
                .map(|folder| ReportFile { path: folder.join("judgemessage.txt"), is_xml: false });
            Paths {
                input,
                output: stdin,
                answer: if is_blank { None } else { Some(second) },
                report,
            }
        } else {
            if !self.words.is_empty() {
                return Err(Failure::new(NO_VERDICT, "only -appes may follow REPORT; see --help"));
            }
            let report = self.report.clone().map(|path| ReportFile { path, is_xml: self.appes });
            Paths { input, output: second, answer: third, report }
        };
        let files = [paths.input, paths.output].into_iter().chain(paths.answer);
        if let Some(report) = &paths.report {
            let sources: Vec<_> = files.clone().map(|path| Source::new(Some(path))).collect();
            refuse_to_replace(&report.path, &sources)?;
        }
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
    let judged = read_input(problem, paths.input)
        .and_then(|input| judge(&paths, &|output| problem.check(&input.puzzle, output, search)));
    announce(args, &paths, judged)
}

fn read_input<'a, P: Check>(problem: &P, path: &'a Path) -> Result<Input<'a, P>, Failure> {
    // A checker is always given an input, so it is no mistake here if the options give the puzzle.
    match Input::given(problem, None)? {
        Some(input) => Ok(input),
        None => Input::read(problem, Source::new(Some(path))),
    }
}

/// Gives the status and the message in the form that the caller wants.
fn announce(
    args: &CheckArgs,
    paths: &Paths,
    judged: Result<(u8, String), Failure>,
) -> Result<u8, Failure> {
    if let Some(report) = &paths.report {
        match &judged {
            Ok((status, message)) => report.write(*status, message)?,
            Err(failure) => report
                .write(NO_VERDICT, &anstream::adapter::strip_str(&failure.report).to_string())?,
        }
    }
    let (status, message) = judged?;
    if args.kattis {
        return Ok(if status == ACCEPTED { KATTIS_ACCEPTED } else { KATTIS_REJECTED });
    }
    tell(message);
    Ok(status)
}

/// Judges the reference answer and then the output. Returns testlib's status, and the message.
fn judge(
    paths: &Paths,
    check: &dyn Fn(&mut Output) -> Result<(), Verdict>,
) -> Result<(u8, String), Failure> {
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
    Ok(match judge_file(output)? {
        Ok(()) => (ACCEPTED, "accepted".into()),
        Err(verdict @ Verdict::Wrong(_)) => (WRONG_ANSWER, verdict.to_string()),
        // A person sees the line with the fault marked. A report gets one line of plain text.
        Err(Verdict::Unreadable(error)) if paths.report.is_none() => {
            (UNREADABLE, output.failure(&error).report)
        }
        Err(verdict @ Verdict::Unreadable(_)) => (UNREADABLE, verdict.to_string()),
        Err(undecided) => return Err(Failure::new(NO_VERDICT, undecided)),
    })
}
