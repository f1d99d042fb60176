//! The verb `nullity`.

use clap::{Arg, ArgMatches, Command, value_parser};
use problem_cli::{Context, Failure, Size, Status, Verb};

use super::options::Options;

pub(super) fn verb() -> Verb<Options> {
    let size = Arg::new("size")
        .value_name("HxW")
        .help("The rows and columns; left out with --graph or --buttons")
        .value_parser(value_parser!(Size));
    let command = Command::new("nullity")
        .about("Print the dimension of the presses that change nothing")
        .arg(size);
    Verb::new(command, run)
        .hiding(&["states", "any", "time-limit", "threads", "memory-limit"])
        .without(&[
            "symbols",
            "goal",
            "goal-symbol",
            "goal-board",
            "shape",
            "fill",
            "batch",
            "steps",
            "labels",
            "no-wrap",
            "lit-only",
            "counters",
            "two-way",
            "costs",
        ])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let (rows, cols) =
        match (matches.get_one::<Size>("size"), options.settings.rules.have_one_row()) {
            (Some(size), false) => size.sides(),
            (None, true) => (1, 1),
            (Some(_), true) => {
                return Err(Failure::usage("give a size, or --graph or --buttons, not both"));
            }
            (None, false) => {
                return Err(Failure::usage("give a size such as 5x5, or --graph FILE"));
            }
        };
    let nullity = options.settings.rules.nullity(rows, cols)?;
    context.print(|out| writeln!(out, "{nullity}"))?;
    Ok(Status::Done)
}
