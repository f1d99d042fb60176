//! `judge`: run a program on the test set, under the judge's limits.

mod growth;
mod report;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grid_core::SearchOptions;
use grid_core::random::Random;
use itertools::Itertools;

use crate::any_problem::AnyProblem;
use crate::failure::{DONE, Failure, INTERRUPTED, REJECTED, UNPROVEN};
use crate::program::{Ending, Fault, Judged, NoProgram, Program, ProgramArgs, Run, allow_stack};
use crate::search::seconds;
use crate::signals::Signals;
use crate::streams::print;
use crate::test_set::{Selection, TestCase};
use growth::Growth;
use report::Report;

/// A slow program is timed on at most this many kinds of input, until one shows a clear growth.
const TIMED_KINDS: usize = 3;

#[derive(clap::Args, Debug)]
#[command(after_help = "Give a SOURCE file, or `--` and then a COMMAND.\n\n\
                  Status: 0 all accepted, 1 not, 2 COMMAND can't be started, 3 no verdict.")]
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
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    program: ProgramArgs,
}

/// How the program did on one case.
struct Row<'a> {
    case: &'a TestCase,
    judged: Judged,
    /// Without its output, which may be long.
    run: Run,
}

impl Row<'_> {
    fn fault(&self) -> Option<Fault> {
        match self.judged {
            Judged::Failed(fault, _) => Some(fault),
            _ => None,
        }
    }
}

pub(crate) fn run(
    problem: &dyn AnyProblem,
    args: &JudgeArgs,
    search: SearchOptions,
) -> Result<u8, Failure> {
    let cases = args.selection.cases(problem)?;
    let mut limits = problem.limits();
    limits.time = args.timeout.unwrap_or(limits.time);
    limits.megabytes = args.memory.unwrap_or(limits.megabytes);
    allow_stack(limits.megabytes);
    let signals = Signals::around_a_program();
    let interrupted = signals.flag();
    let search = search.cancel_on(signals.flag());

    let mut report = Report::new(limits, &cases);
    match Program::new(&args.program, limits.time, Some(limits.megabytes)) {
        _ if signals.is_interrupted() => return Ok(INTERRUPTED),
        Err(NoProgram::Failure(failure)) => return Err(failure),
        Err(NoProgram::CompileError(messages)) => report.compile_error = Some(messages),
        // One case runs at a time, so that no run slows another.
        Ok(program) => {
            for case in &cases {
                let run = program.run(&case.input, &interrupted)?;
                let judged =
                    program.judge(&run, |output| problem.check(&case.puzzle, output, &search));
                if signals.is_interrupted() {
                    return Ok(INTERRUPTED);
                }
                report.rows.push(Row { case, judged, run: Run { stdout: Vec::new(), ..run } });
                if !args.json {
                    print(|out| report.write_last_row(out))?;
                }
            }
            report.growth = growth_of(problem, &program, &report.rows, &interrupted);
        }
    }
    print(|out| if args.json { report.write_json(out) } else { report.write_summary(out) })?;

    let has_failed =
        report.compile_error.is_some() || report.rows.iter().any(|row| row.fault().is_some());
    let is_decided = report.rows.iter().all(|row| !matches!(row.judged, Judged::Undecided(_)));
    Ok(match (has_failed, is_decided) {
        (true, _) => REJECTED,
        (false, true) => DONE,
        (false, false) => UNPROVEN,
    })
}

/// How the time grows on a kind of input on which the program timed out, if the timings show that.
fn growth_of(
    problem: &dyn AnyProblem,
    program: &Program,
    rows: &[Row],
    interrupted: &AtomicBool,
) -> Option<Growth> {
    let slow = rows.iter().filter(|row| row.fault() == Some(Fault::TimeOut)).map(|row| row.case);
    slow.unique_by(|case| case.kind).take(TIMED_KINDS).find_map(|case| {
        let kind = problem.kinds()[case.kind].name;
        growth::measure(kind, &problem.sizes(), program.timeout, &|size| {
            let puzzle = problem.make(case.kind, &mut Random::new(case.seed), size).ok()?;
            let run = program.run(&problem.input(&puzzle)?, interrupted).ok()?;
            (run.ending == Ending::Finished).then_some(run.time.as_secs_f64())
        })
    })
}
