//! `stress`: find a small input that someone's program gets wrong.
//!
//! Each case depends only on the seed and its number, and of several that fail the lowest number
//! counts. So the cores change the time and not the result.

mod program;
mod report;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use grid_core::random::Random;
use grid_core::text::plural;
use grid_core::workers::Workers;

use crate::failure::{DONE, Failure, INTERRUPTED, REJECTED, UNPROVEN, tell};
use crate::files::write_failure;
use crate::search::{SearchArgs, seconds};
use crate::streams::{escaped_path, print, progress_bar};
use crate::{Judge, Size, Sizes};
use trial::{Bench, Halt};

/// The first half of the cases keeps to this many of the smallest sides.
const SMALL_SIDES: usize = 8;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Status: 0 if every case passed, 1 if one failed, 2 if COMMAND can't be started."
)]
pub(crate) struct StressArgs {
    /// The same seed reports the same case
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// The time that one run may take
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Keep the failing case in this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub(crate) fn run<P: Judge>(
    problem: &P,
    args: &StressArgs,
    search: &SearchArgs,
) -> Result<u8, Failure> {
    // The program is in a group of its own, so no signal reaches it unless we pass it on.
    let interrupted = Arc::new(AtomicBool::new(false));
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]);
    for signal in signals {
        signal_hook::flag::register(signal, interrupted.clone()).map_err(grid_core::Error::from)?;
    }
    let bench = Bench {
        problem,
        command: &args.command,
        timeout: args.timeout,
        search: search.options().cancel_on(interrupted.clone()),
        workers: Workers::new(search.threads),
        interrupted: &interrupted,
        bar: progress_bar(args.cases.into()).with_message("trying inputs"),
    };
    let (mut kinds, sizes) = (problem.kinds(), problem.sizes());
    kinds.retain(|kind| kind.is_for_stress);

    let (first_seed, undecided) = (Random::new(args.seed).word(), AtomicU64::new(0));
    let rounds = (args.cases as usize).div_ceil(kinds.len());
    let ended = bench.workers.run(args.cases.into(), |index| {
        let (mut random, index) = (Random::new(first_seed ^ index), index as usize);
        let size = size_in_round(&sizes, index / kinds.len(), rounds, &mut random);
        let puzzle = (kinds[index % kinds.len()].make)(problem, &mut random, size)
            .map_err(|error| Halt::Broken(error.into()))?;
        let input = bench.input(&puzzle).expect("a generator keeps to the judge's limits");
        undecided.fetch_add(u64::from(!bench.try_one(puzzle, input, None)?), Relaxed);
        bench.bar.inc(1);
        Ok(())
    });
    let ended = ended.map_err(|mut halt| match &mut halt {
        Halt::Failed(case) => (shrink::shrink(&bench, &kinds, args.seed, case), halt),
        _ => (false, halt),
    });
    bench.bar.finish_and_clear();

    let (is_shrunk, case) = match (ended, undecided.into_inner()) {
        (Ok(()), 0) => {
            return print(|out| writeln!(out, "Passed {}.", plural(args.cases, "case")))
                .map(|()| DONE);
        }
        (Ok(()), undecided) => {
            tell(format_args!(
                "No case failed, but for {} the minimum was not proven in time.",
                plural(undecided, "case")
            ));
            return Ok(UNPROVEN);
        }
        (Err((_, Halt::Interrupted)), _) => return Ok(INTERRUPTED),
        (Err((_, Halt::Broken(failure))), _) => return Err(failure),
        (Err((is_shrunk, Halt::Failed(case))), _) => (is_shrunk, case),
    };
    let mut expected = Vec::new();
    problem
        .write(&problem.solve(&case.puzzle, &search.options())?, &mut expected)
        .map_err(grid_core::Error::from)?;
    print(|out| report::write(out, &case, &expected, is_shrunk))?;
    if let Some(folder) = &args.save {
        let path = report::save(folder, &case.input, &expected)
            .map_err(|error| write_failure(folder, &error))?;
        print(|out| writeln!(out, "\nSaved as {}, with its .out beside it.", escaped_path(&path)))?;
    }
    Ok(REJECTED)
}

/// The size for one round of all kinds: the smallest first, then small ones for half of the rounds,
/// then doubling up to the judge's limit, which the last two rounds have.
fn size_in_round(sizes: &Sizes, round: usize, rounds: usize, random: &mut Random) -> Size {
    let (all, half) = (sizes.side_count(), rounds.div_ceil(2));
    if round > 0 && round + 2 >= rounds {
        return sizes.nth(all - 1, all - 1);
    }
    let sides = match round.checked_sub(half) {
        None => 1 + (2 * SMALL_SIDES * round).div_ceil(half).min(SMALL_SIDES - 1),
        Some(late) => {
            (2 * SMALL_SIDES)
                << ((all / SMALL_SIDES).max(1).ilog2() as usize * late * late / (half * half))
        }
    };
    sizes.nth(random.below(sides.min(all)), random.below(sides.min(all)))
}
