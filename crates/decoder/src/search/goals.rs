//! Sharing the search among the goals of a puzzle, and among the independent pieces of each.
//!
//! A goal costs the sum of its pieces, and the puzzle costs its cheapest goal. Each piece of each
//! goal is a *task*. The task that will have used the least time after its next step goes first, so
//! a hard one can't starve the others. A task ignores plans that could not make its goal the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use super::budget::Budget;
use super::counting::ties_of_goal;
use super::incumbent::Incumbent;
use super::plans::{Piece, Plans};
use super::presses::Presses;
use super::scheduler::Scheduler;
use super::ties::Ties;
use crate::{Decoded, Stop};

/// A task keeps its turn for steps that end within this time. So a small one is finished at once,
/// and its engines are freed.
const TURN: Duration = Duration::from_millis(1);

struct Goal {
    /// The presses outside all pieces.
    rest: Presses,
    /// The presses in its best plan so far.
    count: u64,
    /// A lower bound on the plans that are searched: the sum over its pieces.
    sum_of_bounds: u64,
    /// A lower bound on all its plans, from the caller.
    given_bound: u64,
    left_out: Option<Stop>,
}

impl Goal {
    fn lower_bound(&self) -> u64 {
        let searched = if self.left_out.is_some() { 0 } else { self.sum_of_bounds };
        self.given_bound.max(searched).min(self.count)
    }
}

struct Task<'a> {
    goal: usize,
    piece: Piece<'a>,
    incumbent: Incumbent,
    /// `None` before its first turn and after its last.
    scheduler: Option<Scheduler<'a>>,
    spent: Duration,
    is_proven: bool,
}

/// Finds the plan with the fewest presses among all `goals`, and the least in reading order among
/// ties. `None` if there is no goal.
pub fn fewest(goals: Vec<Plans>, budget: &Budget) -> Option<Decoded> {
    let Searched { shortest, count, lower_bound, unfinished } = search(goals, budget)?;
    let presses = shortest.into_iter().map(|(plan, _)| plan).min_by(Presses::cmp_as_plan)?;
    Some(Decoded::new(presses, count, lower_bound, unfinished))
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
    let Searched { shortest, count, lower_bound, unfinished } = search(goals, budget)?;
    let presses = shortest.iter().map(|(plan, _)| plan).min_by(|a, b| a.cmp_as_plan(b))?.clone();
    let plan = Decoded::new(presses, count, lower_bound, unfinished);
    if plan.stop.is_some() {
        return Some((plan, None));
    }
    budget.report_bound(count);
    let mut ties = Vec::new();
    for (least, pieces) in shortest {
        match ties_of_goal(least, &pieces, listed.max(1), budget) {
            Ok(own) => ties.push(own),
            Err(stop) => {
                return Some((Decoded::new(plan.presses, count, count, Some(stop)), None));
            }
        }
    }
    Some((plan, Some(Ties::union(ties, listed))))
}

/// How the search of all goals ended.
struct Searched<'a> {
    /// The best plan and the pieces of each goal that has a plan of `count` presses.
    shortest: Vec<(Presses, Vec<Piece<'a>>)>,
    count: u64,
    lower_bound: u64,
    unfinished: Option<Stop>,
}

fn search<'a>(goals: Vec<Plans<'a>>, budget: &Budget) -> Option<Searched<'a>> {
    let mut tasks = Vec::new();
    let mut states = Vec::with_capacity(goals.len());
    for Plans { first: mut rest, pieces, lower_bound, left_out } in goals {
        let count = rest.count();
        let mut sum_of_bounds = count;
        for piece in pieces {
            let incumbent = Incumbent::new(piece.take_from(&mut rest));
            sum_of_bounds -= incumbent.count();
            let is_proven = incumbent.count() == 0;
            let goal = states.len();
            let spent = Duration::ZERO;
            tasks.push(Task { goal, piece, incumbent, scheduler: None, spent, is_proven });
        }
        states.push(Goal { rest, count, sum_of_bounds, given_bound: lower_bound, left_out });
    }
    let mut goals = states;
    // If the search runs to its end with a task unproven, that task's engines did not fit in memory.
    let stop = run(&mut goals, &mut tasks, budget).err().unwrap_or(Stop::Memory);

    let best = goals.iter().map(|goal| goal.count).min()?;
    let lower_bound = goals.iter().map(Goal::lower_bound).min()?;
    // The plan is proven unless an unfinished goal could still match or beat it.
    let is_rival = |goal: &Goal| goal.count > 0 && goal.lower_bound() <= best;
    let mut unfinished = goals.iter().filter(|goal| is_rival(goal)).find_map(|goal| goal.left_out);
    let mut pieces = vec![Vec::new(); goals.len()];
    for task in tasks {
        let goal = &mut goals[task.goal];
        if !task.is_proven && is_rival(goal) {
            unfinished.get_or_insert(stop);
        }
        task.piece.put_into(&mut goal.rest, task.incumbent.into_plan());
        pieces[task.goal].push(task.piece);
    }
    let shortest = goals.into_iter().zip(pieces).filter(|(goal, _)| goal.count == best);
    let shortest = shortest.map(|(goal, pieces)| (goal.rest, pieces)).collect();
    Some(Searched { shortest, count: best, lower_bound, unfinished })
}

