//! `explain`: show why the answer is right, as text, a picture or a page.

use std::path::{Path, PathBuf};

use crate::context::Context;
use crate::failure::Failure;
use crate::input::Input;
use crate::streams::{Source, escaped_path, print_styled};
use crate::trace::{Explain, Trace};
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
    context: &Context,
) -> Result<u8, Failure> {
    let source = Source::new(args.file.as_deref());
    check_output_paths(args, source, &problem.own_inputs())?;
    let input = match Input::given(problem, args.file.as_deref())? {
        Some(input) => input,
        None => Input::read(problem, source)?,
    };
    input.say_what_was_read(problem);
    let trace = context.search(|options| problem.explain(&input.puzzle, options));
    write(P::NAME, args, trace.map_err(|error| input.failure(error))?)
}

/// Fails if an output would replace an input or the other output.
fn check_output_paths(
    args: &ExplainArgs,
    source: Source,
    other_inputs: &[&Path],
) -> Result<(), Failure> {
    let mut inputs = vec![source];
    inputs.extend(other_inputs.iter().map(|&path| Source::new(Some(path))));
    for path in args.svg.iter().chain(&args.html) {
        files::refuse_to_replace(path, &inputs)?;
    }
    if let (Some(svg), Some(html)) = (&args.svg, &args.html)
        && files::resolved(svg) == files::resolved(html)
    {
        return Err(Failure::usage("--svg and --html name the same file"));
    }
    Ok(())
}

fn write(problem_name: &str, args: &ExplainArgs, trace: Trace) -> Result<u8, Failure> {
    // A picture may be published, so its title names no folder.
    let title = match args.file.as_deref().filter(|file| *file != "-").and_then(Path::file_name) {
        Some(file) => format!("{problem_name}: {}", escaped_path(Path::new(file))),
        None => problem_name.into(),
    };
    let mut outputs = Vec::new();
    if let Some(path) = &args.svg {
        outputs.push((path, trace.to_svg(&title)));
    }
    if let Some(path) = &args.html {
        outputs.push((path, trace.to_html(&title)));
    }
    if outputs.is_empty() {
        print_styled(&trace.to_ansi())?;
    } else {
        files::write_all(&outputs)?;
    }
    Ok(solve::report_proof(trace.unproven()))
}
