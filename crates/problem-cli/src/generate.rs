//! `gen`: write an input.

use grid_core::random::Random;
use grid_core::text::escaped;
use itertools::Itertools;
use problem_kit::Size;

use crate::failure::{DONE, Failure, tell};
use crate::judge::Judge;
use crate::streams::print;

#[derive(clap::Args, Debug)]
pub(crate) struct GenArgs {
    /// The same seed gives the same bytes on every platform
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The size [default: within the judge's limits]
    #[arg(long, value_name = "N or HxW")]
    size: Option<Size>,
    /// What the input is meant to break [default: the first in --list]
    #[arg(long, value_name = "K")]
    kind: Option<String>,
    /// Name the kinds
    #[arg(long)]
    list: bool,
}

pub(crate) fn run<P: Judge>(problem: &P, args: &GenArgs) -> Result<u8, Failure> {
    let kinds = problem.kinds();
    if args.list {
        return list(&kinds.iter().map(|kind| (kind.name, kind.about)).collect_vec());
    }
    let kind = match &args.kind {
        Some(name) => &kinds[find_kind(name, &kinds.iter().map(|kind| kind.name).collect_vec())?],
        None => &kinds[0],
    };
    let size = args.size.unwrap_or(Size::square(problem.sizes().usual));
    let puzzle = (kind.make)(problem, &mut Random::new(args.seed), size)?;
    if let Some(shortfall) = problem.shortfall(kind.name, &puzzle) {
        tell(format_args!("warning: {shortfall}"));
    }
    print(|out| problem.write_input(&puzzle, out))?;
    Ok(DONE)
}

/// Prints the name and the description of each kind.
fn list(kinds: &[(&str, &str)]) -> Result<u8, Failure> {
    print(|out| kinds.iter().try_for_each(|(name, about)| writeln!(out, "{name:<16} {about}")))?;
    Ok(DONE)
}

/// The index of the kind that the user named.
pub(crate) fn find_kind(wanted: &str, names: &[&str]) -> Result<usize, Failure> {
    names.iter().position(|name| *name == wanted).ok_or_else(|| {
        let known = names.join(", ");
        Failure::usage(format_args!("no kind is called `{}`; there are {known}", escaped(wanted)))
    })
}
