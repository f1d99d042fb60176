//! The positions of one shape of puzzle, seen as the plans that solve them.

use std::sync::Arc;

use decoder::{Decoder, Matrix};
use grid_core::search::Budget;
use grid_core::{Error, Stop, memory, require};
use itertools::Itertools;

use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most digits in all directions together.
const MAX_DIGITS: usize = 1 << 26;

/// Presses that turn a plan into another plan for the same position.
#[derive(Clone, Debug)]
pub(crate) struct Direction {
    /// One for each button.
    pub(crate) digits: Vec<u8>,
    /// Sums take it from 0 to `choices` − 1 times.
    pub(crate) choices: u8,
}

pub(crate) struct Space {
    pub(crate) puzzle: Puzzle,
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) states: u8,
    /// Generators of the kernel. Each element of it is exactly one sum of their multiples.
    pub(crate) quiet: Vec<Direction>,
    /// The choices of every generator, also of those that are missing from `quiet`.
    pub(crate) choices: Vec<u8>,
    /// False if the kernel is too large to write out, so that `quiet` has only some generators.
    pub(crate) is_complete: bool,
    /// For a uniform goal: the presses from one uniform board to the next that can be reached.
    pub(crate) to_other_goals: Option<Direction>,
}

impl Space {
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let most = Puzzle::MAX_CELLS;
        require!(puzzle.board.len() <= most, "a board to design for may have at most {most} cells");
        require!(puzzle.rules.are_classic(), "these rules can't be designed for");
        let matrix = Arc::new(puzzle.matrix()?);
        let decoder = Decoder::new(matrix.clone(), budget)?;
        let (buttons, states) = (matrix.columns(), puzzle.rules.get_states());
        let choices = decoder.kernel_choices().into_iter().map(|count| count as u8).collect_vec();
        let count = choices.len().min(MAX_DIGITS / buttons);
        memory::ensure(count * buttons)?;
        let mut quiet = Vec::new();
        for (entries, choices) in decoder.kernel().take(count) {
            if budget.check() == Err(Stop::Cancelled) {
                return Err(Error::Cancelled);
            }
            let mut digits = vec![0; buttons];
            for (button, digit) in entries {
                digits[button as usize] = digit as u8;
            }
            quiet.push(Direction { digits, choices: choices as u8 });
        }
        // The amounts that can be added to every cell are the multiples of the least one.
        let to_other_goals = puzzle.rules.goal_numbers().skip(1).find_map(|amount| {
            let target = puzzle.board.cells().map(|state| state.map_or(0, |_| amount.into()));
            let digits = decoder.any_plan(&target.collect_vec())?;
            let digits = digits.into_iter().map(|digit| digit as u8).collect();
            Some(Direction { digits, choices: states / amount })
        });
        let is_complete = count == choices.len();
        Ok(Self {
            puzzle: puzzle.clone(),
            matrix,
            states,
            quiet,
            choices,
            is_complete,
            to_other_goals,
        })
    }

    /// All the plans of a position are any one of them plus a sum of these.
    pub(crate) fn directions(&self) -> impl Iterator<Item = &Direction> + Clone {
        self.quiet.iter().chain(&self.to_other_goals)
    }

    pub(crate) fn buttons(&self) -> usize {
        self.matrix.columns()
    }

    /// The position that `plan` solves.
    pub(crate) fn board_of(&self, plan: &[u8]) -> Picture {
        self.board_before(0, plan)
    }

    /// The position from which `plan` reaches the goal with this `number`.
    pub(crate) fn board_before(&self, number: u8, plan: &[u8]) -> Picture {
        let Puzzle { board, rules, .. } = &self.puzzle;
        let goal = board.with_digits(|cell| rules.goal_state(number, cell));
        let undone = |&times: &u8| if times == 0 { 0 } else { self.states - times };
        self.puzzle.played(&self.matrix, &goal, plan.iter().map(undone))
    }
}
