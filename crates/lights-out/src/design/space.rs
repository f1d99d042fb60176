//! The positions of one shape of puzzle, seen as the plans that solve them.

use std::sync::Arc;

use decoder::{Decoder, Matrix};
use grid_core::search::Budget;
use grid_core::{Error, Stop, memory, require};
use itertools::Itertools;

use super::level::Level;
use crate::machine::Machine;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most digits in all directions together.
const MAX_DIGITS: usize = 1 << 26;
/// The most states for which plans are handled as digits.
const MAX_DIGIT_STATES: u16 = 10;

/// Presses that turn a plan into another plan for the same position.
#[derive(Clone, Debug)]
pub(crate) struct Direction {
    /// One for each button, below its order.
    pub(crate) digits: Vec<u16>,
    /// Sums take it from 0 to `choices` − 1 times.
    pub(crate) choices: u16,
}

/// What the presses of one button cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dial {
    /// So many presses come to nothing, so a plan has fewer.
    pub(crate) order: u16,
    pub(crate) cost: u16,
    pub(crate) is_two_way: bool,
}

impl Dial {
    /// The least cost of what `times` forward presses do.
    pub(crate) fn cost_of(self, times: u16) -> u64 {
        let presses = if self.is_two_way { times.min(self.order - times) } else { times };
        u64::from(self.cost) * u64::from(presses)
    }

    /// The forward presses that cost the most.
    pub(crate) fn hardest(self) -> u16 {
        if self.is_two_way { self.order / 2 } else { self.order - 1 }
    }

    pub(crate) fn highest_cost(self) -> u64 {
        self.cost_of(self.hardest())
    }

    /// The forward presses that cost one press more than `times`, if any do.
    pub(crate) fn harder(self, times: u16) -> u16 {
        let hardest = self.hardest();
        if times > hardest { times - 1 } else { hardest.min(times + 1) }
    }
}

pub(crate) struct Space {
    pub(crate) puzzle: Puzzle,
    /// See [`Puzzle::reduced_machine`].
    pub(crate) machine: Machine,
    pub(crate) matrix: Arc<Matrix>,
    /// One for each usable button, with its place in a plan.
    pub(crate) dials: Vec<Dial>,
    places: Vec<(usize, usize)>,
    /// K, if each button has a digit from 0 to K − 1 and the par is the least sum of the digits. Only
    /// then do regions, tallies and the tabu search apply.
    pub(crate) states: Option<u8>,
    /// The number of different goals.
    pub(crate) goals: u16,
    /// Generators of the kernel. With digits, each element of it is exactly one sum of their multiples.
    /// There are none unless [`Self::has_algebra`].
    pub(crate) quiet: Vec<Direction>,
    /// The choices of every generator of the kernel modulo the matrix's modulus.
    pub(crate) choices: Vec<u16>,
    /// The generators that are missing from `quiet`, because the kernel is too large to write out.
    pub(crate) left_out: usize,
    /// For a uniform goal: the presses from one uniform board to the next that can be reached.
    pub(crate) to_other_goals: Option<Direction>,
}

