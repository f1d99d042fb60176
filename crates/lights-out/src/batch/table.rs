//! Small two-state shapes, where a board and a plan each fit in one number.

use std::io::Write;

use grid_core::{Error, memory};
use itertools::Itertools;
use problem_cli::flips::IMPOSSIBLE;

use crate::model::Model;
use crate::{Plan, Puzzle};

/// The most cells, and the most buttons.
const BITS: usize = u128::BITS as usize;
/// The most nullity for which every plan is tried.
const MAX_NULLITY: usize = 10;

/// Some presses, and the cells that they leave to be toggled. The first button is the highest bit,
/// so that plans compare in reading order.
#[derive(Clone, Copy, Default)]
struct Step {
    presses: u128,
    cells: u128,
}

impl std::ops::BitXor for Step {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { presses: self.presses ^ other.presses, cells: self.cells ^ other.cells }
    }
}

/// Solving is linear, so a board's solution is the sum of its lit cells' solutions.
pub(super) struct Table {
    pub(super) nullity: usize,
    buttons: usize,
    /// What each lit cell adds.
    cells: Vec<Step>,
    /// What each goal adds.
    goals: Vec<Step>,
    /// Every set of presses that changes nothing.
    quiet: Vec<u128>,
    /// The output line of a plan with no press, and where each button's digit stands in it.
    blank: Vec<u8>,
    places: Vec<usize>,
}

impl Table {
    /// The table for this puzzle's shape, if that is small enough.
    pub(super) fn new(puzzle: &Puzzle) -> Result<Option<Self>, Error> {
        if puzzle.rules.states != 2 || puzzle.board.len() > BITS {
            return Ok(None);
        }
        let reach = Model::new(puzzle)?.reach;
        if reach.len() > BITS {
            return Ok(None);
        }
        let reduce = |pivots: &[Step], step: Step| {
            pivots.iter().fold(step, |step, &pivot| {
                if step.cells ^ pivot.cells < step.cells { step ^ pivot } else { step }
            })
        };
        let (mut pivots, mut quiet) = (Vec::new(), vec![0]);
        for (button, cells) in reach.iter().enumerate() {
            let step = reduce(
                &pivots,
                Step {
                    presses: 1 << (BITS - 1 - button),
                    cells: cells.iter().map(|cell| 1 << cell).sum(),
                },
            );
            match step.cells {
                0 if quiet.len() == 1 << MAX_NULLITY => return Ok(None),
                0 => {
                    quiet = quiet
                        .iter()
                        .flat_map(|&presses| [presses, presses ^ step.presses])
                        .collect()
                }
                _ => pivots.push(step),
            }
        }
        let cells = (0..puzzle.board.len())
            .map(|cell| reduce(&pivots, Step { presses: 0, cells: 1 << cell }))
            .collect_vec();
        let goal = |shift: u8| {
            let lit = (0..cells.len()).filter(|&cell| {
                puzzle.board.at(cell).is_some() && puzzle.goal_state(cell) + shift == 1
            });
            lit.fold(Step::default(), |sum, cell| sum ^ cells[cell])
        };
        let mut blank = Vec::new();
        puzzle.plan_of(&vec![0; reach.len()]).write_line(&mut blank)?;
        let places = blank.iter().positions(|&byte| byte == b'0').collect();
        let (nullity, goals) = (reach.len() - pivots.len(), puzzle.shifts().map(goal).collect());
        Ok(Some(Self { nullity, buttons: reach.len(), cells, goals, quiet, blank, places }))
    }

    fn best(&self, puzzle: &Puzzle) -> Option<u128> {
        let add = |sum: Step, cell: usize| sum ^ self.cells[cell];
        let board = match puzzle.board.as_bits() {
            Some(grid) => grid.bits().ones().fold(Step::default(), add),
            None => {
                puzzle.board.cells().positions(|cell| cell == Some(1)).fold(Step::default(), add)
            }
        };
        let solved = self.goals.iter().map(|&goal| goal ^ board).filter(|step| step.cells == 0);
        let plans =
            solved.flat_map(|step| self.quiet.iter().map(move |quiet| quiet ^ step.presses));
        plans.min_by_key(|&plan| (plan.count_ones(), plan))
    }

    pub(super) fn plan(&self, puzzle: &Puzzle) -> Option<Plan> {
        let best = self.best(puzzle)?;
        let digits =
            (0..self.buttons).map(|button| (best >> (BITS - 1 - button)) as u8 & 1).collect_vec();
        Some(Plan::proven(puzzle.plan_of(&digits)))
    }

    /// Appends the puzzle's line of output.
    pub(super) fn write_line(&self, puzzle: &Puzzle, text: &mut Vec<u8>) -> Result<(), Error> {
        memory::reserve(text, self.blank.len() + 16)?;
        let Some(mut plan) = self.best(puzzle) else { return Ok(writeln!(text, "{IMPOSSIBLE}")?) };
        write!(text, "{} ", plan.count_ones())?;
        let start = text.len();
        text.extend_from_slice(&self.blank);
        while plan != 0 {
            text[start + self.places[BITS - 1 - plan.trailing_zeros() as usize]] = b'1';
            plan &= plan - 1;
        }
        Ok(())
    }
}
