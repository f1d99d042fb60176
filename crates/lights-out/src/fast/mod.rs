//! The fast method, which picks its engine from the puzzle's structure.
//!
//! A plain board goes to [`grid_core::plus`]. Any other is a linear system modulo the number of
//! states, with an unknown for each button and an equation for each cell. Elimination gives one
//! plan and the kernel, whose independent parts are then searched: by the transforms of
//! `grid-core` for two states, and by [`digits`] for more.

mod digits;
mod echelon;
mod kernel;
mod ring;
mod system;

use std::cell::OnceCell;

use grid_core::search::{Budget, Search};
use grid_core::{BitGrid, Bits, Error, SearchOptions, Stop, memory, plus};
use itertools::Itertools;

use crate::model::Model;
use crate::{Goal, Picture, Plan, Puzzle, Solution};
use kernel::{Kernel, Presses};
use ring::Ring;
use system::System;

pub(crate) fn solve(puzzle: &Puzzle, options: &SearchOptions) -> Result<Solution, Error> {
    let search = Search::start(options);
    if puzzle.plain_board().is_some() {
        return solve_plain(puzzle, |board, shift| {
            plus::solve_within(board, &budget_for(puzzle, shift, &search))
        });
    }
    let engine = Engine::for_puzzle(puzzle)?;
    engine.solution(puzzle, engine.plan(puzzle, &search))
}

pub(crate) fn nullity(puzzle: &Puzzle) -> Result<usize, Error> {
    Ok(Engine::for_puzzle(puzzle)?.system.open_columns().count())
}

/// The budget over the search for one of the puzzle's goals. A bound for one says nothing of
/// another.
fn budget_for<'a>(puzzle: &Puzzle, shift: u8, search: &'a Search) -> Budget<'a> {
    match puzzle.shifts().end {
        1 => search.budget(),
        goals => search.budget().share((goals - shift).into()).without_bounds(),
    }
}

/// The best of the plans for several goals. It is proven if no unproven one could still beat it.
fn best_plan(plans: Vec<Plan>) -> Option<Plan> {
    if plans.len() <= 1 {
        return plans.into_iter().next();
    }
    let by_order = |a: &&Plan, b: &&Plan| {
        a.count().cmp(&b.count()).then_with(|| a.presses().cells().cmp(b.presses().cells()))
    };
    let best = plans.iter().min_by(by_order)?;
    let stop = plans.iter().filter(|plan| plan.lower_bound() <= best.count()).find_map(Plan::stop);
    Some(Plan::searched(best.presses().clone(), plans.iter().map(Plan::lower_bound).min()?, stop))
}

/// Solves a plain board for each of its goals, given a solver that puts lights out.
///
/// The all-on board can always be solved, so both uniform goals can be reached or neither can, and
/// a witness against one has an even number of cells and rules out the other.
pub(crate) fn solve_plain(
    puzzle: &Puzzle,
    solve: impl Fn(&BitGrid, u8) -> Result<grid_core::Solution, Error>,
) -> Result<Solution, Error> {
    let board = puzzle.plain_board().expect("the caller checked that the board is plain");
    let solve_for = |shift: u8| {
        if shift == 0 && matches!(puzzle.rules.goal, Goal::State(0) | Goal::Uniform) {
            return solve(board, shift);
        }
        memory::ensure(3 * board.bytes())?;
        let mut change = match &puzzle.rules.goal {
            Goal::Board(goal) => {
                goal.as_bits().expect("the goal has the board's shape and states").bits().clone()
            }
            _ => Bits::from_words(vec![u64::MAX; board.bits().words().len()], board.bits().len()),
        };
        change ^= board.bits();
        solve(&BitGrid::from_bits(board.rows(), board.cols(), change), shift)
    };
    let first = solve_for(0)?.map(Picture::from);
    if puzzle.shifts().end == 1 || first.plan().is_none() {
        return Ok(first);
    }
    let second = solve_for(1)?.map(Picture::from);
    memory::ensure(3 * board.bytes())?;
    let plans = [&first, &second].into_iter().filter_map(Solution::plan).cloned().collect();
    Ok(best_plan(plans).map_or(second, |plan| Solution::solved(first.nullity(), plan)))
}

/// The algebra of one shape of puzzle.
pub(crate) struct Engine {
    model: Model,
    system: System,
    /// Whether there is a right side for each cell, and not just for one puzzle.
    is_reusable: bool,
    kernel: OnceCell<Kernel>,
}

