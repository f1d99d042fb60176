//! The algebra for one shape of puzzle, and asking it about one position.
//!
//! Let A be the matrix of the wiring. Pressing the buttons x times adds A·x to the board, so a plan
//! is a solution of A·x = goal − board, modulo the number of states. That right side is the *change*.
//! If a press subtracts, the change has the other sign, and A stays the same.

use std::borrow::Cow;
use std::sync::Arc;

use decoder::Decoder;
use grid_core::search::{self, Budget, Plans, Presses, Ties};
use grid_core::{BitGrid, Error, Plan, plus};
use itertools::Itertools;

use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// A plain board of up to this many cells and this nullity is quicker in the decoder's table.
const MAX_TABLE_CELLS: usize = 128;
const MAX_TABLE_NULLITY: usize = 10;

/// The best plan, and its ties if they were wanted and are proven.
type Best = (Plan<Presses>, Option<Ties>);

pub(crate) enum Method {
    /// The plain board, by light chasing and polynomials. Fliptile shares this method.
    Plain(plus::Solver),
    /// Any puzzle, by Gaussian elimination.
    General(Box<Decoder>),
}

impl Method {
    /// The quickest method for one position of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        Ok(match puzzle.plain_board() {
            Some(board) => Self::Plain(plus::Solver::new(board.rows(), board.cols())?),
            None => Self::General(Box::new(decoder_of(puzzle, budget)?)),
        })
    }

    /// The quickest method for many positions.
    pub(crate) fn for_many(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let decoder = match Self::new(puzzle, budget)? {
            Self::General(decoder) => *decoder,
            Self::Plain(solver)
                if puzzle.board.len() <= MAX_TABLE_CELLS
                    && solver.nullity() <= MAX_TABLE_NULLITY =>
            {
                decoder_of(puzzle, budget)?
            }
            plain => return Ok(plain),
        };
        Ok(Self::General(Box::new(decoder.tabulated())))
    }

    /// The dimension of the kernel, if there are two states.
    pub(crate) fn nullity(&self) -> Option<usize> {
        match self {
            Self::Plain(solver) => Some(solver.nullity()),
            Self::General(decoder) => decoder.nullity(),
        }
    }

    /// The best plan from `board` to any goal of `puzzle`. With `listed`, also its ties, of which so
    /// many are listed. `None` if no goal can be reached.
    pub(crate) fn search(
        &self,
        puzzle: &Puzzle,
        board: &Picture,
        listed: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Best>, Error> {
        match self {
            Self::Plain(solver) => {
                let changes = toggles(puzzle, board)?;
                let mut goals = Vec::new();
                for change in &changes {
                    goals.extend(solver.plans(change, budget.wants_any())?);
                }
                Ok(best_of(goals, listed, budget))
            }
            Self::General(decoder) => {
                let targets = targets(puzzle, board);
                let found = match listed {
                    Some(listed) => decoder.solve_with_ties(&targets, listed, budget)?,
                    None => decoder.solve(&targets, budget)?.map(|plan| (plan, None)),
                };
                Ok(found.map(|(plan, ties)| (plan.into(), ties)))
            }
        }
    }

    /// The proof that `board` has no plan. For a uniform goal, its weights add up to 0.
    pub(crate) fn witness(
        &self,
        puzzle: &Puzzle,
        board: &Picture,
        budget: &Budget,
    ) -> Result<Picture, Error> {
        // The all-on plain board can always be solved (Sutner, 1989). So each of its witnesses has an
        // even number of cells, and serves both uniform goals.
        let plain = |solver: &plus::Solver| Ok(solver.witness(&toggles(puzzle, board)?[0])?.into());
        match (self, puzzle.plain_board()) {
            (Self::Plain(solver), _) => plain(solver),
            // A board has the same witness in a batch as it has alone.
            (_, Some(lit)) => plain(&plus::Solver::new(lit.rows(), lit.cols())?),
            (Self::General(decoder), None) => {
                let ones = board.cells().map(|state| state.is_some().into()).collect_vec();
                let ignored = (puzzle.rules.goals() > 1).then_some(&ones[..]);
                let weights = decoder.witness(&targets(puzzle, board)[0], ignored, budget)?;
                Ok(board.with_digits(|cell| weights[cell] as u8))
            }
        }
    }
}

fn decoder_of(puzzle: &Puzzle, budget: &Budget) -> Result<Decoder, Error> {
    Decoder::new(Arc::new(puzzle.matrix()?), budget)
}

fn best_of(goals: Vec<Plans>, listed: Option<usize>, budget: &Budget) -> Option<Best> {
    match listed {
        Some(listed) => search::fewest_with_ties(goals, listed, budget),
        None => search::fewest(goals, budget).map(|plan| (plan, None)),
    }
}

/// The change from `board` to each goal of `puzzle`.
pub(crate) fn targets(puzzle: &Puzzle, board: &Picture) -> Vec<Vec<u16>> {
    let rules = &puzzle.rules;
    let states = u16::from(rules.states);
    let target = |goal| {
        // A batch comes here a million times, so two states take a short cut through their bits.
        if let (Some(lit), 2) = (board.as_bits(), states)
            && let Ok(toggles) = rules.toggles(lit, goal)
        {
            return toggles.bits().iter().map(u16::from).collect();
        }
        let change = |(cell, state): (usize, Option<u8>)| {
            let wanted = rules.goal_state(goal, cell);
            let rise = u16::from(wanted) + states - u16::from(state.unwrap_or(wanted));
            // A step of 1 or of −1 is its own inverse, so to divide by it is to multiply by it.
            rise * u16::from(rules.step()) % states
        };
        board.cells().enumerate().map(change).collect()
    };
    (0..rules.goals()).map(target).collect()
}

/// The same for a plain board, 64 cells at a time: the cells to toggle.
pub(crate) fn toggles<'a>(
    puzzle: &Puzzle,
    board: &'a Picture,
) -> Result<Vec<Cow<'a, BitGrid>>, Error> {
    let lit = board.as_bits().expect("a plain board has two states and no missing cell");
    (0..puzzle.rules.goals()).map(|goal| puzzle.rules.toggles(lit, goal)).collect()
}
