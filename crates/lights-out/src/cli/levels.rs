//! The verb `levels`.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use grid_core::text::plural;
use problem_cli::{Context, Failure, Source, Status, Verb};

use super::options::{Flags, Options, flags};
use crate::setting::Topic;
use crate::settings::Settings;

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
struct LevelArgs {
    /// A puzzle that gives the shape and the buttons; its states don't count
    file: Option<PathBuf>,
    /// Print each level as JSON, with its par, its plan, its ties and its shortcuts
    #[arg(long)]
    json: bool,
    /// Also draw the pack as a contact sheet
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub(super) fn verb() -> Verb<Options> {
    let command = LevelArgs::augment_args(Command::new("levels").args(flags(Topic::Levels)))
        .mut_arg("par", |par| par.required(true))
        .about("Make solvable levels of a proven par")
        .after_help("Status 3 means that there are fewer levels than were asked for.");
    Verb::new(command, run).without(&["fill", "batch", "any", "steps"])
}

fn run(options: &Options, matches: &ArgMatches, context: &Context) -> Result<Status, Failure> {
    let args = LevelArgs::from_arg_matches(matches).map_err(Failure::usage)?;
    let wanted = Settings::levels(&Flags(matches.clone()))?.rated(args.json);
    let puzzle = options.shape_puzzle(args.file.as_deref())?;
    let pack = context.search_labelled("making levels", |search| puzzle.levels(&wanted, search))?;

    if args.svg.as_deref().is_none_or(|path| path != "-") {
        context.print(|out| if args.json { pack.write_json(out) } else { pack.write(out) })?;
    }
    if let Some(path) = &args.svg {
        let mut inputs = vec![Source::new(args.file.as_deref())];
        inputs.extend(options.flags.files().into_iter().map(|file| Source::new(Some(file))));
        context.write_file(path, pack.to_svg("lights-out levels").as_bytes(), &inputs)?;
    }
    let Some(shortfall) = pack.shortfall_message() else { return Ok(Status::Done) };
    let made = pack.levels().len();
    context.tell(format_args!("Made {made} of {}: {shortfall}.", plural(wanted.count, "level")));
    Ok(Status::Incomplete)
}
