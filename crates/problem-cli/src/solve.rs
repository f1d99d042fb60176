//! The default verb: solve.

use std::path::PathBuf;

use grid_core::Stop;

use crate::failure::{DONE, Failure, UNPROVEN, tell};
use crate::search::SearchArgs;
use crate::streams::{Source, print};
use crate::{Problem, Unproven};

#[derive(clap::Args, Debug, Default, PartialEq)]
pub(crate) struct SolveArgs {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Print the answer with its evidence, as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// How to solve; the answer is the same
    #[arg(long, value_enum, default_value_t)]
    method: Method,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq)]
enum Method {
    #[default]
    Fast,
    Textbook,
}

pub(crate) fn run<P: Problem>(
    problem: &P,
    args: &SolveArgs,
    search: &SearchArgs,
) -> Result<u8, Failure> {
    let source = Source::new(args.file.as_deref());
    let may_stream = args.method == Method::Fast && !args.json;
    let read = source.read(|scanner| {
        if may_stream && let Some(answer) = problem.answer_while_reading(scanner)? {
            return Ok(Err(answer));
        }
        problem.read(scanner).map(Ok)
    })?;
    let puzzle = match read {
        Ok(puzzle) => puzzle,
        Err(answer) => return print(|out| writeln!(out, "{answer}")).map(|()| DONE),
    };

    let solution = match args.method {
        Method::Fast => search.attended(|options| problem.solve(&puzzle, options)),
        Method::Textbook => problem.solve_textbook(&puzzle),
    };
    let solution = solution.map_err(|error| source.blame(&error))?;
    print(|out| {
        if args.json { problem.write_json(&solution, out) } else { problem.write(&solution, out) }
    })?;

    Ok(status(problem.unproven(&solution)))
}

/// The status after an answer has been given. It tells of a proof that was wanted and not finished.
pub(crate) fn status(unproven: Option<Unproven>) -> u8 {
    match unproven.filter(|unproven| unproven.stop != Stop::NotSought) {
        None => DONE,
        Some(unproven) => {
            tell(format_args!("The plan is valid, but not proven the fewest: {unproven}."));
            UNPROVEN
        }
    }
}
