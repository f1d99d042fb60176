//! `stress`: find a small input that someone's program gets wrong.
//!
//! Each case depends only on the seed and its number, and the failing case with the lowest number is
//! reported. So the result does not depend on the number of threads.

mod report;
mod save;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use grid_core::Error;
use grid_core::random::Random;
use grid_core::text::{escaped, plural};
use grid_core::workers::Workers;
use problem_kit::{Size, Sizes};

use crate::any_problem::{AnyProblem, Puzzle};
use crate::failure::{BAD_INPUT, DONE, Failure, INTERRUPTED, REJECTED, UNPROVEN, tell};
use crate::program::{Allowance, Fault, Given, NoProgram, Program, STRAY_WORDS, allow_stack};
use crate::search::{SearchArgs, seconds};
use crate::signals::Signals;
use crate::streams::{print, progress_bar};
use crate::test_set;
use trial::{Halt, Outcome, Tester};

/// The first half of the cases uses only this many of the smallest sides: most bugs show there.
const SMALL_SIDES: u64 = 8;
/// This many rounds at the end have the judge's largest size, to find time-outs and overflows.
const LARGEST_ROUNDS: u64 = 2;
/// The time for our own output after a signal has stopped the shrinking. A small case is proven in
/// less, and a person hardly notices it.
const TIME_AFTER_A_SIGNAL: Duration = Duration::from_millis(200);

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(after_help = "Give a SOURCE file, or `--` and then a COMMAND.\n\n\
                  Status: 0 if every case passed, 1 if one failed, 2 if COMMAND can't be started.")]
pub(crate) struct StressArgs {
    /// The same seed reports the same case
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// The time that one run may take
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// The resident memory that one run may take [default: no limit]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..))]
    memory: Option<u64>,
    /// Try only this case of the test set, as `judge` names it
    #[arg(long, value_name = "NAME", conflicts_with = "cases")]
    case: Option<String>,
    /// Keep the failing case in this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A source file in C, C++, Rust, Java or Python, which is built first
    #[arg(group = "program")]
    source: Option<PathBuf>,
    /// The rest of a command that was typed without `--`.
    #[arg(hide = true)]
    stray_words: Vec<OsString>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, group = "program")]
    command: Vec<OsString>,
}

/// The cases that did not fail.
#[derive(Default)]
struct Tally {
    passed: u64,
    undecided: u64,
    /// The longest time of one that passed, and which case that was.
    slowest: (Duration, String),
}

/// `options` are the words that gave the options of the problem and of the search.
pub(crate) fn run(
    problem: &dyn AnyProblem,
    args: &StressArgs,
    search: &SearchArgs,
    options: &[OsString],
) -> Result<u8, Failure> {
    if problem.stress_kinds().is_empty() {
        return Err(Failure::usage("this problem has no generator for `stress`"));
    }
    if !args.stray_words.is_empty() {
        return Err(Failure::usage(STRAY_WORDS));
    }
    let given = args.source.as_deref().map_or(Given::Command(&args.command), Given::Source);
    let allowance = Allowance { time: args.timeout, megabytes: args.memory };
    allow_stack(problem.limits().megabytes);
    let signals = Signals::around_a_program();
    let interrupted = signals.flag();
    let program = match Program::new(given, allowance, &interrupted) {
        _ if signals.is_interrupted() => return Ok(INTERRUPTED),
        Ok(program) => program,
        Err(NoProgram::Failure(failure)) => return Err(failure),
        Err(NoProgram::CompileError(messages)) => {
            tell(format_args!("Compile error.\n\n{messages}"));
            return Ok(BAD_INPUT);
        }
    };
    let tester = Tester {
        problem,
        program,
        search: search.options().cancel_on(interrupted.clone()),
        workers: Workers::new(search.threads),
        interrupted: &interrupted,
        bar: progress_bar(args.cases.into()).with_message("trying inputs"),
    };
    let tally = Mutex::new(Tally::default());
    let mut result = match &args.case {
        Some(name) => try_named_case(&tester, name, &tally),
        None => try_cases(&tester, args, &tally),
    };
    let Tally { passed, undecided, slowest } =
        tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut is_fully_shrunk = false;
    if let Err(Halt::Found(case)) = &mut result {
        is_fully_shrunk = shrink::shrink(&tester, args.seed, case).is_ok();
    }
    tester.bar.finish_and_clear();

    match result {
        Ok(()) if undecided == 0 => {
            print(|out| writeln!(out, "Passed {}.", plural(passed, "case")))?;
            tell(format_args!("The slowest took {:.3} s: {}.", slowest.0.as_secs_f64(), slowest.1));
            Ok(DONE)
        }
        Ok(()) => {
            tell(format_args!(
                "No case failed, but for {} the minimum was not proven in time.",
                plural(undecided, "case")
            ));
            Ok(UNPROVEN)
        }
        Err(Halt::Interrupted) => Ok(INTERRUPTED),
        Err(Halt::Error(failure)) => Err(failure),
        Err(Halt::Found(case)) => {
            print(|out| report::write_case(out, &case, is_fully_shrunk))?;
            let limits = if signals.is_interrupted() {
                search.options().time_limit(search.time_limit.min(TIME_AFTER_A_SIGNAL))
            } else {
                tester.search
            };
            let answer = match problem.answer(&case.puzzle, &limits) {
                Ok(answer) => Some(answer),
                Err(Error::Cancelled) => None,
                Err(error) => return Err(error.into()),
            };
            print(|out| report::write_answer(out, &case, answer.as_ref()))?;
            let diagnosis =
                tester.program.diagnose(case.fault, &case.input, &case.run, &interrupted);
            if let Some(diagnosis) = diagnosis {
                print(|out| writeln!(out, "\n{diagnosis}"))?;
            }
            let is_wrong = case.fault == Fault::WrongAnswer;
            if is_wrong && args.save.is_none() {
                print(|out| report::write_explain_unsaved(out, &case, options))?;
            }
            print(report::write_repeat)?;
            if let Some(folder) = &args.save {
                let saved = save::save(folder, &case, answer.as_ref())?;
                print(|out| report::write_saved(out, &saved, options))?;
            }
            Ok(REJECTED)
        }
    }
}

