//! `explain`: show why the answer is right, as text, a picture or a page.

use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::failure::{BAD_INPUT, Failure};
use crate::search::SearchArgs;
use crate::streams::{Source, print_styled, shown};
use crate::trace::Explain;
use crate::{files, solve};

#[derive(clap::Args, Debug)]
pub(crate) struct ExplainArgs {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Write one picture of the puzzle and its solution, in place of the text
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Write a page that replays the steps, in place of the text
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

pub(crate) fn run<P: Explain>(
    problem: &P,
    args: &ExplainArgs,
    search: &SearchArgs,
) -> Result<u8, Failure> {
    let source = Source::new(args.file.as_deref());
    let inputs = [Some(source), problem.own_input().map(|path| Source::new(Some(path)))];
    for out in args.svg.iter().chain(&args.html).filter(|out| out.is_file()) {
        let handle = Handle::from_path(out).ok();
        if handle.is_some() && inputs.iter().flatten().any(|input| input.handle() == handle) {
            return Err(Failure::new(
                BAD_INPUT,
                format_args!("{} is an input, so it is not written over", shown(out)),
            ));
        }
    }
    if let (Some(svg), Some(html)) = (&args.svg, &args.html)
        && files::resolved(svg) == files::resolved(html)
    {
        return Err(Failure::new(BAD_INPUT, "--svg and --html name the same file"));
    }

    let puzzle = source.read(|scanner| problem.read(scanner))?;
    let trace = search.attended(|options| problem.explain(&puzzle, options));
    let trace = trace.map_err(|error| source.blame(&error))?;
    // A picture may be published, so it names no folder.
    let file = args.file.as_deref().filter(|file| *file != "-").and_then(Path::file_name);
    let title =
        file.map_or(P::NAME.into(), |file| format!("{}: {}", P::NAME, shown(Path::new(file))));

    let picture = args.svg.as_deref().map(|out| (out, trace.to_svg(&title)));
    let page = args.html.as_deref().map(|out| (out, trace.to_html(&title)));
    match (picture, page) {
        (None, None) => print_styled(&trace.to_ansi())?,
        (picture, page) => files::write_all(picture.into_iter().chain(page))?,
    }
    Ok(solve::status(trace.unproven()))
}
