//! Parsing the command line, and handing it to a verb.
//!
//! Generic code is compiled again for each binary. So here and in each verb, a thin generic
//! function calls the problem, and plain functions do the rest.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::Styles;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use grid_core::text::escaped;
use itertools::Itertools;

use crate::any_problem::Adapter;
use crate::check::CheckArgs;
use crate::context::Context;
use crate::explain::ExplainArgs;
use crate::failure::{BAD_INPUT, DONE, Failure, NO_VERDICT, UNPROVEN, tell};
use crate::generate::GenArgs;
use crate::judge::Judge;
use crate::judging::JudgeArgs;
use crate::overview::overview;
use crate::program::meter;
use crate::search::{SearchArgs, ThreadArgs};
use crate::solve::SolveArgs;
use crate::streams::print_styled;
use crate::stress::StressArgs;
use crate::test_set::write::TestsArgs;
use crate::trace::Explain;
use crate::validate::ValidateArgs;
use crate::verb::Status;
use crate::{check, explain, generate, judging, manual, solve, stress, test_set, validate};

// With `defer`, clap builds a verb's options only when that verb is used, which shortens start-up.
// The argument types must then have no doc comment: it would replace the verb's line in the help.
#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum SharedVerb {
    /// Show why the answer is right
    Explain(ExplainArgs),
    /// Judge an output, and say what is wrong with it
    Check(CheckArgs),
    /// Check an input against the judge's exact format and limits; status 1 rejects it
    Validate(ValidateArgs),
    /// Write an input
    Gen(GenArgs),
    /// Write a whole test set, with its answers
    Tests(TestsArgs),
    /// Find a small input that a program gets wrong
    Stress(StressArgs),
    /// Run a program on the test set, under the judge's limits
    Judge(JudgeArgs),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man {
        /// The folder, which is made if it is missing
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

/// Runs the binary of problem `P` on this process's arguments.
pub fn main<P: Judge + Explain>() -> ExitCode {
    meter::serve().unwrap_or_else(|| parse_and_run(command::<P>, run::<P>))
}

fn parse_and_run(
    command: fn() -> Command,
    run: fn(&ArgMatches) -> Result<u8, Failure>,
) -> ExitCode {
    let mut words = std::env::args_os().collect_vec();
    // testlib writes this flag with one hyphen, which clap would read as five short flags.
    for word in words.iter_mut().take_while(|word| *word != "--") {
        if word.eq_ignore_ascii_case("-appes") {
            *word = "--appes".into();
        }
    }
    let parsed = command().try_get_matches_from(&words);
    let is_check = match &parsed {
        Ok(matches) => matches.subcommand_name() == Some("check"),
        Err(_) => words.iter().take_while(|word| *word != "--").any(|word| word == "check"),
    };
    let result = match &parsed {
        Ok(matches) => run(matches),
        Err(error) => usage(error, &words, command),
    };
    ExitCode::from(result.unwrap_or_else(|failure| {
        tell(failure.report.trim_end());
        // The caller of a checker would read any other status as a verdict on the output.
        if is_check { NO_VERDICT } else { failure.status }
    }))
}

/// Prints the help or the version, or fails with a usage error.
fn usage(error: &clap::Error, words: &[OsString], command: fn() -> Command) -> Result<u8, Failure> {
    let mut text = error.render().ansi().to_string();
    // The message quotes the user's words. Without our own colours, all its escape codes are theirs.
    if words.iter().map(|word| word.to_string_lossy()).any(|word| escaped(&word) != word)
        && let Err(plain) = command().styles(Styles::plain()).try_get_matches_from(words)
    {
        text = plain.render().ansi().to_string().split('\n').map(escaped).join("\n");
    }
    if error.use_stderr() {
        return Err(Failure { status: BAD_INPUT, report: text });
    }
    let command = command();
    let names_verb = words.iter().skip(1).any(|word| command.find_subcommand(word).is_some());
    if error.kind() == ErrorKind::DisplayHelp && !names_verb {
        text = overview(command);
    }
    print_styled(&text)?;
    Ok(DONE)
}

fn command<P: Judge>() -> Command {
    let mut command = P::augment_args(SolveArgs::augment_args(Command::new(P::NAME)));
    if P::READS_ON_THREADS && !P::SEARCHES {
        command = ThreadArgs::augment_args(command);
    }
    let mut command = with_shared_verbs(command, P::SEARCHES, P::ABOUT, P::HELP);
    for verb in P::verbs() {
        command = with_own_verb(command, verb.command, &verb.hidden);
    }
    command
}

fn with_shared_verbs(
    mut command: Command,
    searches: bool,
    about: &'static str,
    help: &'static str,
) -> Command {
    if searches {
        command = SearchArgs::augment_args(command);
    }
    SharedVerb::augment_subcommands(command.next_help_heading(None))
        .about(about)
        .long_about(None)
        .after_help(help)
        .version(env!("CARGO_PKG_VERSION"))
}

fn with_own_verb(command: Command, mut verb: Command, hidden: &[&str]) -> Command {
    // clap copies a global option into a verb unless the verb has it already. Our copy is hidden.
    for flag in hidden {
        verb = verb.arg(global_option(&command, flag).clone().hide(true));
    }
    // A problem's own verb takes the place of a shared one of that name.
    let name = verb.get_name().to_owned();
    match command.find_subcommand(&name) {
        Some(_) => command.mut_subcommand(name, |_| verb),
        None => command.subcommand(verb),
    }
}

fn global_option<'a>(command: &'a Command, flag: &str) -> &'a Arg {
    let mut options = command.get_arguments().filter(|option| option.is_global_set());
    let option = options.find(|option| option.get_long() == Some(flag));
    option.unwrap_or_else(|| panic!("a verb names --{flag}, which is not a global option"))
}

