//! What makes a level dull whatever its par: several shortest plans, or a way to win without thought.

use std::cell::OnceCell;

use grid_core::DigitGrid;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::greedy::Greedy;
use super::level::{Halt, Prover};
use super::space::Space;
use crate::picture::Picture;

/// What a level is like to play. [`LevelOptions::rated`](crate::LevelOptions::rated) asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The number of shortest plans. `None` if the order of the presses matters.
    pub ties: Option<BigUint>,
    /// Whether always taking the press that leaves the fewest wrong lights solves it.
    pub greedy: bool,
    /// Whether one pass of light chasing from some side solves it. `None` if chasing doesn't apply.
    pub chase: Option<bool>,
}

/// The board seen from one side: the length of a line, and the cell at each place of each line.
type Side<'a> = (usize, &'a dyn Fn(usize, usize) -> usize);

pub(super) struct Rater<'a> {
    space: &'a Space,
    /// Prepared when it is first needed.
    greedy: OnceCell<Greedy<'a>>,
    can_chase: bool,
}

impl<'a> Rater<'a> {
    pub(super) fn new(space: &'a Space) -> Self {
        let Space { puzzle, machine, .. } = space;
        // Each light needs a goal, and a button beside it that always works.
        let can_chase = puzzle.geometry.wiring.is_plus()
            && space.has_algebra()
            && machine.buttons.len() == puzzle.board.len()
            && machine.goals[0].iter().all(Option::is_some)
            && machine.sizes.iter().all_equal();
        Self { space, greedy: OnceCell::new(), can_chase }
    }

    pub(super) fn rate(&self, board: &Picture, prover: &Prover) -> Result<Rating, Halt> {
        let has_ties = !self.space.puzzle.rules.are_ordered();
        Ok(Rating {
            ties: has_ties.then(|| prover.ties(board)).transpose()?,
            greedy: self.falls_to_greed(board, prover)?,
            chase: self.can_chase.then(|| self.falls_to_a_chase(board)),
        })
    }

    pub(super) fn has_shortcut(&self, board: &Picture, prover: &Prover) -> Result<bool, Halt> {
        Ok((self.can_chase && self.falls_to_a_chase(board))
            || self.falls_to_greed(board, prover)?)
    }

    fn falls_to_greed(&self, board: &Picture, prover: &Prover) -> Result<bool, Halt> {
        let greedy = self.greedy.get_or_init(|| Greedy::new(&self.space.machine));
        Ok(greedy.solves(board.position(), &prover.budget)?)
    }

    /// A chase from the top presses the button under each wrong light until that light is right, row
    /// by row. The other sides are alike.
    fn falls_to_a_chase(&self, board: &Picture) -> bool {
        let (machine, (rows, cols)) = (&self.space.machine, board.size());
        let (size, sign) = (i64::from(machine.sizes[0]), i64::from(self.space.puzzle.rules.sign()));
        let sides: [Side; 4] = [
            (cols, &|line, at| line * cols + at),
            (cols, &|line, at| (rows - 1 - line) * cols + at),
            (rows, &|line, at| at * cols + line),
            (rows, &|line, at| at * cols + cols - 1 - line),
        ];
        let start = board.position();
        iproduct!(sides, &machine.goals).any(|((length, cell), goal)| {
            let mut position = start.clone();
            for (line, at) in iproduct!(1..rows * cols / length, 0..length) {
                let light = cell(line - 1, at);
                let rise = i64::from(goal[light].unwrap_or(0)) - i64::from(position[light]);
                if rise != 0 {
                    let times = (rise * sign).rem_euclid(size);
                    machine.press(&mut position, cell(line, at), times).expect("any press works");
                }
            }
            machine.is_solved(&position)
        })
    }
}
