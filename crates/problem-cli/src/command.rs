//! Parsing the command line, and handing it to a verb.

use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::failure::{Failure, tell};
use crate::search::SearchArgs;
use crate::solve::SolveArgs;
use crate::{Problem, solve};

/// Runs the binary of problem `P` on this process's arguments.
pub fn main<P: Problem>() -> ExitCode {
    ExitCode::from(run::<P>(&command::<P>().get_matches()).unwrap_or_else(|failure| {
        tell(&failure.report);
        failure.status
    }))
}

fn command<P: Problem>() -> Command {
    let command = P::augment_args(SolveArgs::augment_args(Command::new(P::NAME)));
    let command = if P::SEARCHES { SearchArgs::augment_args(command) } else { command };
    command
        .subcommands(P::own_verb())
        .about(P::ABOUT)
        .long_about(None)
        .after_help(P::HELP)
        .version(env!("CARGO_PKG_VERSION"))
}

fn run<P: Problem>(matches: &ArgMatches) -> Result<u8, Failure> {
    let search = if P::SEARCHES { parsed(matches) } else { SearchArgs::default() };
    let (mut problem, solve): (P, SolveArgs) = (parsed(matches), parsed(matches));
    problem.prepare(solve.json)?;
    let Some((_, own)) = matches.subcommand() else { return solve::run(&problem, &solve, &search) };
    let line = problem.run_own_verb(own)?;
    crate::streams::print(|out| writeln!(out, "{line}")).map(|()| crate::failure::DONE)
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was built from these arguments")
}
