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
    /// Show your own output beside ours, with its verdict; `-` is standard input
    #[arg(long, value_name = "YOURS")]
    output: Option<PathBuf>,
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
    let mut other_inputs = problem.own_inputs();
    other_inputs.extend(args.output.as_deref());
    check_output_paths(args, source, &other_inputs)?;
    let given = Input::given(problem, args.file.as_deref())?;
    let is_stdin = |path: &Path| path == "-";
    if given.is_none()
        && args.file.as_deref().is_none_or(is_stdin)
        && args.output.as_deref().is_some_and(is_stdin)
    {
        return Err(Failure::usage("only one of the files can be standard input"));
    }
    let input = match given {
        Some(input) => input,
        None => Input::read(problem, source)?,
    };
    input.say_what_was_read(problem);
    let trace = match &args.output {
        None => context
            .search(|options| problem.explain(&input.puzzle, options))
            .map_err(|error| input.failure(error))?,
        Some(path) => {
            let yours = Source::new(Some(path));
            let mut output = yours.open().map_err(|error| yours.failure(&error))?;
            context.search(|options| problem.explain_output(&input.puzzle, &mut output, options))?
        }
    };
    write(P::NAME, args, trace)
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