fn run<P: Judge + Explain>(matches: &ArgMatches) -> Result<u8, Failure> {
    let context = Context::new(match (P::SEARCHES, P::READS_ON_THREADS) {
        (true, _) => parsed(matches),
        (false, true) => parsed::<ThreadArgs>(matches).into(),
        (false, false) => SearchArgs::default(),
    });
    let solve_args: SolveArgs = parsed(matches);
    let mut problem: P = parsed(matches);
    let Some((name, verb_matches)) = matches.subcommand() else {
        problem.prepare(solve_args.json)?;
        return solve::run(&problem, &solve_args, &context);
    };
    if solve_args != SolveArgs::default() {
        return Err(Failure::usage(format_args!(
            "a file, --json and --method cannot come before `{name}`"
        )));
    }
    for flag in P::SOLVE_ONLY {
        if matches.value_source(flag) == Some(ValueSource::CommandLine) {
            return Err(Failure::usage(format_args!("--{flag} does not apply to `{name}`")));
        }
    }

    if let Some(verb) = P::verbs().iter().find(|verb| verb.command.get_name() == name) {
        refuse_options(&command::<P>(), matches, name, &verb.refused)?;
        problem.prepare(false)?;
        return match (verb.run)(&problem, verb_matches, &context)? {
            Status::Done => Ok(DONE),
            Status::Incomplete => Ok(UNPROVEN),
        };
    }
    problem.prepare(false)?;
    let search = || context.search_args.options();
    match parsed(matches) {
        SharedVerb::Explain(args) => explain::run(&problem, &args, &context),
        SharedVerb::Check(args) => check::run(&problem, &args, &search()),
        SharedVerb::Validate(args) => validate::run(&problem, &args),
        SharedVerb::Gen(args) => generate::run(&problem, &args),
        SharedVerb::Tests(args) => test_set::write::run(&Adapter::new(&problem), &args, &search()),
        SharedVerb::Stress(args) => {
            let options = given_options(&command::<P>(), matches);
            stress::run(&Adapter::new(&problem), &args, &context.search_args, &options)
        }
        SharedVerb::Judge(args) => judging::run(&Adapter::new(&problem), &args, search()),
        SharedVerb::Completions { shell } => manual::completions(command::<P>(), shell),
        SharedVerb::Man { folder } => manual::pages(command::<P>(), &folder),
    }
}

/// The global options that the user gave, before or after the verb, as words for another command.
fn given_options(command: &Command, matches: &ArgMatches) -> Vec<OsString> {
    let mut words = Vec::new();
    for option in command.get_arguments().filter(|option| option.is_global_set()) {
        let id = option.get_id().as_str();
        let Some(flag) = option.get_long() else { continue };
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let delimiter = OsString::from(option.get_value_delimiter().unwrap_or(',').to_string());
        for values in matches.get_raw_occurrences(id).into_iter().flatten() {
            let value = values.collect_vec().join(&delimiter);
            if !option.get_action().takes_values() {
                words.push(format!("--{flag}").into());
            } else if option.is_require_equals_set() || value.as_encoded_bytes().starts_with(b"-") {
                words.push([format!("--{flag}=").into(), value].into_iter().collect());
            } else {
                words.extend([format!("--{flag}").into(), value]);
            }
        }
    }
    words
}

/// Fails if the user gave one of the `refused` options, before or after `verb`.
fn refuse_options(
    command: &Command,
    matches: &ArgMatches,
    verb: &str,
    refused: &[&str],
) -> Result<(), Failure> {
    for flag in refused {
        let id = global_option(command, flag).get_id();
        if matches.value_source(id.as_str()) == Some(ValueSource::CommandLine) {
            return Err(Failure::usage(format_args!("--{flag} does not apply to `{verb}`")));
        }
    }
    Ok(())
}

fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).expect("the command was built from these arguments")
}
