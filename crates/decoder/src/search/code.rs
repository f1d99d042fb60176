//! What an engine searches: one independent part of the kernel, and one coset of it.
//!
//! In coding theory the kernel is a linear *code* over the integers modulo K, the wiring is its
//! parity-check matrix, and finding the fewest presses is minimum-distance decoding.

use std::hash::Hash;
use std::sync::Arc;

use super::costs::Costs;

/// Presses that change nothing, and how many multiples of them a sum may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelGenerator {
    /// The buttons that it presses, in rising order, each with a digit from 1 to K − 1.
    pub(crate) entries: Vec<(u32, u16)>,
    /// A divisor of K, above 1. It is K itself if K is prime.
    pub(crate) choices: u16,
}

impl KernelGenerator {
    /// The generator that presses each button of `entries` as often as its digit says. Sums take it
    /// from 0 to `choices` − 1 times.
    pub fn new(entries: Vec<(u32, u8)>, choices: u8) -> Self {
        let entries = entries.into_iter().map(|(button, digit)| (button, digit.into()));
        Self::of_numbers(entries.collect(), choices.into())
    }

    pub(crate) fn of_numbers(mut entries: Vec<(u32, u16)>, choices: u16) -> Self {
        entries.retain(|entry| entry.1 > 0);
        entries.sort_unstable();
        Self { entries, choices }
    }

    /// Its entries, if a digit fits in a byte.
    pub(crate) fn bytes(&self) -> impl Iterator<Item = (u32, u8)> {
        self.entries.iter().map(|&(button, digit)| (button, digit as u8))
    }

    /// A digit for each of `len` buttons.
    pub(crate) fn to_digits(&self, len: usize) -> Vec<u8> {
        let mut digits = vec![0; len];
        for (button, digit) in self.bytes() {
            digits[button as usize] = digit;
        }
        digits
    }
}

/// The presses that change nothing, on some of the buttons. They are numbered in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    /// K.
    pub(crate) modulus: u16,
    pub(crate) costs: Costs,
    /// Each element of the code is exactly one sum Σ cᵢ·gᵢ with 0 ≤ cᵢ < choicesᵢ, modulo K.
    pub(crate) generators: Vec<KernelGenerator>,
    /// For each button, the lights that it changes, in rising order.
    pub(crate) reach: Vec<Vec<u32>>,
    /// For each button, what it adds to each of those lights. Empty if all amounts are 1.
    pub(crate) amounts: Vec<Vec<u16>>,
    /// The number of lights. Each is reached by some button.
    pub(crate) lights: usize,
    /// The row and column of each button, if the buttons lie on a grid.
    pub(crate) places: Option<Vec<(u32, u32)>>,
}

impl Code {
    /// K, for the engines that keep a digit in a byte.
    pub(crate) fn states(&self) -> u8 {
        self.modulus as u8
    }

    /// The number of buttons.
    pub(crate) fn len(&self) -> usize {
        self.reach.len()
    }

    /// The lights that `button` changes, each with the amount that a press adds.
    pub(crate) fn wide_wires(&self, button: usize) -> impl Iterator<Item = (u32, u16)> + Clone {
        let amounts = self.amounts.get(button).map_or(&[][..], Vec::as_slice);
        let wire =
            |(index, &light): (usize, &u32)| (light, amounts.get(index).copied().unwrap_or(1));
        self.reach[button].iter().enumerate().map(wire)
    }

    /// The same, if an amount fits in a byte.
    pub(crate) fn wires(&self, button: usize) -> impl Iterator<Item = (u32, u8)> + Clone {
        self.wide_wires(button).map(|(light, amount)| (light, amount as u8))
    }

    /// A value that is equal for two buttons exactly if they do the same, at the same price.
    pub(crate) fn effect(&self, button: usize) -> impl Hash + Eq {
        (&self.reach[button], self.amounts.get(button), self.costs.price(button))
    }

    /// The number c for which the lesser of v and c − v is the *size* of v: the steps of 1 that it
    /// takes to add v. That is K if the buttons also work backwards.
    pub(crate) fn turn(&self) -> u8 {
        if self.costs.are_two_way() { self.states() } else { u8::MAX }
    }

    /// The best rate at which any button changes the lights.
    pub(crate) fn best_rate(&self) -> Rate {
        let turn = self.turn();
        let mut best = Rate { size: 1, cost: u16::MAX.into() };
        for button in 0..self.len() {
            let size = self.wires(button).map(|wire| u64::from(wire.1.min(turn - wire.1))).sum();
            let cost = self.costs.price(button).weight.into();
            if size * best.cost > best.size * cost {
                best = Rate { size, cost };
            }
        }
        best
    }

    /// The number of its elements. It may be infinite as a float.
    pub(crate) fn size(&self) -> f64 {
        self.generators.iter().map(|generator| f64::from(generator.choices)).product()
    }
}

/// A press that has this `cost`, and whose amounts have this `size` in all.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    size: u64,
    cost: u64,
}

impl Rate {
    /// The cost of a change of `size` at this rate.
    #[inline]
    pub(crate) fn cost_of(self, size: u64) -> u64 {
        (size * self.cost).div_ceil(self.size)
    }
}

/// All the plans that make one change to the lights: `base`, plus any element of the code. K is at
/// most 10.
#[derive(Clone, Debug)]
pub(crate) struct Coset {
    pub(crate) code: Arc<Code>,
    /// A digit for each button.
    pub(crate) base: Vec<u8>,
}

impl Coset {
    /// What every plan adds to each light: the *syndrome*.
    pub(crate) fn change(&self) -> Vec<u8> {
        let mut change = vec![0; self.code.lights];
        for (button, &times) in self.base.iter().enumerate().filter(|(_, times)| **times > 0) {
            let times = times / self.code.costs.price(button).stride as u8;
            for (light, amount) in self.code.wires(button) {
                let sum = &mut change[light as usize];
                *sum = (*sum + times * amount) % self.code.states();
            }
        }
        change
    }
}
