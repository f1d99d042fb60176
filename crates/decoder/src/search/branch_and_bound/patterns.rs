//! Lower bounds from a few lights at a time (pattern databases; Culberson and Schaeffer, 1998).
//!
//! A *pattern* is a set of lights that has few positions. For each level of the tree and each
//! position, its table holds the least cost at which the buttons from that level on reach the
//! position. The other lights are ignored, so that is a lower bound. If the pattern has all the
//! lights it is exact, and the search goes straight to its plan.

use itertools::Itertools;

use crate::Stop;
use crate::ring::{Ring, gcd};
use crate::search::budget::Budget;
use crate::search::code::Code;
use crate::search::costs::Price;
use crate::search::memory::Reservation;
use crate::search::meter::Meter;

/// Only this many lights are followed, since each takes time at every node.
const MAX_LIGHTS: usize = 24;

/// The most entries in all tables, counted for every button. They take up to 128 MiB.
const MAX_ENTRIES: usize = 1 << 25;

/// The lights of a pattern, and its tables, one level after another.
struct Pattern {
    lights: Vec<usize>,
    positions: usize,
    tables: Vec<u32>,
}

pub(super) struct Patterns {
    /// The number of states of each light. It is less than K if its amounts share a factor with K.
    sizes: Vec<Ring>,
    /// For each button, the states by which one press turns each light.
    steps: Vec<Vec<u16>>,
    patterns: Vec<Pattern>,
    memory: Reservation,
}

impl Patterns {
    /// No pattern yet.
    pub(super) fn new(code: &Code) -> Self {
        let mut steps = vec![vec![0; code.lights.min(MAX_LIGHTS)]; code.len()];
        let mut units = vec![code.modulus; code.lights.min(MAX_LIGHTS)];
        for (button, steps) in steps.iter_mut().enumerate() {
            for (light, amount) in code.wide_wires(button) {
                if let Some(unit) = units.get_mut(light as usize) {
                    *unit = gcd(amount, *unit);
                    steps[light as usize] = amount;
                }
            }
        }
        for steps in &mut steps {
            steps.iter_mut().zip(&units).for_each(|(step, unit)| *step /= unit);
        }
        let sizes = units.iter().map(|unit| Ring::new(code.modulus / unit)).collect();
        Self { sizes, steps, patterns: Vec::new(), memory: Reservation::default() }
    }

    /// The position in which no light is turned.
    pub(super) fn zero(&self) -> Vec<u16> {
        vec![0; self.sizes.len()]
    }

    /// Adds `presses` presses of `button` to `position`.
    #[inline]
    pub(super) fn press(&self, position: &mut [u16], button: usize, presses: u16) {
        if presses > 0 {
            for ((state, size), &step) in
                position.iter_mut().zip(&self.sizes).zip(&self.steps[button])
            {
                *state = size.plus_times(*state, step, presses);
            }
        }
    }

    /// Whether the buttons from `level` on may make `change` within `allowance`.
    #[inline]
    pub(super) fn allow(&self, level: usize, change: &[u16], allowance: u64) -> bool {
        self.patterns.iter().all(|Pattern { lights, positions, tables }| {
            let number =
                |number, &light: &usize| number * self.size(light) + change[light] as usize;
            u64::from(tables[level * positions + lights.iter().fold(0, number)]) <= allowance
        })
    }

    fn size(&self, light: usize) -> usize {
        self.sizes[light].modulus.into()
    }

    fn positions(&self, lights: &[usize]) -> usize {
        lights.iter().fold(1, |product, &light| product.saturating_mul(self.size(light)))
    }

    /// Sets of at most `most` positions that cover the lights. The last goes round to the first light.
    fn cover(&self, most: usize) -> Vec<Vec<usize>> {
        let count = self.sizes.len();
        let mut sets = Vec::new();
        let mut next = 0;
        while next < count {
            let mut lights = (0..count).map(|offset| (next + offset) % count).collect_vec();
            while !lights.is_empty() && self.positions(&lights) > most {
                lights.pop();
            }
            next += lights.len().max(1);
            sets.extend((!lights.is_empty()).then_some(lights));
        }
        sets
    }

