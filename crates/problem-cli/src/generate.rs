//! `gen`: write an input.

use grid_core::random::Random;
use grid_core::text::escaped;
use itertools::Itertools;

use crate::failure::{BAD_INPUT, DONE, Failure};
use crate::streams::print;
use crate::{Judge, Size};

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
        return print(|out| {
            kinds.iter().try_for_each(|kind| writeln!(out, "{:<16} {}", kind.name, kind.about))
        })
        .map(|()| DONE);
    }
    let name = args.kind.as_deref().unwrap_or(kinds[0].name);
    let Some(kind) = kinds.iter().find(|kind| kind.name == name) else {
        let known = kinds.iter().map(|kind| kind.name).join(", ");
        return Err(Failure::new(
            BAD_INPUT,
            format_args!("no kind is called `{}`; there are {known}", escaped(name)),
        ));
    };
    let puzzle = (kind.make)(
        problem,
        &mut Random::new(args.seed),
        args.size.unwrap_or(Size::square(problem.sizes().usual)),
    )?;
    print(|out| problem.write_input(&puzzle, out)).map(|()| DONE)
}
