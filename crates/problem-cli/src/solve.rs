//! The default verb: solve.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use grid_core::text::plural;
use grid_core::{Error, Stop};
use problem_kit::Unproven;

use crate::context::Context;
use crate::failure::{DONE, Failure, UNPROVEN, tell};
use crate::input::Input;
use crate::problem::Problem;
use crate::streams::{Source, escaped_path, print};

#[derive(clap::Args, Debug, Default, PartialEq)]
pub(crate) struct SolveArgs {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Words after the file. They are taken only so that the error can say what is wrong.
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,
    /// Print the answer with its evidence, as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// How to solve; the answer is the same
    #[arg(long, value_enum, default_value_t)]
    method: Algorithm,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq)]
enum Algorithm {
    #[default]
    Fast,
    Textbook,
}

/// What reading an input gives.
enum Reading<Puzzle> {
    Puzzle(Puzzle),
    /// The problem was solved while it was read, and this is the output.
    Answer(String),
}

pub(crate) fn run<P: Problem>(
    problem: &P,
    args: &SolveArgs,
    context: &Context,
) -> Result<u8, Failure> {
    if let (Some(first), Some(second)) = (&args.file, args.surplus.first()) {
        return Err(Failure::usage(format_args!(
            "found `{}` and then `{}`: give one input file, or start with a verb; see --help",
            escaped_path(first),
            escaped_path(second)
        )));
    }
    if let Some(input) = Input::given(problem, args.file.as_deref())? {
        return solve(problem, &input, args, context);
    }
    let source = Source::new(args.file.as_deref());
    let may_stream = args.method == Algorithm::Fast && !args.json;
    let threads =
        if P::READS_ON_THREADS { context.search_args.threads } else { Some(NonZeroUsize::MIN) };
    let reading = source.read_on_threads(threads, |scanner| {
        if may_stream && let Some(answer) = problem.answer_while_reading(scanner)? {
            return Ok(Reading::Answer(answer));
        }
        problem.read(scanner).map(Reading::Puzzle)
    })?;
    match reading {
        Reading::Puzzle(puzzle) => {
            solve(problem, &Input::with_warnings_printed(problem, puzzle, source), args, context)
        }
        Reading::Answer(answer) => {
            print(|out| writeln!(out, "{answer}"))?;
            Ok(DONE)
        }
    }
}

fn solve<P: Problem>(
    problem: &P,
    input: &Input<P>,
    args: &SolveArgs,
    context: &Context,
) -> Result<u8, Failure> {
    input.say_what_was_read(problem);
    let solution = match args.method {
        Algorithm::Fast => context.search(|options| {
            if problem.is_batch() {
                context.signals.catch();
            }
            problem.solve(&input.puzzle, options)
        }),
        Algorithm::Textbook => problem.solve_textbook(&input.puzzle),
    };
    let solution = solution.map_err(|error| match error {
        Error::Cancelled => Failure::new(context.signals.exit_status(), error),
        _ => input.failure(error),
    })?;
    print(|out| {
        if args.json { problem.write_json(&solution, out) } else { problem.write(&solution, out) }
    })?;
    if let Some(remark) = problem.remark(&solution).filter(|_| std::io::stderr().is_terminal()) {
        tell(remark);
    }
    let status = report_proof(problem.unproven(&solution));
    let unanswered = problem.unanswered(&solution);
    if unanswered > 0 {
        let puzzles = plural(unanswered, "puzzle");
        tell(format_args!(
            "The batch was interrupted. Left without an answer: the last {puzzles}."
        ));
        return Ok(UNPROVEN);
    }
    Ok(status)
}

/// The exit status after an answer. If a proof was wanted and not finished, this tells the user.
pub(crate) fn report_proof(unproven: Option<Unproven>) -> u8 {
    match unproven {
        Some(unproven) if unproven.stop != Stop::NotSought => {
            tell(unproven.sentence());
            UNPROVEN
        }
        _ => DONE,
    }
}
