//! Any puzzle, as a linear system with an unknown for each button and an equation for each cell.
//!
//! Gaussian elimination gives one plan and the kernel. All plans are that one plus an element of
//! the kernel, and the search looks among those for the fewest presses.

use std::borrow::Cow;
use std::sync::OnceLock;

use grid_core::search::{Budget, Generator, Kernel, Plans, Presses};
use grid_core::{DigitGrid, Error, SearchOptions, Stop};

use super::Method;
use super::system::System;
use crate::model::Model;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most entries in all generators together. A search could not use more in good time.
const MAX_ENTRIES: usize = 1 << 25;
/// The memory for each entry, in the generators and in the engines' copies of them.
const ENTRY_BYTES: usize = 16;
/// The entries between two checks of the memory, which each cost a system call.
const ENTRIES_PER_CHECK: usize = 1 << 17;

pub(crate) struct Elimination {
    model: Model,
    system: System,
    has_kernel: bool,
    is_goal_uniform: bool,
    /// Found by the first search that needs it.
    kernel: OnceLock<Kernel>,
}

impl Elimination {
    pub(crate) fn new(puzzle: &Puzzle, options: &SearchOptions) -> Result<Self, Error> {
        let model = Model::new(puzzle)?;
        let system = System::of_presses(&model, options)?;
        let has_kernel = system.free_columns().next().is_some();
        let is_goal_uniform = puzzle.rules.goals() > 1;
        Ok(Self { model, system, has_kernel, is_goal_uniform, kernel: OnceLock::new() })
    }

    /// Adds the kernel's generators to `generators`, for as long as the budget allows.
    fn find_generators(
        &self,
        generators: &mut Vec<Generator>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut total = 0;
        let mut next_check = ENTRIES_PER_CHECK;
        for (entries, choices) in self.system.generators() {
            total += entries.len();
            generators.push(Generator::new(entries, choices));
            budget.check()?;
            if total > MAX_ENTRIES {
                return Err(Stop::Memory);
            }
            if total >= next_check {
                budget.check_memory(ENTRY_BYTES * total)?;
                next_check = total + ENTRIES_PER_CHECK;
            }
        }
        Ok(())
    }
}

impl Method for Elimination {
    fn nullity(&self) -> Option<usize> {
        (self.model.states == 2).then(|| self.system.free_columns().count())
    }

    fn plans<'a>(
        &'a self,
        change: &'a Picture,
        options: &SearchOptions,
    ) -> Result<Option<Plans<'a>>, Error> {
        let Some(digits) = self.system.solve(|cell| change.at(cell).unwrap_or(0)) else {
            return Ok(None);
        };
        // A press adds at most `widest` to the sum of the cells.
        let widest = self.model.reach.iter().map(Vec::len).fold(1, usize::max) as u64;
        let plans = Plans::new(Presses::Digits(digits)).at_least(change.sum().div_ceil(widest));
        if self.has_kernel && options.wants_any() {
            return Ok(Some(plans.leaving_out(Stop::NotSought)));
        }
        Ok(Some(plans))
    }

    fn kernel(&self, budget: &Budget) -> Option<Cow<'_, Kernel>> {
        if !self.has_kernel || budget.wants_any() {
            return None;
        }
        if let Some(kernel) = self.kernel.get() {
            return Some(Cow::Borrowed(kernel));
        }
        // If this takes too long, the other half of the time goes to the generators found.
        let mut generators = Vec::new();
        let ended = self.find_generators(&mut generators, &budget.share(2));
        let Model { states, reach, places, .. } = &self.model;
        let kernel = Kernel::new(*states, generators, reach, places.as_deref());
        Some(match ended {
            Ok(()) => Cow::Borrowed(self.kernel.get_or_init(|| kernel)),
            Err(stop) => Cow::Owned(kernel.cut_short(stop)),
        })
    }

    /// A witness solves the transposed system: each button's cells have weights that add up to 0.
    /// One more equation asks that the weighted change is not 0, and each such value is tried.
    fn witness(&self, change: &Picture, options: &SearchOptions) -> Result<Picture, Error> {
        let model = &self.model;
        let mut system = System::of_weights(model, options)?;
        if self.is_goal_uniform {
            system.insert(|cell| change.at(cell).is_some().into())?;
        }
        let last = system.insert(|cell| change.at(cell).unwrap_or(0))?;
        let with_sum = |sum| system.solve(|equation| if equation == last { sum } else { 0 });
        let weights = (1..model.states).find_map(with_sum);
        let weights = weights.expect("an unsolvable system always has a witness");
        Ok(change.with_digits(|cell| weights[cell]))
    }
}
