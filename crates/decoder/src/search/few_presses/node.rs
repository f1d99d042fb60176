//! One node of a branching, and the lower bounds on what it still costs.

use std::hint::select_unpredictable;

use base::Bits;

use super::wiring::Wiring;

/// The lights after some presses, and the buttons that may still be pressed.
pub(super) struct Node<'a> {
    pub(super) wiring: &'a Wiring,
    /// What must still be added to each light, where that is not 0, and the sum of its sizes.
    missing: Vec<u8>,
    wrong: Bits,
    sum: u64,
    /// For each button, the presses that it has left.
    pub(super) presses_left: Vec<u8>,
    /// For each light, its buttons that have presses left.
    choices: Vec<u32>,
    /// For each button, the part of its cost that a bound has left, plus that bound's floor. Each
    /// bound lowers the floor by more than any cost, which gives every button its cost back at once.
    slack: Vec<u64>,
    floor: u64,
    pub(super) work: u64,
}

impl<'a> Node<'a> {
    pub(super) fn new(wiring: &'a Wiring) -> Self {
        Self {
            wiring,
            missing: wiring.change.clone(),
            wrong: wiring.change.iter().map(|&missing| missing > 0).collect(),
            sum: wiring.change.iter().map(|&missing| u64::from(wiring.size(missing))).sum(),
            presses_left: wiring.buttons.iter().map(|button| button.most_presses).collect(),
            choices: wiring.reached_by.iter().map(|buttons| buttons.len() as u32).collect(),
            slack: vec![u64::MAX; wiring.buttons.len()],
            floor: u64::MAX / 2,
            work: 0,
        }
    }

    #[inline]
    pub(super) fn press(&mut self, button: usize) {
        let states = self.wiring.states;
        self.add_to_missing(button, |amount| states - amount);
    }

    #[inline]
    pub(super) fn undo(&mut self, button: usize) {
        self.add_to_missing(button, |amount| amount);
    }

    /// Adds to what is missing at each light of `button`. `added` is given the light's amount.
    #[inline]
    fn add_to_missing(&mut self, button: usize, added: impl Fn(u8) -> u8) {
        let wires = &self.wiring.buttons[button].wires;
        self.work += wires.len() as u64;
        for &(light, amount) in wires {
            let before = self.missing[light as usize];
            let sum = before + added(amount);
            let after = sum.min(sum.wrapping_sub(self.wiring.states));
            self.missing[light as usize] = after;
            self.sum =
                self.sum + u64::from(self.wiring.size(after)) - u64::from(self.wiring.size(before));
            if before == 0 || after == 0 {
                self.wrong.flip(light as usize);
            }
        }
    }

    #[inline]
    pub(super) fn set_presses_left(&mut self, button: usize, presses: u8) {
        let before = std::mem::replace(&mut self.presses_left[button], presses);
        if (before == 0) != (presses == 0) {
            for &(light, _) in &self.wiring.buttons[button].wires {
                let choices = &mut self.choices[light as usize];
                *choices = if presses == 0 { *choices - 1 } else { *choices + 1 };
            }
        }
    }

    /// The wrong light with the fewest buttons left.
    #[inline]
    pub(super) fn light_to_fix(&mut self) -> Option<usize> {
        self.work += self.wrong.words().len() as u64 + self.sum;
        self.wrong.ones().min_by_key(|&light| self.choices[light])
    }

    /// One press takes at most its amount from each light that it reaches.
    pub(super) fn bound_by_sum(&self) -> u64 {
        self.wiring.best_rate.cost_of(self.sum)
    }

    /// Each wrong light in turn charges all its buttons as much as the poorest of them has left of
    /// its cost. Every press for that light pays the charge. If all costs are 1, this picks lights
    /// that share no button.
    pub(super) fn bound_by_separate_lights(&mut self) -> u64 {
        self.work += 1;
        self.floor -= 1 << u16::BITS;
        let (wiring, floor) = (self.wiring, self.floor);
        let mut bound = 0;
        for light in self.wrong.ones() {
            let buttons = wiring.reached_by[light].iter().map(|&button| button as usize);
            self.work += buttons.len() as u64 / 2;
            if buttons.clone().any(|button| self.slack[button] == floor) {
                continue;
            }
            // A light with no button left can't be put right at any cost.
            let mut charge = u64::from(u32::MAX);
            for button in buttons.clone() {
                let is_open = self.presses_left[button] > 0;
                charge = charge.min(select_unpredictable(is_open, self.slack(button), charge));
            }
            for button in buttons {
                let paid = charge * u64::from(self.presses_left[button] > 0);
                self.slack[button] = floor + self.slack(button) - paid;
            }
            let (size, largest) = (wiring.size(self.missing[light]), wiring.largest_amounts[light]);
            // Most wirings are spared the division.
            bound += charge * u64::from(if size <= largest { 1 } else { size.div_ceil(largest) });
        }
        bound
    }

    /// What the last such bound left of the cost of `button`. A plan that presses it costs at least
    /// that much more than the bound.
    #[inline]
    pub(super) fn slack(&self, button: usize) -> u64 {
        self.wiring.buttons[button].cost.min(self.slack[button] - self.floor)
    }
}
