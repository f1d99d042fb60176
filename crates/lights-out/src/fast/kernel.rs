//! The presses that change nothing, in independent parts that are minimised one by one.

use grid_core::search::{self, Budget, Coset};
use grid_core::{Bits, Stop};
use itertools::Itertools;

use super::digits::{self, Direction};
use super::system::System;
use crate::model::Model;

/// The most entries in all directions together. More would not be used in good time.
const MAX_ENTRIES: usize = 1 << 25;

/// A part with no more directions than this is over at once, and needs no share of the time.
const SMALL: usize = 12;

/// Presses for each button, and how the search for them ended.
#[derive(Clone, Debug)]
pub(super) struct Presses {
    pub(super) digits: Vec<u8>,
    pub(super) lower_bound: u64,
    pub(super) stop: Option<Stop>,
}

pub(super) fn count(digits: &[u8]) -> u64 {
    digits.iter().map(|&digit| u64::from(digit)).sum()
}

/// One generator of the kernel: its buttons and digits, and how many of its multiples differ.
struct Generator {
    entries: Vec<(u32, u8)>,
    choices: u8,
}

/// Generators that share no button with any others.
#[derive(Default)]
struct Part {
    /// In reading order.
    buttons: Vec<usize>,
    generators: Vec<Generator>,
}

pub(super) struct Kernel {
    /// From the smallest up.
    parts: Vec<Part>,
    /// Why some generators are missing, if they are.
    pub(super) cut_short: Option<Stop>,
}

impl Kernel {
    pub(super) fn new(system: &System, budget: &Budget) -> Self {
        let (echelon, buttons) = (&system.echelon, system.unknowns.len());
        let (mut generators, mut scratch, mut entries) =
            (Vec::new(), echelon.ring.zeros(buttons), 0);
        let ended = system.free_columns().try_for_each(|column| {
            budget.check()?;
            let quiet = echelon.kernel_vector(column, &mut scratch);
            entries += quiet.len();
            if entries >> 17 != (entries - quiet.len()) >> 17 {
                budget.check_memory(if entries > MAX_ENTRIES {
                    usize::MAX
                } else {
                    16 * entries
                })?;
            }
            let entries = quiet
                .into_iter()
                .map(|(column, digit)| (system.unknowns[column] as u32, digit))
                .collect();
            generators.push(Generator { entries, choices: echelon.choices(column) });
            Ok(())
        });

        // Union-find, with each button pointing towards the root of its part.
        let mut parent = (0..buttons).collect_vec();
        fn root(parent: &mut [usize], mut button: usize) -> usize {
            while parent[button] != button {
                (parent[button], button) = (parent[parent[button]], parent[button]);
            }
            button
        }
        for (a, b) in
            generators.iter().flat_map(|generator| generator.entries.iter().tuple_windows())
        {
            let (a, b) = (root(&mut parent, a.0 as usize), root(&mut parent, b.0 as usize));
            parent[a.max(b)] = a.min(b);
        }
        let mut parts = (0..buttons).map(|_| Part::default()).collect_vec();
        for generator in generators {
            parts[root(&mut parent, generator.entries[0].0 as usize)].generators.push(generator);
        }
        (0..buttons).for_each(|button| parts[root(&mut parent, button)].buttons.push(button));
        parts.retain(|part| !part.generators.is_empty());
        parts.sort_by_key(|part| part.generators.len());
        Self { parts, cut_short: ended.err() }
    }

    /// The best plan that differs from `digits` by presses that change nothing.
    pub(super) fn minimise(&self, model: &Model, mut digits: Vec<u8>, budget: &Budget) -> Presses {
        let budget = if self.cut_short.is_some() { budget.without_bounds() } else { *budget };
        let of_part = |part: &Part, digits: &[u8]| {
            part.buttons.iter().map(|&button| digits[button]).collect_vec()
        };
        let mut total = count(&digits);
        let mut lower_bound =
            total - self.parts.iter().map(|part| count(&of_part(part, &digits))).sum::<u64>();
        let mut stop = self.cut_short;
        for (index, part) in self.parts.iter().enumerate() {
            let base = of_part(part, &digits);
            total -= count(&base);
            let sharers = if part.generators.len() <= SMALL { 1 } else { self.parts.len() - index };
            let best = part.minimise(
                model,
                base,
                &budget.for_part(total, lower_bound).share(sharers as u32),
            );
            total += count(&best.digits);
            lower_bound += best.lower_bound;
            stop = stop.or(best.stop);
            part.buttons
                .iter()
                .zip(best.digits)
                .for_each(|(&button, digit)| digits[button] = digit);
        }
        Presses {
            digits,
            lower_bound: if self.cut_short.is_some() { 0 } else { lower_bound },
            stop,
        }
    }
}

impl Part {
    fn minimise(&self, model: &Model, base: Vec<u8>, budget: &Budget) -> Presses {
        let len = base.len();
        let bytes = self.generators.len().saturating_mul(if model.states == 2 {
            len / 2
        } else {
            2 * len + 64
        });
        if count(&base) == 0 {
            return Presses { digits: base, lower_bound: 0, stop: None };
        }
        if let Err(stop) = budget.check().and_then(|()| budget.check_memory(bytes)) {
            return Presses { digits: base, lower_bound: 0, stop: Some(stop) };
        }
        let place = |button: u32| self.buttons.partition_point(|&other| other < button as usize);
        if model.states > 2 {
            let direction = |generator: &Generator| {
                let mut digits = vec![0; len];
                generator.entries.iter().for_each(|&(button, digit)| digits[place(button)] = digit);
                Direction { digits, choices: generator.choices }
            };
            return digits::fewest(
                model.states,
                &base,
                self.generators.iter().map(direction),
                budget,
            );
        }
        let direction = |generator: &Generator| {
            let mut bits = Bits::zeros(len);
            generator.entries.iter().for_each(|&(button, _)| bits.flip(place(button)));
            bits
        };
        let base = base.iter().map(|&digit| digit == 1).collect();
        let classes = self.buttons.iter().map(|&button| model.classes[button]).collect();
        let found = search::fewest(
            &Coset::new(base, self.generators.iter().map(direction).collect(), classes),
            0,
            budget,
        );
        Presses {
            digits: found.plan.iter().map(u8::from).collect(),
            lower_bound: found.lower_bound,
            stop: found.stop,
        }
    }
}
