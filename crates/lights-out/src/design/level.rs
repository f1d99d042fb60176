//! A position with a proven par.

use grid_core::search::Budget;
use grid_core::{Error, NoPlan, SearchOptions, Stop};
use num_bigint::BigUint;

use super::rating::Rating;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Plan;
use crate::solver::Solver;

/// A solvable position, with its proven fewest presses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    puzzle: Puzzle,
    plan: Plan,
    pub(super) rating: Option<Rating>,
}

impl Level {
    /// The position, with its buttons and its rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fewest presses that solve it. If the buttons have costs, it is the least total cost.
    pub fn par(&self) -> u64 {
        self.plan.cost().unwrap_or(self.plan.count())
    }

    /// How often the level's plan presses each button.
    pub fn presses(&self) -> &Picture {
        self.plan.presses()
    }

    /// The plan that [`Puzzle::solve`] gives. [`Puzzle::steps`] has its presses in order.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What it is like to play. `None` unless that was [asked for](crate::LevelOptions::rated), or if
    /// the search ended while it was rated.
    pub fn rating(&self) -> Option<&Rating> {
        self.rating.as_ref()
    }
}

/// Why the work on levels can't go on.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    Failed(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Stopped(Stop::Cancelled),
            error => Self::Failed(error),
        }
    }
}

/// Proves the pars of many positions, all within one budget.
pub(crate) struct Prover<'a> {
    solver: Solver,
    options: SearchOptions,
    pub(crate) budget: Budget<'a>,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(
        puzzle: &Puzzle,
        options: &SearchOptions,
        budget: Budget<'a>,
    ) -> Result<Self, Error> {
        let solver = Solver::with_options(puzzle, options)?;
        // The progress of one proof among thousands is of no interest.
        Ok(Self { solver, options: options.clone().any(false).on_progress(|_| {}), budget })
    }

    /// The level that `board` makes, if it can be solved.
    pub(crate) fn level(&self, board: Picture) -> Result<Option<Level>, Halt> {
        self.budget.check()?;
        let options = self.options.clone().time_limit(self.budget.time_left());
        let plan = match self.solver.search(&board, &options)? {
            Ok(plan) => plan,
            Err(NoPlan::Stopped { stop, .. }) => return Err(stop.into()),
            Err(_) => return Ok(None),
        };
        match plan.stop() {
            Some(stop) => Err(stop.into()),
            None => Ok(Some(Level {
                puzzle: self.solver.puzzle.with_board(board)?,
                plan,
                rating: None,
            })),
        }
    }

    /// The level of a `board` that presses have made from the goal.
    pub(crate) fn solvable(&self, board: Picture) -> Result<Level, Halt> {
        Ok(self.level(board)?.expect("presses can be undone"))
    }

    /// The number of shortest plans of a solvable `board`. The order of presses must not matter.
    pub(super) fn ties(&self, board: &Picture) -> Result<BigUint, Halt> {
        let options = self.options.clone().time_limit(self.budget.time_left());
        let ties = self.solver.solve_all(board, 0, &options)?;
        let stop = ties.solution().plan().and_then(Plan::stop).unwrap_or(Stop::TimeLimit);
        Ok(ties.count().ok_or(stop)?.clone())
    }

    /// The goal itself, which needs no time.
    pub(crate) fn trivial(&self, goal: Picture) -> Result<Level, Error> {
        let plan = self.solver.plan(&goal, &self.options)?.expect("the goal is solved");
        Ok(Level { puzzle: self.solver.puzzle.with_board(goal)?, plan, rating: None })
    }
}
