//! Greedy play: always take the press that leaves the fewest wrong lights.
//!
//! Of equal presses it takes the first in reading order, forwards before backwards. It goes on even
//! if no press helps. The next press depends only on the position, so the play either reaches the
//! goal or runs into a cycle, which Brent's method finds.

use grid_core::Stop;
use grid_core::search::Budget;

use crate::machine::{Machine, Position};

/// The score of a press that the rules forbid is at least this. No board has so many lights.
const FORBIDDEN: i64 = 1 << 32;
/// The scores that are read between two looks at the budget.
const WORK_PER_CHECK: usize = 1 << 16;

/// What one light has to do with one press.
#[derive(Clone, Copy)]
struct Wire {
    press: usize,
    amount: i64,
    must_be_lit: bool,
}

pub(super) struct Greedy<'a> {
    machine: &'a Machine,
    /// Each button, with 1 for forwards or −1 for backwards.
    presses: Vec<(usize, i64)>,
    /// For each light, the presses that change it or need it.
    wires: Vec<Vec<Wire>>,
}

/// How far a position is from one goal.
#[derive(Clone)]
struct Score {
    wrong: i64,
    /// What each press would add to that.
    changes: Vec<i64>,
}

impl<'a> Greedy<'a> {
    pub(super) fn new(machine: &'a Machine) -> Self {
        let signs = if machine.is_two_way { &[1, -1][..] } else { &[1] };
        let mut presses = Vec::new();
        let mut wires = vec![Vec::new(); machine.sizes.len()];
        for (number, button) in machine.buttons.iter().enumerate() {
            for &sign in signs {
                let press = presses.len();
                presses.push((number, sign));
                for &(cell, amount) in &button.effect {
                    let amount = sign * i64::from(amount);
                    wires[cell].push(Wire { press, amount, must_be_lit: false });
                }
                if let Some(cell) = button.needs_lit {
                    wires[cell].push(Wire { press, amount: 0, must_be_lit: true });
                }
            }
        }
        Self { machine, presses, wires }
    }

    /// Whether greedy play reaches a goal from `position`.
    pub(super) fn solves(&self, mut position: Position, budget: &Budget) -> Result<bool, Stop> {
        let blank = Score { wrong: 0, changes: vec![0; self.presses.len()] };
        let mut scores = vec![blank; self.machine.goals.len()];
        for (cell, &state) in position.iter().enumerate() {
            self.count(&mut scores, cell, state, 1);
        }
        let mut earlier = position.clone();
        let (mut played, mut work) = (0u64, 0);
        while scores.iter().all(|score| score.wrong > 0) {
            let best = scores.iter().filter_map(|score| {
                let (change, press) = score.changes.iter().zip(0usize..).min()?;
                Some((score.wrong + change, press))
            });
            let Some((..FORBIDDEN, press)) = best.min() else { return Ok(false) };
            let (button, sign) = self.presses[press];
            let effect = &self.machine.buttons[button].effect;
            effect.iter().for_each(|&(cell, _)| self.count(&mut scores, cell, position[cell], -1));
            self.machine.press(&mut position, button, sign).expect("the press is not forbidden");
            effect.iter().for_each(|&(cell, _)| self.count(&mut scores, cell, position[cell], 1));

            if position == earlier {
                return Ok(false);
            }
            played += 1;
            if played.is_power_of_two() {
                earlier.clone_from(&position);
            }
            work += scores.len() * self.presses.len();
            if work >= WORK_PER_CHECK {
                work = 0;
                budget.check()?;
            }
        }
        Ok(true)
    }

    /// Adds the share of one light in this `state` to the scores, or removes it if `sign` is −1.
    fn count(&self, scores: &mut [Score], cell: usize, state: u32, sign: i64) {
        let (state, size) = (i64::from(state), i64::from(self.machine.sizes[cell]));
        for (score, goal) in scores.iter_mut().zip(&self.machine.goals) {
            let wrong = |state| i64::from(goal[cell].is_some_and(|goal| i64::from(goal) != state));
            score.wrong += sign * wrong(state);
            for wire in &self.wires[cell] {
                let next = state + wire.amount;
                let is_past_end = !self.machine.wraps && !(0..size).contains(&next);
                let change = if is_past_end || (wire.must_be_lit && state == 0) {
                    FORBIDDEN
                } else {
                    wrong(next.rem_euclid(size)) - wrong(state)
                };
                score.changes[wire.press] += sign * change;
            }
        }
    }
}