impl Space {
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        let most = Puzzle::MAX_CELLS;
        require!(puzzle.board.len() <= most, "a board to design for may have at most {most} cells");
        let (machine, matrix) = (puzzle.reduced_machine()?, Arc::new(puzzle.matrix()?));
        let (rules, modulus, usable) = (&puzzle.rules, matrix.modulus(), puzzle.usable());
        let dial = |button: usize| Dial {
            // Under the classic rules even a button that does nothing has every digit.
            order: if rules.are_classic() { modulus } else { matrix.order(button) },
            cost: usable[button].cost,
            is_two_way: rules.two_way && modulus > 2,
        };
        let dials = (0..usable.len()).map(dial).collect_vec();
        let has_goal = machine.goals[0].iter().any(Option::is_some);
        let mut space = Self {
            puzzle: puzzle.clone(),
            machine,
            matrix,
            dials,
            places: usable.iter().map(|button| button.at).collect(),
            states: None,
            goals: if has_goal { rules.goals() } else { 1 },
            quiet: Vec::new(),
            choices: Vec::new(),
            left_out: 0,
            to_other_goals: None,
        };
        if space.has_algebra() {
            let digit = Dial { order: modulus, cost: 1, is_two_way: false };
            let has_digits = space.dials.iter().all_equal_value().is_ok_and(|dial| *dial == digit);
            let has_digits = has_digits && modulus <= MAX_DIGIT_STATES && rules.sizes.is_none();
            space.states = has_digits.then_some(modulus as u8);
            space.find_directions(budget)?;
        }
        Ok(space)
    }

    /// Whether any presses can be made in any order, so that the plans are the solutions of equations.
    pub(crate) fn has_algebra(&self) -> bool {
        !self.puzzle.rules.are_ordered() && !self.puzzle.rules.counters
    }

    fn find_directions(&mut self, budget: &Budget) -> Result<(), Error> {
        let (decoder, buttons) = (Decoder::new(self.matrix.clone(), budget)?, self.buttons());
        self.choices = decoder.kernel_choices();
        let count = self.choices.len().min(MAX_DIGITS / buttons.max(1));
        self.left_out = self.choices.len() - count;
        memory::ensure(count * buttons * size_of::<u16>())?;
        for (entries, choices) in decoder.kernel().take(count) {
            if budget.check() == Err(Stop::Cancelled) {
                return Err(Error::Cancelled);
            }
            let mut digits = vec![0; buttons];
            for (button, digit) in entries {
                digits[button as usize] = digit % self.dials[button as usize].order;
            }
            if digits.iter().any(|&digit| digit > 0) {
                self.quiet.push(Direction { digits, choices });
            }
        }
        // The amounts that can be added to every cell are the multiples of the least one.
        self.to_other_goals = (1..self.goals).find_map(|amount| {
            let target = self.machine.goals[0].iter().map(|wanted| wanted.map_or(0, |_| amount));
            let plan = decoder.any_plan(&target.collect_vec())?;
            let digits = plan.iter().zip(&self.dials).map(|(digit, dial)| digit % dial.order);
            Some(Direction { digits: digits.collect(), choices: self.goals / amount })
        });
        Ok(())
    }

    /// Whether `quiet` generates the whole kernel.
    pub(crate) fn is_complete(&self) -> bool {
        self.left_out == 0
    }

    /// All the plans of a position are any one of them plus a sum of these.
    pub(crate) fn directions(&self) -> impl Iterator<Item = &Direction> + Clone {
        self.quiet.iter().chain(&self.to_other_goals)
    }

    pub(crate) fn buttons(&self) -> usize {
        self.matrix.columns()
    }

    /// The forward presses of each usable button in the plan of `level`.
    pub(crate) fn plan_of(&self, level: &Level) -> Vec<u16> {
        let times =
            |&(row, col): &(usize, usize)| level.presses().number(row, col).unwrap_or(0) as u16;
        self.places.iter().map(times).collect()
    }

    /// The position that `plan` solves.
    pub(crate) fn board_of(&self, plan: &[impl Into<u16> + Copy]) -> Picture {
        self.board_before(0, plan)
    }

    /// The position from which `plan` reaches the goal with this `number`. Its free lights are 0.
    pub(crate) fn board_before(&self, number: u8, plan: &[impl Into<u16> + Copy]) -> Picture {
        let wanted = &self.machine.goals[usize::from(number)];
        let goal = self.puzzle.board.with_numbers(|cell| wanted[cell].unwrap_or(0));
        let modulus = self.matrix.modulus();
        let undone = plan.iter().map(|&times| (modulus - times.into()) % modulus);
        self.puzzle.played(&self.matrix, &goal, undone)
    }
}
