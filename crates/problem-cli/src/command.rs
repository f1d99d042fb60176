//! Parsing the command line, and handing it to a verb.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};

use crate::check::CheckArgs;
use crate::explain::ExplainArgs;
use crate::failure::{BAD_INPUT, DONE, Failure, NO_VERDICT, tell};
use crate::generate::GenArgs;
use crate::search::SearchArgs;
use crate::solve::SolveArgs;
use crate::streams::print;
use crate::stress::StressArgs;
use crate::trace::Explain;
use crate::{Judge, check, explain, generate, manual, solve, stress, validate};

#[derive(Subcommand, Debug)]
enum Verb {
    /// Show why the answer is right
    Explain(ExplainArgs),
    /// Judge an output, and say what is wrong with it
    Check(CheckArgs),
    /// Hold an input to the judge's exact format and limits; status 1 rejects it
    Validate {
        /// The input; standard input if absent or `-`
        file: Option<PathBuf>,
    },
    /// Write an input
    Gen(GenArgs),
    /// Find a small input that a program gets wrong
    Stress(StressArgs),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man {
        /// A folder that exists
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

/// Runs the binary of problem `P` on this process's arguments.
pub fn main<P: Judge + Explain>() -> ExitCode {
    let (result, is_check) = match command::<P>().try_get_matches() {
        Ok(matches) => (run::<P>(&matches), matches.subcommand_name() == Some("check")),
        Err(error) => (
            usage(&error),
            std::env::args_os().take_while(|word| word != "--").any(|word| word == "check"),
        ),
    };
    ExitCode::from(result.unwrap_or_else(|failure| {
        tell(failure.report.trim_end());
        // To whoever runs a checker, the other statuses are verdicts on the output.
        if is_check { NO_VERDICT } else { failure.status }
    }))
}

/// Prints the help or the version, or fails with a usage error.
fn usage(error: &clap::Error) -> Result<u8, Failure> {
    let text = error.render().ansi().to_string();
    if error.use_stderr() {
        return Err(Failure { status: BAD_INPUT, report: text });
    }
    crate::streams::print_styled(&text).map(|()| DONE)
}

fn command<P: Judge>() -> Command {
    let command = P::augment_args(SolveArgs::augment_args(Command::new(P::NAME)));
    let command = if P::SEARCHES { SearchArgs::augment_args(command) } else { command };
    Verb::augment_subcommands(command.next_help_heading(None))
        .subcommands(P::own_verb())
        .about(P::ABOUT)
        .long_about(None)
        .after_help(P::HELP)
        .version(env!("CARGO_PKG_VERSION"))
}

fn run<P: Judge + Explain>(matches: &ArgMatches) -> Result<u8, Failure> {
    let search = if P::SEARCHES { parsed(matches) } else { SearchArgs::default() };
    let (mut problem, solve): (P, SolveArgs) = (parsed(matches), parsed(matches));
    problem.prepare(solve.json)?;
    let Some((name, own)) = matches.subcommand() else {
        return solve::run(&problem, &solve, &search);
    };
    if solve != SolveArgs::default() {
        return Err(Failure::new(
            BAD_INPUT,
            format_args!("a file, --json and --method can't stand before `{name}`"),
        ));
    }
    if !Verb::has_subcommand(name) {
        let line = problem.run_own_verb(own)?;
        return print(|out| writeln!(out, "{line}")).map(|()| DONE);
    }
    match parsed(matches) {
        Verb::Explain(args) => explain::run(&problem, &args, &search),
        Verb::Check(args) => check::run(&problem, &args, &search.options()),
        Verb::Validate { file } => validate::run(&problem, file.as_deref()),
        Verb::Gen(args) => generate::run(&problem, &args),
        Verb::Stress(args) => stress::run(&problem, &args, &search),
        Verb::Completions { shell } => manual::completions(command::<P>(), shell),
        Verb::Man { folder } => manual::pages(command::<P>(), &folder),
    }
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was built from these arguments")
}
