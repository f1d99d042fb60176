//! The verb `analyze`.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use problem_cli::{Context, Failure, Status, Verb};

use super::options::Options;

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
struct AnalyzeArgs {
    /// A puzzle that gives the shape and the buttons; its states don't count
    file: Option<PathBuf>,
    /// Print JSON, with exact counts and the quiet patterns
    #[arg(long)]
    json: bool,
}

pub(super) fn verb() -> Verb<Options> {
    let command = AnalyzeArgs::augment_args(Command::new("analyze"))
        .about("Count the positions of a shape by par, and find the hardest")
        .after_help(
            "At the time limit or on Ctrl-C it prints what is known. The status is still 0.",
        );
    Verb::new(command, run).without(&["fill", "batch", "any", "steps"])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let args = AnalyzeArgs::from_arg_matches(matches).map_err(Failure::usage)?;
    let puzzle = options.shape_puzzle(args.file.as_deref())?;
    let analysis = context.search_labelled("analyzing", |search| puzzle.analyze(search))?;
    context.print(|out| if args.json { analysis.write_json(out) } else { analysis.write(out) })?;
    Ok(Status::Done)
}