impl Engine {
    /// An engine for this puzzle alone. Its right sides are the change, and a 1 in each cell.
    fn for_puzzle(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::new(puzzle, false, |cell| {
            vec![puzzle.change(cell, 0), puzzle.board.at(cell).is_some().into()]
        })
    }

    /// An engine for every puzzle with this one's shape and wiring.
    pub(crate) fn for_shape(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::new(puzzle, true, |cell| {
            (0..puzzle.board.len()).map(|other| (other == cell).into()).collect()
        })
    }

    fn new(
        puzzle: &Puzzle,
        is_reusable: bool,
        right: impl Fn(usize) -> Vec<u8>,
    ) -> Result<Self, Error> {
        let model = Model::new(puzzle)?;
        let ring = Ring::new(model.states);
        let system = System::new(ring.clone(), &model.reached_by(), &model.reach, |cell| {
            ring.vector(&right(cell))
        })?;
        Ok(Self { model, system, is_reusable, kernel: OnceCell::new() })
    }

    /// The best plan, if there is one.
    pub(crate) fn plan(&self, puzzle: &Puzzle, search: &Search) -> Option<Plan> {
        let widest = self.model.reach.iter().map(Vec::len).fold(1, usize::max) as u64;
        let plan_for = |shift: u8| {
            let changes =
                (0..self.model.cells).map(|cell| puzzle.change(cell, shift)).collect_vec();
            let digits = self.system.solve(&if self.is_reusable {
                changes.clone()
            } else {
                vec![1, shift]
            })?;
            let presses = self.minimise(digits, &budget_for(puzzle, shift, search));
            // A press adds at most `widest` to the sum of the cells.
            let lower_bound = presses.lower_bound.max(kernel::count(&changes).div_ceil(widest));
            Some(Plan::searched(puzzle.plan_of(&presses.digits), lower_bound, presses.stop))
        };
        best_plan(puzzle.shifts().filter_map(plan_for).collect())
    }

    fn minimise(&self, digits: Vec<u8>, budget: &Budget) -> Presses {
        let count = kernel::count(&digits);
        if count == 0 || self.system.open_columns().next().is_none() {
            return Presses { digits, lower_bound: count, stop: None };
        }
        if budget.wants_any() {
            return Presses { digits, lower_bound: 0, stop: Some(Stop::NotSought) };
        }
        budget.report_plan(count);
        match self.kernel.get().ok_or_else(|| Kernel::new(&self.system, &budget.share(2))) {
            Ok(kernel) => kernel.minimise(&self.model, digits, budget),
            Err(kernel) if kernel.cut_short.is_some() => {
                kernel.minimise(&self.model, digits, budget)
            }
            Err(kernel) => self.kernel.get_or_init(|| kernel).minimise(&self.model, digits, budget),
        }
    }

    /// The solution that `plan` makes, with a witness if it is `None`.
    pub(crate) fn solution(&self, puzzle: &Puzzle, plan: Option<Plan>) -> Result<Solution, Error> {
        let nullity = (self.model.states == 2).then(|| self.system.open_columns().count());
        Ok(match plan {
            Some(plan) => Solution::solved(nullity, plan),
            None => Solution::impossible(nullity, self.witness(puzzle)?),
        })
    }

    /// Weights on the cells that every button sums to 0, and the needed change does not.
    ///
    /// That is the transposed system, with one more equation for the change. The sums that the
    /// change can take are the multiples of some divisor of the modulus, so each is tried.
    fn witness(&self, puzzle: &Puzzle) -> Result<Picture, Error> {
        let ring = Ring::new(self.model.states);
        let mut system =
            System::new(ring.clone(), &self.model.reach, &self.model.reached_by(), |_| {
                ring.zeros(1)
            })?;
        if puzzle.rules.goal == Goal::Uniform {
            system.insert(|cell| puzzle.board.at(cell).is_some().into(), &[0])?;
        }
        system.insert(|cell| puzzle.change(cell, 0), &[1])?;
        let weights = (1..ring.modulus).find_map(|sum| system.solve(&[sum]));
        let weights =
            weights.expect("what no presses reach, some weights tell from all that they do");
        Ok(puzzle.board.with_digits(|cell| weights[cell]))
    }
}
