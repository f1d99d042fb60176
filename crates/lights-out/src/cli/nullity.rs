//! The verb `nullity`.

use clap::{Arg, ArgMatches, Command, value_parser};
use problem_cli::{Context, Failure, Size, Status, Verb};

use super::options::Options;

pub(super) fn verb() -> Verb<Options> {
    let size = Arg::new("size")
        .value_name("HxW")
        .help("The rows and columns")
        .required(true)
        .value_parser(value_parser!(Size));
    let command = Command::new("nullity")
        .about("Print the dimension of the presses that change nothing")
        .arg(size);
    Verb::new(command, run).without(&[
        "symbols",
        "goal",
        "goal-symbol",
        "goal-board",
        "shape",
        "fill",
        "batch",
    ])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let (rows, cols) = matches.get_one::<Size>("size").expect("the size is required").sides();
    let nullity = options.rules.nullity(rows, cols)?;
    context.print(|out| writeln!(out, "{nullity}"))?;
    Ok(Status::Done)
}