    /// Changes to the largest patterns whose tables take at most `entries` to fill, and fit in
    /// memory. `starts` has the first button of each level.
    pub(super) fn grow(
        &mut self,
        entries: u64,
        starts: &[usize],
        prices: &[Price],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let positions = |sets: &[Vec<usize>]| sets.iter().map(|set| self.positions(set)).sum();
        let bytes = |positions: usize| positions * (starts.len() + 3) * size_of::<u32>();
        let held: usize = self.patterns.iter().map(|pattern| pattern.positions).sum();
        let mut most = entries.min(MAX_ENTRIES as u64) as usize / prices.len();
        let allowed = most;
        let sets = loop {
            let sets = self.cover(most);
            if positions(&sets) <= 2 * held {
                return Ok(());
            }
            if positions(&sets) <= allowed && budget.check_memory(bytes(positions(&sets))).is_ok() {
                break sets;
            }
            most /= 2;
        };
        let memory = budget.hold(bytes(positions(&sets)));
        let mut meter = Meter::new(budget);
        let pattern = |lights| self.pattern(lights, starts, prices, &mut meter);
        self.patterns = sets.into_iter().map(pattern).try_collect()?;
        self.memory = memory;
        Ok(())
    }

    /// Fills the tables of `lights`, from the last button to the first.
    fn pattern(
        &self,
        lights: Vec<usize>,
        starts: &[usize],
        prices: &[Price],
        meter: &mut Meter,
    ) -> Result<Pattern, Stop> {
        let positions = self.positions(&lights);
        let mut tables = vec![0; starts.len() * positions];
        let mut costs = vec![u32::MAX; positions];
        costs[0] = 0;
        let mut end = prices.len();
        for (&start, table) in starts.iter().zip(tables.chunks_exact_mut(positions)).rev() {
            for (button, &price) in (start..).zip(&prices[start..end]) {
                relax(&mut costs, self.successors(&lights, button), price, meter)?;
            }
            table.copy_from_slice(&costs);
            end = start;
        }
        Ok(Pattern { lights, positions, tables })
    }

    /// For each position of `lights`, the one after a press of `button`.
    fn successors(&self, lights: &[usize], button: usize) -> Vec<u32> {
        let mut successors = vec![0];
        for &light in lights {
            let (size, step) = (self.sizes[light], self.steps[button][light]);
            let mut longer = Vec::with_capacity(successors.len() * self.size(light));
            for before in successors {
                let first = before * u32::from(size.modulus);
                longer.extend((0..size.modulus).map(|at| first + u32::from(size.plus(at, step))));
            }
            successors = longer;
        }
        successors
    }
}

/// Lowers `costs` by presses of one more button. Its presses lead round cycles of positions, and one
/// round from the cheapest position settles a cycle.
fn relax(
    costs: &mut [u32],
    mut successors: Vec<u32>,
    price: Price,
    meter: &mut Meter,
) -> Result<(), Stop> {
    const VISITED: u32 = u32::MAX;
    let weight = u32::from(price.weight);
    let mut cycle: Vec<usize> = Vec::new();
    for first in 0..costs.len() {
        cycle.clear();
        let mut position = first;
        while successors[position] != VISITED {
            cycle.push(position);
            position = std::mem::replace(&mut successors[position], VISITED) as usize;
        }
        let Some(cheapest) = (0..cycle.len()).min_by_key(|&at| costs[cycle[at]]) else { continue };
        let least = costs[cycle[cheapest]];
        cycle.rotate_left(cheapest);
        let mut step = |before: u32, &at: &usize| {
            costs[at] = costs[at].min(before.saturating_add(weight));
            costs[at]
        };
        cycle[1..].iter().fold(least, &mut step);
        if price.backwards_from.is_some() {
            cycle[1..].iter().rfold(least, &mut step);
        }
        meter.add(cycle.len())?;
    }
    Ok(())
}