/// Tries the cases in rounds, with one case of each kind in a round.
fn try_cases(tester: &Tester, args: &StressArgs, tally: &Mutex<Tally>) -> Result<(), Halt> {
    let problem = tester.problem;
    let sizes = problem.sizes();
    let kinds = problem.stress_kinds();
    let round_len = kinds.len() as u64;
    let rounds = u64::from(args.cases).div_ceil(round_len);
    let first_seed = Random::new(args.seed).word();
    tester.workers.run(args.cases.into(), |index| {
        let mut random = Random::new(first_seed ^ index);
        let size = size_in_round(&sizes, index / round_len, rounds, &mut random);
        let kind = kinds[(index % round_len) as usize];
        let puzzle =
            problem.make(kind, &mut random, size).map_err(|error| Halt::Error(error.into()))?;
        let name = format!("a `{}` input of size {size}", problem.kinds()[kind].name);
        try_one(tester, puzzle, name, tally)
    })
}

fn try_named_case(tester: &Tester, name: &str, tally: &Mutex<Tally>) -> Result<(), Halt> {
    let Some(case) = test_set::cases(tester.problem).into_iter().find(|case| case.name == name)
    else {
        let message = format!("the test set has no case `{}`; `judge` lists them", escaped(name));
        return Err(Halt::Error(Failure::usage(message)));
    };
    try_one(tester, case.puzzle, case.name, tally)
}

fn try_one(
    tester: &Tester,
    puzzle: Puzzle,
    name: String,
    tally: &Mutex<Tally>,
) -> Result<(), Halt> {
    let input = tester.problem.input(&puzzle).expect("a generator keeps to the judge's limits");
    let outcome = tester.try_puzzle(puzzle, input)?;
    let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
    match outcome {
        Outcome::Passed(time) => {
            tally.passed += 1;
            if time >= tally.slowest.0 {
                tally.slowest = (time, name);
            }
        }
        Outcome::Undecided => tally.undecided += 1,
        Outcome::Failed(case) => return Err(Halt::Found(case)),
    }
    tester.bar.inc(1);
    Ok(())
}

/// A size for a case in `round`. Its sides are drawn from the smallest that the judge allows, and
/// the number of choices grows from round to round.
fn size_in_round(sizes: &Sizes, round: u64, rounds: u64, random: &mut Random) -> Size {
    let all = sizes.side_count();
    if round > 0 && round + LARGEST_ROUNDS >= rounds {
        return sizes.nth(all - 1, all - 1);
    }
    let half = rounds.div_ceil(2);
    let choices = if round < half {
        // From 1 up to `SMALL_SIDES`, within the first quarter of the rounds.
        SMALL_SIDES.min(1 + (2 * SMALL_SIDES * round).div_ceil(half))
    } else {
        // The number of doublings grows with the square of the progress, since large cases are
        // slow.
        let late = u128::from(round - half);
        let doublings = u128::from((all as u64 / SMALL_SIDES).max(1).ilog2());
        (2 * SMALL_SIDES) << (doublings * late.pow(2) / u128::from(half).pow(2))
    };
    let choices = choices.min(all as u64) as usize;
    sizes.nth(random.below(choices), random.below(choices))
}
