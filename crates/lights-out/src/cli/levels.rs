//! The verb `levels`.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use grid_core::text::plural;
use problem_cli::{Context, Failure, Source, Status, Verb};

use super::options::Options;
use crate::design::pack::LevelOptions;

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
struct LevelArgs {
    /// A puzzle that gives the shape and the buttons; its states don't count
    file: Option<PathBuf>,
    /// The fewest presses of each level: a number, or a range with both ends included
    #[arg(long, value_name = "N or A..B")]
    par: LevelOptions,
    /// The number of levels [default: one for each par]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same levels, on every platform and in later releases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give only levels with a mirror symmetry
    #[arg(long)]
    symmetric: bool,
    /// Print each level as JSON, with its par and its plan
    #[arg(long)]
    json: bool,
    /// Also draw the pack as a contact sheet
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub(super) fn verb() -> Verb<Options> {
    let command = LevelArgs::augment_args(Command::new("levels"))
        .about("Make solvable levels of a proven par")
        .after_help("Status 3 means that there are fewer levels than were asked for.");
    Verb::new(command, run).without(&["fill", "batch", "any"])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let args = LevelArgs::from_arg_matches(matches).map_err(Failure::usage)?;
    let puzzle = options.shape_puzzle(args.file.as_deref())?;
    let mut wanted = args.par.seed(args.seed).symmetric(args.symmetric);
    if let Some(count) = args.count {
        wanted = wanted.count(count);
    }
    let pack = context.search_labelled("making levels", |search| puzzle.levels(&wanted, search))?;

    if args.svg.as_deref().is_none_or(|path| path != "-") {
        context.print(|out| if args.json { pack.write_json(out) } else { pack.write(out) })?;
    }
    if let Some(path) = &args.svg {
        let inputs =
            [args.file.as_deref(), options.graph.as_deref(), options.goal_board.as_deref()];
        let inputs = inputs.map(Source::new);
        context.write_file(path, pack.to_svg("lights-out levels").as_bytes(), &inputs)?;
    }
    let Some(shortfall) = pack.shortfall() else { return Ok(Status::Done) };
    let made = pack.levels().len();
    context.tell(format_args!("Made {made} of {}: {shortfall}.", plural(wanted.count, "level")));
    Ok(Status::Incomplete)
}
