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
    command.about(P::ABOUT).long_about(None).after_help(P::HELP).version(env!("CARGO_PKG_VERSION"))
}

fn run<P: Problem>(matches: &ArgMatches) -> Result<u8, Failure> {
    let search = if P::SEARCHES { parsed(matches) } else { SearchArgs::default() };
    solve::run(&parsed::<P>(matches), &parsed(matches), &search)
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was built from these arguments")
}
