//! The search for the hardest position of a shape.

use grid_core::random::Random;
use grid_core::search::Search;
use grid_core::{Error, SearchOptions};
use itertools::Itertools;

use super::level::{Halt, Level, Prover};
use super::parts::Parts;
use super::space::Space;
use super::tabu::{Regions, Tabu};
use crate::puzzle::Puzzle;

/// The tabu search ends after this much work without a harder position, for each second of its time
/// limit. That is about a fortieth of the limit.
const PATIENCE_PER_SECOND: u64 = 20_000_000;
/// It starts again from a new plan after this many moves for each region without a harder position.
const MOVES_PER_REGION: usize = 300;
/// Without the tabu search, this many added presses in a row may fail.
const MAX_FAILURES: usize = 300;

/// A position whose par needs no search, with that par. It is the goal only if no press leaves that.
pub(crate) fn without_search(space: &Space) -> Result<(Puzzle, u64), Error> {
    let solved_by = |presses: &[(usize, u16)]| {
        let mut plan = vec![0; space.buttons()];
        presses.iter().for_each(|&(button, times)| plan[button] = times);
        let par = presses.iter().map(|&(button, times)| space.dials[button].cost_of(times)).sum();
        Ok((space.puzzle.with_board(space.board_of(&plan))?, par))
    };
    // All plans of a position agree on the buttons that are in no quiet pattern.
    let forced = if space.is_complete() { Parts::new(space).forced } else { Vec::new() };
    let forced = forced.into_iter().map(|button| (button, space.dials[button].hardest()));
    let forced = forced.filter(|&(_, times)| times > 0).collect_vec();
    if !forced.is_empty() {
        return solved_by(&forced);
    }
    // Each plan needs a press that leaves the goal, so the cheapest of those is a cheapest plan.
    let buttons = (0..space.buttons()).filter(|&button| !space.matrix.rows_of(button).is_empty());
    for button in buttons.sorted_by_cached_key(|&button| space.dials[button].cost) {
        let (puzzle, par) = solved_by(&[(button, 1)])?;
        if !puzzle.is_solved() {
            return Ok((puzzle, par));
        }
    }
    solved_by(&[])
}

/// The hardest position that a search finds. It ends early at `upper_bound`.
pub(crate) fn hardest(
    space: &Space,
    upper_bound: u64,
    options: &SearchOptions,
) -> Result<Level, Error> {
    let search = Search::start(options);
    let prover = Prover::new(&space.puzzle, options, search.budget())?;
    let mut best = prover.trivial(space.board_of(&vec![0u8; space.buttons()]))?;
    let ended = match Regions::new(space) {
        Some(regions) => by_tabu(space, &regions, upper_bound, &prover, &mut best),
        None => by_adding(space, upper_bound, &prover, &mut best),
    };
    match ended {
        Err(Halt::Failed(error)) => Err(error),
        _ => Ok(best),
    }
}

fn by_tabu(
    space: &Space,
    regions: &Regions,
    upper_bound: u64,
    prover: &Prover,
    best: &mut Level,
) -> Result<(), Halt> {
    let seconds = prover.budget.time_left().as_secs_f64().round().max(1.0) as u64;
    let patience = PATIENCE_PER_SECOND.saturating_mul(seconds);
    let mut random = Random::new(0);
    let mut idle_work = 0;
    loop {
        let mut tabu = Tabu::new(regions, regions.balanced_plan(&mut random));
        let mut highest = 0;
        let mut idle_moves = 0;
        while idle_moves < MOVES_PER_REGION * regions.len() {
            idle_work += std::mem::take(&mut tabu.work);
            idle_moves += 1;
            if tabu.par() > highest {
                highest = tabu.par();
                idle_moves = 0;
            }
            if tabu.par() > best.par() {
                *best = prover.solvable(space.board_of(&tabu.plan))?;
                idle_work = 0;
            }
            if best.par() >= upper_bound || idle_work > patience {
                return Ok(());
            }
            prover.budget.check()?;
            tabu.step(&mut random);
        }
    }
}

/// Adds random presses to the best plan, and keeps them unless the par falls. The number of presses
/// doubles after a gain, and halves otherwise.
fn by_adding(
    space: &Space,
    upper_bound: u64,
    prover: &Prover,
    best: &mut Level,
) -> Result<(), Halt> {
    let mut random = Random::new(0);
    let mut presses = 1;
    let mut failures = 0;
    // About one for each button, unless buttons have many more digits than ten.
    let most_presses: usize =
        space.dials.iter().map(|dial| usize::from(dial.order).div_ceil(10)).sum();
    while best.par() < upper_bound && failures < MAX_FAILURES {
        let mut plan = space.plan_of(best);
        for _ in 0..presses {
            let button = random.below(space.buttons());
            plan[button] = space.dials[button].harder(plan[button]);
        }
        let level = prover.solvable(space.board_of(&plan))?;
        if level.par() > best.par() {
            presses = (2 * presses).min(most_presses);
            failures = 0;
        } else {
            presses = (presses / 2).max(1);
            failures += 1;
        }
        if level.par() >= best.par() {
            *best = level;
        }
    }
    Ok(())
}
