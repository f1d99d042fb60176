//! Any puzzle, as a linear system with an unknown for each button and an equation for each cell.
//!
//! Gaussian elimination gives one plan and the kernel. All plans are that one plus an element of
//! the kernel, and the search looks among those for the fewest presses.

use std::sync::OnceLock;

use grid_core::search::Budget;
use grid_core::{DigitGrid, Error, Stop};

use super::Method;
use super::kernel::{self, Kernel, Presses};
use super::ring::Ring;
use super::system::System;
use crate::model::Model;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Plan;

pub(crate) struct Elimination {
    puzzle: Puzzle,
    model: Model,
    system: System,
    /// Found by the first search that needs it.
    kernel: OnceLock<Kernel>,
}

impl Elimination {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let model = Model::new(puzzle)?;
        let system = System::new(Ring::new(model.states), &model.reached_by(), &model.reach)?;
        Ok(Self { puzzle: puzzle.clone(), model, system, kernel: OnceLock::new() })
    }

    /// The best plan that makes the same change as `digits`.
    fn minimise(&self, digits: Vec<u8>, budget: &Budget) -> Presses {
        let count = kernel::count(&digits);
        if count == 0 || self.system.free_columns().next().is_none() {
            return Presses { digits, lower_bound: count, stop: None };
        }
        if budget.wants_any() {
            return Presses { digits, lower_bound: 0, stop: Some(Stop::NotSought) };
        }
        budget.report_plan(count);
        if self.kernel.get().is_none() {
            let kernel = Kernel::new(&self.system, &budget.share(2));
            if kernel.cut_short.is_some() {
                return kernel.minimise(&self.model, digits, budget);
            }
            self.kernel.get_or_init(|| kernel);
        }
        self.kernel.wait().minimise(&self.model, digits, budget)
    }
}

impl Method for Elimination {
    fn nullity(&self) -> Option<usize> {
        (self.model.states == 2).then(|| self.system.free_columns().count())
    }

    fn fewest(&self, change: &Picture, budget: &Budget) -> Result<Option<Plan>, Error> {
        let Some(digits) = self.system.solve(|cell| change.at(cell).unwrap_or(0)) else {
            return Ok(None);
        };
        let presses = self.minimise(digits, budget);
        // A press adds at most `widest` to the sum of the cells.
        let widest = self.model.reach.iter().map(Vec::len).fold(1, usize::max) as u64;
        let lower_bound = presses.lower_bound.max(change.sum().div_ceil(widest));
        Ok(Some(Plan::searched(self.puzzle.plan_of(&presses.digits), lower_bound, presses.stop)))
    }

    /// A witness solves the transposed system: each button's cells have weights that add up to 0.
    /// One more equation asks that the weighted change is not 0, and each such value is tried.
    fn witness(&self, change: &Picture) -> Result<Picture, Error> {
        let model = &self.model;
        let mut system = System::new(Ring::new(model.states), &model.reach, &model.reached_by())?;
        if self.puzzle.rules.goals() > 1 {
            system.insert(|cell| change.at(cell).is_some().into())?;
        }
        let last = system.insert(|cell| change.at(cell).unwrap_or(0))?;
        let with_sum = |sum| system.solve(|equation| if equation == last { sum } else { 0 });
        let weights = (1..model.states).find_map(with_sum);
        let weights = weights.expect("an unsolvable system always has a witness");
        Ok(change.with_digits(|cell| weights[cell]))
    }
}
