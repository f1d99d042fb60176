//! The buttons that are worth pressing, and a *key* for any change to the lights.
//!
//! A button that also works backwards is two buttons here, one for each direction.
//!
//! A key holds a few digits modulo K in one number. It is linear: the key of two presses is the sum
//! of their keys. With few lights the digits are the lights themselves. With more, each light adds
//! fixed random digits, so two different changes may rarely share a key.

use base::random::Random;
use rustc_hash::FxHashSet;

use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::{Coset, Rate};
use crate::search::memory::Reservation;

/// The buttons between two checks of the budget.
const BUTTONS_PER_CHECK: usize = 64;

pub(super) struct Button {
    /// Its number in the coset.
    pub(super) number: usize,
    /// What one press costs, and what it adds to the plan's digit.
    pub(super) cost: u64,
    pub(super) digit: u8,
    /// The most presses that a cheapest plan gives it.
    pub(super) most_presses: u8,
    /// Its lights, each with the amount that a press adds.
    pub(super) wires: Vec<(u32, u8)>,
    pub(super) key: u128,
    /// The key that cancels it.
    pub(super) opposite_key: u128,
}

pub(super) struct Wiring {
    pub(super) states: u8,
    /// The number of buttons in the coset.
    pub(super) len: usize,
    /// In reading order. If they work one way, then of several that do the same at one price only
    /// the last is here, since the least plan presses none of the others.
    pub(super) buttons: Vec<Button>,
    /// For each light, the buttons that reach it.
    pub(super) reached_by: Vec<Vec<u32>>,
    /// As [`Code::turn`](crate::search::code::Code::turn) gives it.
    pub(super) turn: u8,
    /// For each light, the greatest size of what one press adds to it.
    pub(super) largest_amounts: Vec<u8>,
    pub(super) best_rate: Rate,
    /// The cost of the cheapest press.
    pub(super) cheapest: u64,
    /// What a plan must add to each light, and the key of that.
    pub(super) change: Vec<u8>,
    pub(super) change_key: u128,
    pub(super) keys: Keys,
    _memory: Reservation,
}

/// Arithmetic on keys. Each digit has a field of bits whose highest is free for a carry.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    states: u128,
    field_bits: u32,
    /// A 1 in the lowest bit of each field.
    ones: u128,
    /// Whether different changes always have different keys.
    pub(super) are_exact: bool,
}

impl Keys {
    fn new(states: u8, lights: usize) -> Self {
        let field_bits = states.next_power_of_two().ilog2() + 1;
        let fields = u128::BITS / field_bits;
        let ones = (0..fields).map(|field| 1 << (field * field_bits)).sum();
        Self { states: states.into(), field_bits, ones, are_exact: lights <= fields as usize }
    }

    /// Adds all digits at once. An offset makes exactly the sums of K or more reach the highest bit.
    #[inline(always)]
    pub(super) fn add(self, a: u128, b: u128) -> u128 {
        let high_bit = self.field_bits - 1;
        let sums = a + b;
        let too_large =
            (sums + self.ones * ((1 << high_bit) - self.states)) >> high_bit & self.ones;
        sums - too_large * self.states
    }

    fn times(self, key: u128, factor: u8) -> u128 {
        (0..factor).fold(0, |sum, _| self.add(sum, key))
    }

    fn of_light(self, light: usize, random: &mut Random) -> u128 {
        if self.are_exact {
            return 1 << (light as u32 * self.field_bits);
        }
        let fields = 0..u128::BITS / self.field_bits;
        fields.fold(0, |key, _| key << self.field_bits | random.below(self.states as usize) as u128)
    }
}

impl Wiring {
    pub(super) fn new(coset: &Coset, budget: &Budget) -> Result<Self, Stop> {
        let code = &coset.code;
        let wires: usize = code.reach.iter().map(Vec::len).sum();
        let memory = budget.reserve(wires.saturating_mul(4 * size_of::<u32>()))?;
        let keys = Keys::new(code.states(), code.lights);
        let mut random = Random::new(0);
        let mut light_keys = Vec::with_capacity(code.lights);
        for light in 0..code.lights {
            if light % BUTTONS_PER_CHECK == 0 {
                budget.check()?;
            }
            light_keys.push(keys.of_light(light, &mut random));
        }

        let (states, turn) = (code.states(), code.turn());
        let is_two_way = turn == states;
        let mut seen = FxHashSet::default();
        let mut buttons = Vec::new();
        for (number, lights) in code.reach.iter().enumerate().rev() {
            if number % BUTTONS_PER_CHECK == 0 {
                budget.check()?;
            }
            if !lights.is_empty() && (is_two_way || seen.insert(code.effect(number))) {
                let mut key = 0;
                for (light, amount) in code.wires(number) {
                    key = (0..amount).fold(key, |key, _| keys.add(key, light_keys[light as usize]));
                }
                let opposite_key = keys.times(key, code.states() - 1);
                let price = code.costs.price(number);
                let (cost, digit) = (price.weight.into(), price.stride as u8);
                let order = states / digit;
                if is_two_way && order > 2 {
                    buttons.push(Button {
                        number,
                        cost,
                        digit: states - digit,
                        // Half a turn counts as presses forwards.
                        most_presses: (order - 1) / 2,
                        wires: code.wires(number).map(|(light, by)| (light, states - by)).collect(),
                        key: opposite_key,
                        opposite_key: key,
                    });
                }
                let most_presses = if is_two_way { order / 2 } else { order - 1 };
                let wires = code.wires(number).collect();
                buttons.push(Button {
                    number,
                    cost,
                    digit,
                    most_presses,
                    wires,
                    key,
                    opposite_key,
                });
            }
        }
        buttons.reverse();
        let mut reached_by = vec![Vec::new(); code.lights];
        let mut largest_amounts = vec![1; code.lights];
        for (index, button) in (0..).zip(&buttons) {
            for &(light, amount) in &button.wires {
                let size = amount.min(turn - amount);
                largest_amounts[light as usize] = size.max(largest_amounts[light as usize]);
                reached_by[light as usize].push(index);
            }
        }

        let change = coset.change();
        let terms = light_keys.iter().zip(&change).map(|(&key, &times)| keys.times(key, times));
        Ok(Self {
            states: code.states(),
            len: code.len(),
            largest_amounts,
            turn,
            best_rate: code.best_rate(),
            cheapest: buttons.iter().map(|button| button.cost).min().unwrap_or(1),
            buttons,
            reached_by,
            change_key: terms.fold(0, |sum, term| keys.add(sum, term)),
            change,
            keys,
            _memory: memory,
        })
    }

    pub(super) fn is_two_way(&self) -> bool {
        self.turn == self.states
    }

    /// The steps of 1 that it takes to add `value` to a light.
    #[inline(always)]
    pub(super) fn size(&self, value: u8) -> u8 {
        value.min(self.turn - value)
    }

    /// What these presses add to each light.
    pub(super) fn change_of(&self, presses: impl Iterator<Item = u32>) -> Vec<u8> {
        let mut change = vec![0; self.change.len()];
        for button in presses {
            for &(light, amount) in &self.buttons[button as usize].wires {
                change[light as usize] = (change[light as usize] + amount) % self.states;
            }
        }
        change
    }
}
