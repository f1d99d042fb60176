//! The verb `nullity`.

use clap::{Arg, ArgMatches, Command, value_parser};
use problem_cli::{Context, Failure, Size, Status, Verb};

use super::options::Options;

pub(super) fn verb() -> Verb<Options> {
    let size = Arg::new("size")
        .value_name("HxW")
        .help("The rows and columns; left out with --graph")
        .value_parser(value_parser!(Size));
    let command = Command::new("nullity")
        .about("Print the dimension of the presses that change nothing")
        .arg(size);
    Verb::new(command, run)
        .hiding(&["states", "any", "time-limit", "threads", "memory-limit"])
        .without(&["symbols", "goal", "goal-symbol", "goal-board", "shape", "fill", "batch"])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let (rows, cols) = match (matches.get_one::<Size>("size"), options.settings.rules.get_graph()) {
        (Some(size), None) => size.sides(),
        (None, Some(graph)) => (1, graph.names().len()),
        (Some(_), Some(_)) => return Err(Failure::usage("give a size or --graph, not both")),
        (None, None) => return Err(Failure::usage("give a size such as 5x5, or --graph FILE")),
    };
    let nullity = options.settings.rules.nullity(rows, cols)?;
    context.print(|out| writeln!(out, "{nullity}"))?;
    Ok(Status::Done)
}
