//! Solving: choosing a method, trying each goal, and keeping the best plan.

use std::fmt;

use grid_core::search::Search;
use grid_core::{Error, SearchOptions, plus, require};

use crate::fast::Method;
use crate::fast::elimination::Elimination;
use crate::fast::plain::Plain;
use crate::fast::table::Table;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solution::{Plan, Solution};
use crate::textbook::Textbook;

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
    method: Box<dyn Method>,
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
        Ok(Self { puzzle: puzzle.clone(), method: Table::over(method_for(puzzle)?, puzzle)? })
    }

    /// The dimension of the presses that change nothing, if there are two states.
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
        solve(&*self.method, board, &self.puzzle.rules, &Search::start(options))
    }

    /// Like [`Self::solve`], but an unsolvable board gives `None`. That saves finding the witness,
    /// which takes another elimination.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn plan(&self, board: &Picture, options: &SearchOptions) -> Result<Option<Plan>, Error> {
        self.puzzle.check_position(board)?;
        best_plan(&*self.method, board, &self.puzzle.rules, &Search::start(options))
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
        let search = Search::start(options);
        solve(&*method_for(self)?, &self.board, &self.rules, &search)
    }

    /// Gives the same solution by trying every first row.
    ///
    /// # Errors
    /// Unless the board is plain, and 2^columns · rows is at most 2²⁹.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let Some(board) = self.plain_board() else {
            let limits = "two states, plus, no wrap, no missing cell";
            let message = format!("the textbook method takes plain boards only: {limits}");
            return Err(Error::Invalid(message));
        };
        let options = SearchOptions::default();
        solve(&Textbook::new(board)?, &self.board, &self.rules, &Search::start(&options))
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
        require!(self.states == 2, "the nullity is defined for two states only");
        self.check_size(rows, cols, false)?;
        if self.are_plain() {
            return plus::nullity(rows, cols);
        }
        let puzzle = Puzzle::from_picture(self.blank_board(rows, cols)?, self.clone())?;
        Ok(method_for(&puzzle)?.nullity().expect("there are two states"))
    }
}

fn method_for(puzzle: &Puzzle) -> Result<Box<dyn Method>, Error> {
    Ok(match puzzle.plain_board() {
        Some(board) => Box::new(Plain::new(board)?),
        None => Box::new(Elimination::new(puzzle)?),
    })
}

fn solve(
    method: &dyn Method,
    board: &Picture,
    rules: &Rules,
    search: &Search,
) -> Result<Solution, Error> {
    Ok(match best_plan(method, board, rules, search)? {
        Some(plan) => Solution::solved(method.nullity(), plan),
        None => Solution::impossible(method.nullity(), method.witness(&*rules.change(board, 0)?)?),
    })
}

/// The best plan over all the boards that count as the goal.
fn best_plan(
    method: &dyn Method,
    board: &Picture,
    rules: &Rules,
    search: &Search,
) -> Result<Option<Plan>, Error> {
    let goals = rules.goals();
    if goals == 1 {
        return method.fewest(&*rules.change(board, 0)?, &search.budget());
    }
    let mut plans = Vec::new();
    for goal in 0..goals {
        // A lower bound for one goal says nothing about another, so none is reported.
        let budget = search.budget().share((goals - goal).into()).without_bounds();
        plans.extend(method.fewest(&*rules.change(board, goal)?, &budget)?);
    }
    let by_order = |a: &&Plan, b: &&Plan| {
        a.count().cmp(&b.count()).then_with(|| a.presses().cells().cmp(b.presses().cells()))
    };
    let Some(best) = plans.iter().min_by(by_order) else { return Ok(None) };
    // The best plan is proven unless an unfinished search could still match or beat it.
    let stop = plans.iter().filter(|plan| plan.lower_bound() <= best.count()).find_map(Plan::stop);
    let lower_bound = plans.iter().map(Plan::lower_bound).fold(best.count(), u64::min);
    grid_core::memory::ensure(best.presses().len() / 8)?;
    Ok(Some(Plan::searched(best.presses().clone(), lower_bound, stop)))
}
