//! The cheapest plan of several goals, each of which is searched in independent pieces.

use super::budget::Budget;
use super::counting::ties_of_goal;
use super::incumbent::Incumbent;
use super::memory::Reservation;
use super::plans::{Piece, Plans};
use super::presses::Presses;
use super::tasks::{Goal, Task, run};
use super::ties::Ties;
use crate::{Decoded, Stop};

/// Finds the plan with the fewest presses among all `goals`, and the least in reading order among
/// ties. `None` if there is no goal.
pub fn fewest(goals: Vec<Plans>, budget: &Budget) -> Option<Decoded> {
    let _kernel = hold_kernel(&goals, budget);
    let Searched { shortest, cost, lower_bound, unfinished } = search(goals, budget)?;
    let presses =
        shortest.into_iter().map(|(plan, _)| plan).min_by(Presses::cmp_in_reading_order)?;
    Some(Decoded::new(presses, cost, lower_bound, unfinished))
}

/// Like [`fewest`], but also counts the plans of all `goals` that have the fewest presses, and lists
/// the first `listed` of them. That takes a second search, within the same budget.
///
/// There are ties exactly if the plan has no [`Decoded::stop`]. No two goals may have a plan in common.
pub fn fewest_with_ties(
    goals: Vec<Plans>,
    listed: usize,
    budget: &Budget,
) -> Option<(Decoded, Option<Ties>)> {
    let _kernel = hold_kernel(&goals, budget);
    let Searched { shortest, cost, lower_bound, unfinished } = search(goals, budget)?;
    let presses =
        shortest.iter().map(|(plan, _)| plan).min_by(|a, b| a.cmp_in_reading_order(b))?.clone();
    let plan = Decoded::new(presses, cost, lower_bound, unfinished);
    if plan.stop.is_some() {
        return Some((plan, None));
    }
    budget.report_bound(cost);
    let mut ties = Vec::new();
    for (least, pieces) in shortest {
        match ties_of_goal(least, cost, &pieces, listed.max(1), budget) {
            Ok(of_goal) => ties.push(of_goal),
            Err(stop) => {
                return Some((Decoded::new(plan.presses, cost, cost, Some(stop)), None));
            }
        }
    }
    Some((plan, Some(Ties::union(ties, listed))))
}

/// Counts the kernel against the memory limit. The goals of a puzzle share one.
fn hold_kernel(goals: &[Plans], budget: &Budget) -> Option<Reservation> {
    let bytes = goals.first()?.pieces.iter().map(Piece::bytes).sum();
    (bytes > 0).then(|| budget.hold(bytes))
}

/// How the search of all goals ended.
struct Searched<'a> {
    /// The best plan and the pieces of each goal that has a plan of this `cost`.
    shortest: Vec<(Presses, Vec<Piece<'a>>)>,
    cost: u64,
    lower_bound: u64,
    unfinished: Option<Stop>,
}

fn search<'a>(goals: Vec<Plans<'a>>, budget: &Budget) -> Option<Searched<'a>> {
    let mut tasks = Vec::new();
    // The piece of each task.
    let mut all_pieces = Vec::new();
    let mut states = Vec::with_capacity(goals.len());
    for Plans { first: mut rest, costs, pieces, lower_bound, left_out } in goals {
        let cost = costs.total(&rest);
        let mut sum_of_bounds = cost;
        for piece in pieces {
            let task = Task::new(states.len(), piece.take_from(&mut rest), &piece.costs());
            sum_of_bounds -= task.incumbent.cost();
            tasks.push(task);
            all_pieces.push(piece);
        }
        states.push(Goal { rest, cost, sum_of_bounds, given_bound: lower_bound, left_out });
    }
    let mut goals = states;
    let engines =
        |task: usize, incumbent: &Incumbent| all_pieces[task].engines(|| incumbent.plan());
    // If the search runs to its end with a task unproven, that task's engines did not fit in memory.
    let stop = run(&mut goals, &mut tasks, &engines, budget).err().unwrap_or(Stop::Memory);

    let best = goals.iter().map(|goal| goal.cost).min()?;
    let lower_bound = goals.iter().map(Goal::lower_bound).min()?;
    // The plan is proven unless an unfinished goal could still match or beat it.
    let is_rival = |goal: &Goal| goal.cost > 0 && goal.lower_bound() <= best;
    let mut unfinished = goals.iter().filter(|goal| is_rival(goal)).find_map(|goal| goal.left_out);
    let mut pieces = vec![Vec::new(); goals.len()];
    for (task, piece) in tasks.into_iter().zip(all_pieces) {
        let goal = &mut goals[task.goal];
        if !task.is_proven && is_rival(goal) {
            unfinished.get_or_insert(stop);
        }
        piece.put_into(&mut goal.rest, task.incumbent.into_plan());
        pieces[task.goal].push(piece);
    }
    let shortest = goals.into_iter().zip(pieces).filter(|(goal, _)| goal.cost == best);
    let shortest = shortest.map(|(goal, pieces)| (goal.rest, pieces)).collect();
    Some(Searched { shortest, cost: best, lower_bound, unfinished })
}
