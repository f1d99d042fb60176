//! `judge`: run a program, or a whole class's, on the test set under the judge's limits.

mod bottleneck;
mod class;
mod growth;
mod report;
mod slow;
mod sources;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grid_core::SearchOptions;
use indicatif::ProgressBar;

use crate::any_problem::AnyProblem;
use crate::failure::{Failure, INTERRUPTED};
use crate::package::Limits;
use crate::program::{
    Allowance, Diagnosis, Fault, Given, Judged, NoProgram, Program, Run, allow_stack,
};
use crate::search::seconds;
use crate::signals::Signals;
use crate::streams::{print, progress_bar};
use crate::test_set::{Selection, TestCase};
use report::Report;

/// The lines at each end of standard error that are shown for a crash.
const ERROR_LINES: usize = 4;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(
    after_help = "Give a SOURCE file, or `--` and then a COMMAND. Several files or a folder give \
                  one table, with a row for each solution.\n\n\
                  Status: 0 all accepted, 1 not, 2 COMMAND can't be started, 3 no verdict."
)]
pub(crate) struct JudgeArgs {
    /// The time for one case [default: the judge's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The resident memory for one case [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..))]
    memory: Option<u64>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each solution as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    selection: Selection,
    /// Source files in C, C++, Rust, Java or Python, which are built first, or folders of them
    #[arg(group = "program")]
    source: Vec<PathBuf>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, group = "program")]
    command: Vec<OsString>,
}

/// How a program did on one case.
struct Row<'a> {
    case: &'a TestCase,
    judged: Judged,
    time: Duration,
    peak_bytes: Option<u64>,
    /// Both ends of standard error, after a crash.
    error_lines: Vec<String>,
    diagnosis: Option<Diagnosis>,
}

impl Row<'_> {
    fn fault(&self) -> Option<Fault> {
        match self.judged {
            Judged::Failed(fault, _) => Some(fault),
            _ => None,
        }
    }
}

/// All that is the same for each solution. One case runs at a time, so that no run slows another.
struct Contest<'a> {
    problem: &'a dyn AnyProblem,
    cases: Vec<TestCase>,
    limits: Limits,
    search: SearchOptions,
    interrupted: &'a AtomicBool,
}

pub(crate) fn run(
    problem: &dyn AnyProblem,
    args: &JudgeArgs,
    search: SearchOptions,
) -> Result<u8, Failure> {
    let is_class = args.source.len() > 1 || args.source.iter().any(|path| path.is_dir());
    let files = if is_class { sources::find(&args.source)? } else { args.source.clone() };
    let mut solutions: Vec<_> = files.iter().map(|path| Given::Source(path)).collect();
    if solutions.is_empty() {
        solutions.push(Given::Command(&args.command));
    }

    let cases = args.selection.cases(problem)?;
    let mut limits = problem.limits();
    limits.time = args.timeout.unwrap_or(limits.time);
    limits.megabytes = args.memory.unwrap_or(limits.megabytes);
    allow_stack(limits.megabytes);
    let signals = Signals::around_a_program();
    let search = search.cancel_on(signals.flag());
    let contest = Contest { problem, cases, limits, search, interrupted: &signals.flag() };
    if is_class || args.csv {
        class::judge(&contest, &solutions, args)
    } else {
        judge_one(&contest, solutions[0], args.json)
    }
}

impl Contest<'_> {
    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Builds a program. If it does not compile, `report` gets the messages.
    fn build(&self, given: Given, report: &mut Report) -> Result<Option<Program>, Failure> {
        let allowance =
            Allowance { time: self.limits.time, megabytes: Some(self.limits.megabytes) };
        match Program::new(given, allowance, self.interrupted) {
            Ok(program) => return Ok(Some(program)),
            Err(_) if self.is_interrupted() => {}
            Err(NoProgram::Failure(failure)) => return Err(failure),
            Err(NoProgram::CompileError(messages)) => report.compile_error = Some(messages),
        }
        Ok(None)
    }

    fn try_case<'a>(
        &self,
        program: &Program,
        case: &'a TestCase,
    ) -> Result<(Row<'a>, Run), Failure> {
        let run = program.run(&case.input, self.interrupted)?;
        let judged =
            program.judge(&run, |output| self.problem.check(&case.puzzle, output, &self.search));
        let has_crashed = matches!(judged, Judged::Failed(Fault::Crash, _));
        let error_lines = if has_crashed { run.error_lines(ERROR_LINES) } else { Vec::new() };
        let Run { time, peak_bytes, .. } = run;
        Ok((Row { case, judged, time, peak_bytes, error_lines, diagnosis: None }, run))
    }
}

/// Judges one program on every case, and looks for the cause of each kind of failure.
fn judge_one(contest: &Contest, given: Given, is_json: bool) -> Result<u8, Failure> {
    let mut report = Report::new(contest.limits, &contest.cases);
    let program = contest.build(given, &mut report)?;
    if contest.is_interrupted() {
        return Ok(INTERRUPTED);
    }
    let mut has_shown_a_row = false;
    if let Some(program) = program {
        // A pipe gets every row. A terminal gets a bar, and the rows of the failures.
        let shows_every_row = !is_json && !io::stdout().is_terminal();
        let len = contest.cases.len() as u64;
        let bar = if shows_every_row { ProgressBar::hidden() } else { progress_bar(len) };
        for case in &contest.cases {
            bar.set_message(case.name.clone());
            let (mut row, run) = contest.try_case(&program, case)?;
            if contest.is_interrupted() {
                return Ok(INTERRUPTED);
            }
            if shows_every_row || (!is_json && row.reason().is_some()) {
                bar.suspend(|| print(|out| report.write_row(&row, out)))?;
                has_shown_a_row = true;
            }
            // The cases go from small to large, so the first to fail in some way is the one to study.
            if let Some(fault) = row.fault()
                && report.rows.iter().all(|earlier| earlier.fault() != Some(fault))
            {
                row.diagnosis = program.diagnose(fault, &case.input, &run, contest.interrupted);
            }
            report.rows.push(row);
            bar.inc(1);
        }
        if report.rows.iter().any(|row| row.fault() == Some(Fault::TimeOut)) {
            bar.set_message("timing it on other inputs");
            (report.bottleneck, report.growth) = slow::study(contest, &program, &report.rows);
        }
        bar.finish_and_clear();
    }
    if has_shown_a_row {
        print(|out| writeln!(out))?;
    }
    print(|out| if is_json { report.write_json(out) } else { report.write_summary(out) })?;
    Ok(report.status())
}
