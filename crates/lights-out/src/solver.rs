//! Solving one position, or many of one shape.

use std::fmt;

use grid_core::search::{Budget, Search};
use grid_core::{Error, NoPlan, SearchOptions, plus, require};

use crate::method::{self, Method};
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solution::{Plan, Solution};

/// Solves many positions of one puzzle, with the algebra done only once.
///
/// ```
/// use lights_out::{Puzzle, SearchOptions, Solver};
///
/// let mut puzzle: Puzzle = "000/000/000".parse()?;
/// let solver = Solver::new(&puzzle)?;
/// for (presses, col) in (1..).zip(0..3) {
///     puzzle.press(0, col)?;
///     let plan = solver.plan(puzzle.board(), &SearchOptions::default())?;
///     assert_eq!(plan.map(|plan| plan.count()), Some(presses));
/// }
/// # Ok::<(), lights_out::Error>(())
/// ```
pub struct Solver {
    pub(crate) puzzle: Puzzle,
    pub(crate) method: Method,
}

impl Solver {
    /// The solver for the shape, the buttons and the rules of `puzzle`. Its states don't matter.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(width² / 64) on a plain board, and O(cells · width²) on another.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::with_options(puzzle, &SearchOptions::default())
    }

    /// Like [`Self::new`], but `options` can [cancel](SearchOptions::cancel_on) the algebra.
    ///
    /// # Errors
    /// If the work does not fit in memory, or is cancelled.
    pub fn with_options(puzzle: &Puzzle, options: &SearchOptions) -> Result<Self, Error> {
        let method = Method::for_many(puzzle, &Search::new(options).budget())?;
        Ok(Self { puzzle: puzzle.clone(), method })
    }

    /// The dimension of the presses that change nothing, if there are two states. Each goal that can
    /// be reached has 2 to this power plans.
    pub fn nullity(&self) -> Option<usize> {
        self.method.nullity()
    }

    /// The fewest presses from `board` to the goal, or a witness that no presses will do.
    ///
    /// # Errors
    /// If `board` has another shape or a state that does not exist, or the work does not fit in
    /// memory.
    pub fn solve(&self, board: &Picture, options: &SearchOptions) -> Result<Solution, Error> {
        self.puzzle.check_position(board)?;
        solve(&self.method, &self.puzzle, board, &Search::new(options).budget())
    }

    /// Like [`Self::solve`], but an unsolvable board gives `None`. That saves finding the witness,
    /// which takes another elimination.
    ///
    /// # Errors
    /// As for [`Self::solve`], and if a search stops with neither a plan nor a proof that there is none.
    pub fn plan(&self, board: &Picture, options: &SearchOptions) -> Result<Option<Plan>, Error> {
        match self.search(board, options)? {
            Err(NoPlan::Stopped { stop, .. }) => {
                Err(Error::Invalid(format!("no plan was found, but there may be one: {stop}")))
            }
            found => Ok(found.ok()),
        }
    }

    /// The best plan, or the reason that there is none.
    pub(crate) fn search(
        &self,
        board: &Picture,
        options: &SearchOptions,
    ) -> Result<Result<Plan, NoPlan>, Error> {
        self.puzzle.check_position(board)?;
        let found =
            self.method.search(&self.puzzle, board, None, &Search::new(options).budget())?;
        Ok(found.map(|best| best.plan))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

impl Puzzle {
    /// Finds the fewest presses, or a witness that no presses will do. For many positions of one
    /// shape, a [`Solver`] is faster.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// Some plan takes O(cells / 64) on a plain board, and O(cells · width²) on another. The search
    /// for the fewest is exponential in the largest independent part of the kernel.
    pub fn solve(&self, options: &SearchOptions) -> Result<Solution, Error> {
        let search = Search::new(options);
        solve(&Method::new(self, &search.budget())?, self, &self.board, &search.budget())
    }

    /// Gives the same solution by trying every first row.
    ///
    /// # Errors
    /// Unless the board is plain, and 2^columns · rows is at most 2²⁹.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        if self.plain_board().is_none() {
            let limits = "two states, plus, no wrap, no missing cell, no other rule";
            let message = format!("the textbook method takes plain boards only: {limits}");
            return Err(Error::Invalid(message));
        }
        let mut plans = Vec::new();
        for change in method::toggles(self, &self.board)? {
            plans.extend(plus::solve_textbook(&change)?.plan().map(|plan| plan.presses().clone()));
        }
        // Trying every first row leaves no short proof, so the witness comes from the fast method.
        let any = self.solve(&SearchOptions::default().any(true))?;
        Ok(match plans.into_iter().min_by(|a, b| a.bits().cmp_as_plan(b.bits())) {
            Some(best) => Solution::solved(any.nullity(), Plan::proven(best.into())),
            None => any,
        })
    }
}

impl Rules {
    /// The dimension of the presses that change nothing on a full board of this size. A hex board
    /// has `rows` rows of `cols` cells, with every second row indented. A graph has its own size,
    /// so it ignores this one.
    ///
    /// # Errors
    /// Unless there are two states, and the size is within the limits of a [`Puzzle`].
    pub fn nullity(&self, rows: usize, cols: usize) -> Result<usize, Error> {
        require!(
            self.modulus() == 2 && !self.counters,
            "the nullity is defined for two states only"
        );
        self.check_size(rows, cols, false)?;
        if self.are_plain() {
            return plus::nullity(rows, cols);
        }
        let puzzle = Puzzle::from_picture(self.blank_board(rows, cols)?, self.clone())?;
        Ok(Solver::new(&puzzle)?.nullity().expect("there are two states"))
    }
}

/// Solves `board` with the buttons and the rules of `puzzle`.
fn solve(
    method: &Method,
    puzzle: &Puzzle,
    board: &Picture,
    budget: &Budget,
) -> Result<Solution, Error> {
    match method.search(puzzle, board, None, budget)? {
        Ok(best) => Ok(Solution::solved(method.nullity(), best.plan)),
        Err(reason) => unsolved(method, puzzle, board, reason, budget),
    }
}

/// The solution for a `board` that has no plan for this `reason`.
pub(crate) fn unsolved(
    method: &Method,
    puzzle: &Puzzle,
    board: &Picture,
    reason: NoPlan,
    budget: &Budget,
) -> Result<Solution, Error> {
    let grid = match reason {
        NoPlan::Witness => method.witness(puzzle, board, budget)?,
        _ => board.with_digits(|_| 0),
    };
    Ok(Solution::unsolved(method.nullity(), reason, grid))
}
