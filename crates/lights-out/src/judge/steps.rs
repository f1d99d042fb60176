//! Judging a plan that is a list of steps, or whose buttons have costs.

use grid_core::text::plural;
use grid_core::{NoPlan, SearchOptions, Step};
use problem_kit::flips::IMPOSSIBLE;
use problem_kit::{Unproven, Verdict};

use super::check::{Solve, wrong_light};
use crate::puzzle::Puzzle;

/// Judges the `claim` of a count with its steps, or else the claim that there is no plan.
pub(super) fn judge(
    puzzle: &Puzzle,
    claim: Option<(i128, &[Step])>,
    solve: Solve,
    search: &SearchOptions,
) -> Result<(), Verdict> {
    let Some((stated, steps)) = claim else {
        let solution = solve(&search.clone().any(true))?;
        return match (solution.plan(), solution.no_plan()) {
            (Some(plan), _) => Err(Verdict::Wrong(format!(
                "it is not {IMPOSSIBLE}: there is a plan of {}",
                plural(plan.count(), "press")
            ))),
            (_, Some(NoPlan::Stopped { stop, .. })) => {
                Err(Verdict::Undecided(format!("no plan was found, but there may be one: {stop}")))
            }
            _ => Ok(()),
        };
    };
    let mut game = puzzle.clone();
    game.play(steps).map_err(|error| Verdict::Wrong(error.to_string()))?;
    if let Some(fault) = wrong_light(puzzle, &game.board) {
        return Err(Verdict::Wrong(format!("after these presses, {fault}")));
    }
    let count: u64 = steps.iter().map(|step| step.times.unsigned_abs()).sum();
    Verdict::unless(stated == count.into(), || {
        format!("the count says {stated}, but the plan has {}", plural(count, "press"))
    })?;
    let cost = puzzle.cost_of(steps);
    if search.wants_any() || cost == 0 {
        return Ok(());
    }

    // Any cheaper plan decides the verdict, so the search can end there.
    let solution = solve(&search.clone().stop_at(cost - 1))?;
    if let Some(best) = solution.plan() {
        Verdict::unless(cost <= best.cost().unwrap_or(best.count()), || match best.cost() {
            Some(least) => format!("valid, but it costs {cost} where {least} is enough"),
            None => format!("valid, but {} where {} will do", plural(count, "press"), best.count()),
        })?;
    }
    match Unproven::of(&solution) {
        Some(unproven) if cost > unproven.lower_bound => Err(Verdict::Undecided(format!(
            "the plan is valid, but the minimum is not proven: {unproven}"
        ))),
        _ => Ok(()),
    }
}