/// Gives turns to the tasks until none has anything left to do.
fn run(goals: &mut [Goal], tasks: &mut [Task], budget: &Budget) -> Result<(), Stop> {
    let open = (0..tasks.len()).filter(|&task| !tasks[task].is_proven);
    let mut queue: BinaryHeap<_> = open.map(|task| Reverse((Duration::ZERO, task))).collect();
    while let Some(Reverse((_, index))) = queue.pop() {
        let task = &mut tasks[index];
        let best = goals.iter().map(|goal| goal.count).min().unwrap_or(0);
        let others = (0..goals.len()).filter(|&goal| goal != task.goal);
        let bound_of_others = others.map(|goal| goals[goal].lower_bound()).min();
        let goal = &mut goals[task.goal];
        if goal.given_bound.max(goal.sum_of_bounds) > best {
            task.scheduler = None;
            task.is_proven = true;
            continue;
        }
        let found_elsewhere = goal.count - task.incumbent.count();
        let needed_elsewhere = goal.sum_of_bounds - task.incumbent.lower_bound();
        task.incumbent.lower_cutoff(best - needed_elsewhere);

        budget.report_plan(best);
        budget.report_bound(goal.lower_bound().min(bound_of_others.unwrap_or(u64::MAX)));
        let highest_bound = if goal.left_out.is_some() { Some(0) } else { bound_of_others };
        let budget = budget.for_part(found_elsewhere, needed_elsewhere, highest_bound);
        let next_step = task.take_turn(&budget);
        goal.count = found_elsewhere + task.incumbent.count();
        goal.sum_of_bounds = needed_elsewhere + task.incumbent.lower_bound();
        match next_step? {
            Some(step) => queue.push(Reverse((task.spent.saturating_add(step), index))),
            None => task.scheduler = None,
        }
    }
    Ok(())
}

impl Task<'_> {
    /// Takes one step or a few short ones. Returns the expected time of the next, if there is one.
    fn take_turn(&mut self, budget: &Budget) -> Result<Option<Duration>, Stop> {
        let Self { piece, incumbent, .. } = self;
        let budget = budget.reporting(incumbent);
        let started = budget.elapsed();
        // A new task has not waited in the queue for the time of its first step.
        let mut has_waited = self.scheduler.is_some();
        let new = || Scheduler::new(piece.engines(|| incumbent.plan()));
        let scheduler = self.scheduler.get_or_insert_with(new);
        loop {
            budget.check()?;
            let Some(choice) = scheduler.choose(incumbent, &budget) else { return Ok(None) };
            let step = Duration::try_from_secs_f64(choice.seconds).unwrap_or(Duration::MAX);
            let used = budget.elapsed().saturating_sub(started);
            if !std::mem::take(&mut has_waited) && used.saturating_add(step) > TURN {
                self.spent += used;
                return Ok(Some(step));
            }
            if scheduler.take(choice, incumbent, &budget)? {
                // Either the incumbent is the least plan, or no plan is within the limit.
                incumbent.raise_bound(incumbent.limit() + 1);
                self.is_proven = true;
            }
            if self.is_proven || incumbent.lower_bound() > incumbent.limit() {
                self.is_proven = true;
                return Ok(None);
            }
        }
    }
}
