//! All the plans that have the fewest presses, and their forms as text.

use std::io::{self, Write};

use grid_core::search::{Budget, Search};
use grid_core::text::plural;
use grid_core::{Error, SearchOptions, require};
use num_bigint::BigUint;
use problem_kit::Unproven;
use problem_kit::flips::{self, Listing};

use crate::method::{Best, Method};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Solution;
use crate::solver::{self, Solver};

/// More plans than this are more than a person will read.
const MAX_LISTED_PLANS: usize = 1000;
/// This many cells are about 10 MB of text.
const MAX_LISTED_CELLS: usize = 10_000_000;

/// A solution with its *ties*: all the plans that have as few presses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ties {
    solution: Solution,
    count: Option<BigUint>,
    plans: Vec<Picture>,
}

impl Ties {
    /// The first plan, or the witness. If the search ended early, the plan's `stop` says why.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The exact number of plans that have the fewest presses. It is 0 if there is no plan, and
    /// `None` if the search ended early.
    pub fn count(&self) -> Option<&BigUint> {
        self.count.as_ref()
    }

    /// The first of those plans, in reading order. If the search ended early, this is only the best
    /// plan found.
    pub fn plans(&self) -> &[Picture] {
        &self.plans
    }
}

impl Puzzle {
    /// Finds the fewest presses, counts the plans that have so few, and lists the first `limit` of
    /// them. With a uniform goal, the plans that end in any state count.
    ///
    /// ```
    /// use lights_out::{BigUint, Puzzle, SearchOptions};
    ///
    /// let puzzle: Puzzle = "#####/#####/#####/#####/#####".parse()?;
    /// let ties = puzzle.solve_all(3, &SearchOptions::default())?;
    /// assert_eq!(ties.solution().plan().unwrap().count(), 15);
    /// assert_eq!(ties.count(), Some(&BigUint::from(4u8)));
    /// assert_eq!(ties.plans().len(), 3);
    /// # Ok::<(), lights_out::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the order of the presses matters, or the work does not fit in memory.
    ///
    /// # Complexity
    /// About two searches for the fewest presses, which share the time limit.
    pub fn solve_all(&self, limit: usize, options: &SearchOptions) -> Result<Ties, Error> {
        let search = Search::new(options);
        solve_all(&Method::new(self, &search.budget())?, self, &self.board, limit, &search.budget())
    }

    /// A `limit` for [`Self::solve_all`] that keeps the list readable: 1,000 plans, or fewer if they
    /// would have more than 10⁷ cells together.
    pub fn usual_listing_limit(&self) -> usize {
        let (rows, cols) = self.plan_size();
        (MAX_LISTED_CELLS / (rows * cols)).clamp(1, MAX_LISTED_PLANS)
    }

    /// Writes the number of presses, the number of ties, and each listed plan after a blank line. A
    /// last line says how many plans are left out, if any are. With no plan, it writes `IMPOSSIBLE`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_ties(&self, ties: &Ties, mut out: impl Write) -> io::Result<()> {
        let Some(plan) = ties.solution.plan() else {
            return self.write_solution(&ties.solution, out);
        };
        writeln!(out, "{}", plan.count())?;
        match &ties.count {
            Some(count) => writeln!(out, "{count}")?,
            None => writeln!(out, "The number of ties is not proven.")?,
        }
        for presses in &ties.plans {
            writeln!(out)?;
            if self.rules.have_steps() {
                self.write_steps(&self.steps_of(presses), &mut out)?;
            } else {
                self.geometry.write_plan(presses, &mut out)?;
            }
        }
        if let Some(count) = &ties.count
            && *count > ties.plans.len().into()
        {
            writeln!(out, "\nLeft out: {}.", plural(count - ties.plans.len(), "more plan"))?;
        }
        Ok(())
    }

    /// Like [`Self::write_json`], with the keys `ties` and `plans` if there is a plan.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_ties_json(&self, ties: &Ties, mut out: impl Write) -> io::Result<()> {
        let mut extras = self.extras(&ties.solution);
        extras.listing = Some(Listing { ties: ties.count(), plans: &ties.plans });
        flips::write_json_with_extras(&mut out, &ties.solution, self.geometry.row_writer(), extras)
    }
}

impl Solver {
    /// Like [`Puzzle::solve_all`], for the position `board`.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_all(
        &self,
        board: &Picture,
        limit: usize,
        options: &SearchOptions,
    ) -> Result<Ties, Error> {
        self.puzzle.check_position(board)?;
        solve_all(&self.method, &self.puzzle, board, limit, &Search::new(options).budget())
    }
}

fn solve_all(
    method: &Method,
    puzzle: &Puzzle,
    board: &Picture,
    limit: usize,
    budget: &Budget,
) -> Result<Ties, Error> {
    require!(
        !puzzle.rules.are_ordered(),
        "`all` lists sets of presses, so it takes no `no-wrap` or `lit-only`, in which their order matters"
    );
    let Best { plan, ties } = match method.search(puzzle, board, Some(limit), budget)? {
        Ok(best) => best,
        Err(reason) => {
            let solution = solver::unsolved(method, puzzle, board, reason, budget)?;
            let count = Unproven::of(&solution).is_none().then_some(BigUint::ZERO);
            return Ok(Ties { solution, count, plans: Vec::new() });
        }
    };
    let (count, plans) = match ties {
        Some((count, plans)) => (Some(count), plans),
        None if limit == 0 => (None, Vec::new()),
        None => (None, vec![plan.presses().clone()]),
    };
    Ok(Ties { solution: Solution::solved(method.nullity(), plan), count, plans })
}
