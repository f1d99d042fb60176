//! Going through every position of one par, a step at a time. Only this shows that no more exist.

use itertools::Itertools;

use super::level::{Halt, Level, Prover};
use super::likeness::Mirror;
use super::space::Space;

/// Symmetric boards are listed as boards if each mirror has at most 2 to this power.
const MAX_BOARD_BITS: f64 = 22.0;

pub(super) enum Listed {
    Level(Level),
    /// This step found no level.
    Nothing,
    End,
}

pub(super) enum Listing {
    Plans(PlanTree),
    Boards(SymmetricBoards),
}

impl Listing {
    /// The listing for levels that one of `mirrors` keeps, or for all levels if there is none. It may
    /// give other levels too.
    pub(super) fn new(space: &Space, states: u8, mirrors: &[Mirror]) -> Self {
        let orbits = |mirror: &Mirror| {
            let cells = space.machine.goals[0].iter().positions(Option::is_some);
            let pairs = cells.map(|cell| (cell, mirror.cells.image(cell)));
            pairs.filter(|(cell, image)| cell <= image).collect_vec()
        };
        let orbits = mirrors.iter().map(orbits).collect_vec();
        let bits = |orbits: &Vec<_>| orbits.len() as f64 * f64::from(states).log2();
        if orbits.is_empty() || orbits.iter().any(|orbits| bits(orbits) > MAX_BOARD_BITS) {
            let plan = vec![0; space.buttons()];
            return Self::Plans(PlanTree {
                most: u16::from(states - 1),
                plan,
                presses: Vec::new(),
                next_button: 0,
                next_goal: 0,
            });
        }
        Self::Boards(SymmetricBoards { states: states.into(), orbits, next: 0 })
    }

    pub(super) fn step(
        &mut self,
        par: u64,
        space: &Space,
        prover: &Prover,
    ) -> Result<Listed, Halt> {
        match self {
            Self::Plans(tree) => tree.step(par, space, prover),
            Self::Boards(boards) => boards.step(par, space, prover),
        }
    }
}

/// A depth-first search over the least plans, adding presses in reading order. Part of a least plan
/// is a least plan too, so any other ends its branch, and each position is met once.
pub(super) struct PlanTree {
    /// The highest digit.
    most: u16,
    plan: Vec<u16>,
    /// The buttons in `plan`, in rising order.
    presses: Vec<usize>,
    next_button: usize,
    /// A whole plan makes a level for each goal.
    next_goal: u8,
}

impl PlanTree {
    fn step(&mut self, par: u64, space: &Space, prover: &Prover) -> Result<Listed, Halt> {
        let most = self.most;
        let missing = par - self.presses.len() as u64;
        if missing == 0 && u16::from(self.next_goal) < space.puzzle.rules.goals() {
            self.next_goal += 1;
            let board = space.board_before(self.next_goal - 1, &self.plan);
            return Ok(Listed::Level(prover.solvable(board)?));
        }
        let button = self.next_button;
        let room = (space.buttons() - button) as u64 * u64::from(most);
        if missing == 0 || room < missing {
            let Some(last) = self.presses.pop() else { return Ok(Listed::End) };
            self.plan[last] -= 1;
            self.next_button = last + 1;
            self.next_goal = 0;
            return Ok(Listed::Nothing);
        }
        self.plan[button] += 1;
        if self.plan[button] <= most
            && space.plan_of(&prover.solvable(space.board_of(&self.plan))?) == self.plan
        {
            self.presses.push(button);
        } else {
            self.plan[button] -= 1;
            self.next_button += 1;
        }
        Ok(Listed::Nothing)
    }
}

/// Every board that a mirror keeps. Its plans need not be symmetric.
pub(super) struct SymmetricBoards {
    states: u64,
    /// For each mirror that is left: each cell with its image, once for each pair.
    orbits: Vec<Vec<(usize, usize)>>,
    /// The states of the last mirror's pairs, as the digits of one number.
    next: u64,
}

impl SymmetricBoards {
    fn step(&mut self, par: u64, space: &Space, prover: &Prover) -> Result<Listed, Halt> {
        let Some(orbits) = self.orbits.last() else { return Ok(Listed::End) };
        let states = self.states;
        let mut digits = vec![0; space.matrix.rows()];
        let mut rest = self.next;
        for &(cell, image) in orbits {
            digits[cell] = (rest % states) as u8;
            digits[image] = digits[cell];
            rest /= states;
        }
        self.next += 1;
        if rest > 0 {
            self.orbits.pop();
            self.next = 0;
            return Ok(Listed::Nothing);
        }
        Ok(match prover.level(space.puzzle.board.with_digits(|cell| digits[cell]))? {
            Some(level) if level.par() == par => Listed::Level(level),
            _ => Listed::Nothing,
        })
    }
}
