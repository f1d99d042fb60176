//! Sharing time and memory among the goals of a puzzle, and among the independent pieces of each.
//!
//! A goal costs the sum of its pieces, and the puzzle costs its cheapest goal. Each piece of each
//! goal is a *task*. The task that will have used the least time after its next step goes first, so
//! a hard one can't starve the others. A task ignores plans that could not make its goal the cheapest.
//!
//! Waiting tasks keep their tables, until one is refused memory that it could have had alone. From
//! then on, only one task has tables at a time. The others keep their plans and bounds, but their
//! engines start afresh at each turn. So the turns then grow geometrically, and all the repeated
//! work costs only a constant factor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::costs::Costs;
use super::engine::Engine;
use super::incumbent::Incumbent;
use super::presses::Presses;
use super::scheduler::Scheduler;
use crate::Stop;

/// A task keeps its turn for steps that end within this time. So a small one is finished at once,
/// and its engines are freed.
const TURN: Duration = Duration::from_millis(1);

/// A task that starts afresh gets this many times what it needs to repeat its work and take a step.
const RESTART_FACTOR: u32 = 2;

/// Makes the engines for the task of some number.
type MakeEngines<'a, 'f> = &'f dyn Fn(usize, &Incumbent) -> Vec<Box<dyn Engine + 'a>>;

pub(super) struct Goal {
    /// The presses outside all pieces.
    pub(super) rest: Presses,
    /// The cost of its best plan so far.
    pub(super) cost: u64,
    /// A lower bound on the plans that are searched: the sum over its pieces.
    pub(super) sum_of_bounds: u64,
    /// A lower bound on all its plans, from the caller.
    pub(super) given_bound: u64,
    pub(super) left_out: Option<Stop>,
}

impl Goal {
    pub(super) fn lower_bound(&self) -> u64 {
        let searched = if self.left_out.is_some() { 0 } else { self.sum_of_bounds };
        self.given_bound.max(searched).min(self.cost)
    }
}

pub(super) struct Task {
    pub(super) goal: usize,
    pub(super) incumbent: Incumbent,
    pub(super) is_proven: bool,
    spent: Duration,
}

/// How a turn ended.
enum Ended {
    /// The task has nothing left to do.
    Done,
    /// Its next step is expected to take this long.
    Waiting(Duration),
    /// It was refused memory that other tables hold.
    Crowded,
}

/// Gives turns to the tasks until none has anything left to do.
pub(super) fn run(
    goals: &mut [Goal],
    tasks: &mut [Task],
    make_engines: MakeEngines,
    budget: &Budget,
) -> Result<(), Stop> {
    let open = (0..tasks.len()).filter(|&task| !tasks[task].is_proven);
    let mut queue: BinaryHeap<_> = open.map(|task| Reverse((Duration::ZERO, task))).collect();
    // The engines of the tasks that wait, with their tables.
    let mut waiting = FxHashMap::default();
    let mut is_memory_short = false;
    while let Some(Reverse((time_after_step, index))) = queue.pop() {
        let kept = waiting.remove(&index);
        if is_memory_short {
            waiting.clear();
        }
        let task = &mut tasks[index];
        let best = goals.iter().map(|goal| goal.cost).min().unwrap_or(0);
        let others = (0..goals.len()).filter(|&goal| goal != task.goal);
        let bound_of_others = others.map(|goal| goals[goal].lower_bound()).min();
        let goal = &mut goals[task.goal];
        if goal.given_bound.max(goal.sum_of_bounds) > best {
            task.is_proven = true;
            continue;
        }
        let found_elsewhere = goal.cost - task.incumbent.cost();
        let needed_elsewhere = goal.sum_of_bounds - task.incumbent.lower_bound();
        task.incumbent.lower_cutoff(best - needed_elsewhere);

        budget.report_plan(best);
        budget.report_bound(goal.lower_bound().min(bound_of_others.unwrap_or(u64::MAX)));
        let highest_bound = if goal.left_out.is_some() { Some(0) } else { bound_of_others };
        let budget = budget.for_part(found_elsewhere, needed_elsewhere, highest_bound);

        // New engines have not waited in the queue for the time of their first step.
        let has_waited = kept.is_some();
        let new = || Scheduler::new(make_engines(index, &task.incumbent));
        let mut scheduler = kept.unwrap_or_else(new);
        let restart = if is_memory_short { time_after_step } else { Duration::ZERO };
        let length = TURN.max(restart.saturating_mul(RESTART_FACTOR));
        let ended =
            task.take_turn(&mut scheduler, length, has_waited, !waiting.is_empty(), &budget);
        goal.cost = found_elsewhere + task.incumbent.cost();
        goal.sum_of_bounds = needed_elsewhere + task.incumbent.lower_bound();
        match ended? {
            Ended::Done => {}
            Ended::Waiting(step) => {
                queue.push(Reverse((task.spent.saturating_add(step), index)));
                waiting.insert(index, scheduler);
            }
            // Its engines are dropped too, since some may have given up for lack of room.
            Ended::Crowded => {
                queue.push(Reverse((time_after_step, index)));
                is_memory_short = true;
            }
        }
    }
    Ok(())
}

impl Task {
    /// A task of `goal`, whose piece has the presses `first` in some plan.
    pub(super) fn new(goal: usize, first: Presses, costs: &Costs) -> Self {
        let incumbent = Incumbent::costing(first, costs);
        Self { goal, is_proven: incumbent.cost() == 0, incumbent, spent: Duration::ZERO }
    }

    /// Takes the step that it has waited for, if any, and then those that end within `length`.
    fn take_turn(
        &mut self,
        scheduler: &mut Scheduler,
        length: Duration,
        mut has_waited: bool,
        shares_memory: bool,
        budget: &Budget,
    ) -> Result<Ended, Stop> {
        let incumbent = &self.incumbent;
        let budget = budget.reporting(incumbent);
        let started = budget.elapsed();
        loop {
            budget.check()?;
            let Some(choice) = scheduler.choose(incumbent, &budget) else { return Ok(Ended::Done) };
            let step = Duration::try_from_secs_f64(choice.seconds).unwrap_or(Duration::MAX);
            let used = budget.elapsed().saturating_sub(started);
            if !std::mem::take(&mut has_waited) && used.saturating_add(step) > length {
                self.spent += used;
                return Ok(Ended::Waiting(step));
            }
            let is_proven = scheduler.take(choice, incumbent, &budget)?;
            let is_crowded = budget.account().take_crowded();
            if is_proven {
                // Either the incumbent is the least plan, or no plan is within the limit.
                incumbent.raise_bound(incumbent.limit() + 1);
            }
            if is_proven || incumbent.lower_bound() > incumbent.limit() {
                self.is_proven = true;
                return Ok(Ended::Done);
            }
            if is_crowded && shares_memory {
                return Ok(Ended::Crowded);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use itertools::Itertools;

    use super::*;
    use crate::search::engine::{Estimate, Outcome};
    use crate::search::memory::Reservation;
    use crate::{Search, SearchOptions};

    const TABLE_BYTES: usize = 1000;

    /// Builds a table in one quick step, and needs it for a slow proof.
    struct Hoarder<'a> {
        /// Each table holds a clone of this, so its count is one more than the tables that exist.
        counter: &'a Rc<()>,
        most_tables: &'a Cell<usize>,
        table: Option<(Reservation, Rc<()>)>,
    }

    impl Engine for Hoarder<'_> {
        fn estimate(&self, _: &Incumbent) -> Estimate {
            Estimate { step: if self.table.is_some() { 5.0 } else { 0.0 }, proof: 5.0 }
        }

        fn step(&mut self, _: &Incumbent, budget: &Budget) -> Result<Outcome, Stop> {
            if self.table.is_some() {
                return Ok(Outcome::Proven);
            }
            self.table = Some((budget.reserve(TABLE_BYTES)?, self.counter.clone()));
            self.most_tables.update(|most| most.max(Rc::strong_count(self.counter) - 1));
            Ok(Outcome::Unfinished)
        }
    }

    #[test]
    fn all_tables_together_keep_to_the_limit_and_each_task_that_fits_alone_is_finished() {
        for (limit, tables, proven) in [(6000, 6, 6), (3500, 3, 6), (1000, 1, 6), (999, 0, 0)] {
            let (counter, most_tables) = (Rc::new(()), Cell::new(0));
            let engines = |_, _: &Incumbent| {
                let hoarder = Hoarder { counter: &counter, most_tables: &most_tables, table: None };
                vec![Box::new(hoarder) as Box<dyn Engine>]
            };
            let rest = Presses::Digits(Vec::new());
            let goal = Goal { rest, cost: 6, sum_of_bounds: 0, given_bound: 0, left_out: None };
            let mut tasks = (0..6)
                .map(|_| Task::new(0, Presses::Digits(vec![1]), &Costs::default()))
                .collect_vec();
            let options = SearchOptions::default().memory_limit(limit);
            let search = Search::new(&options);
            run(&mut [goal], &mut tasks, &engines, &search.budget()).unwrap();
            assert_eq!(most_tables.get(), tables);
            assert_eq!(tasks.iter().filter(|task| task.is_proven).count(), proven);
            assert_eq!(search.budget().check_memory(limit), Ok(()));
        }
    }
}
