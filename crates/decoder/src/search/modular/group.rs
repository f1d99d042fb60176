//! A *group*: some sets of buttons, the *classes*, whose digits can be chosen independently.
//!
//! Gaussian elimination gives each class its own directions, which leave the group's other classes
//! alone. So each class has a table of what it can cost, and the plans that cost the group a given
//! amount can be listed without trying the others.

use itertools::Itertools;

use super::sums::Sums;
use super::vectors::{Block, Direction, combination_count, restricted, vector};
use super::weights::Weights;
use crate::Stop;
use crate::ring::{BLOCK, Ring};
use crate::search::budget::Budget;
use crate::search::code::{Code, Coset};
use crate::search::costs::Costs;
use crate::search::incumbent::Incumbent;
use crate::search::meter::Meter;

/// The most blocks in the table of one class. Classes with larger ones give too many sums to list.
const MAX_TABLE_BLOCKS: u64 = 1 << 19;

/// About the time for elimination to read one digit or add one block, in seconds.
pub(super) const ELIMINATION_SECONDS: f64 = 3e-9;

/// The time for one elimination, if every direction has to be added to every other.
pub(super) fn elimination_seconds(code: &Code) -> f64 {
    let nullity = code.generators.len() as f64;
    ELIMINATION_SECONDS * nullity * nullity * code.len().div_ceil(BLOCK) as f64
}

struct Class {
    directions: Vec<Direction>,
    /// For each combination of the directions, the cost that it adds to the class.
    extras: Vec<usize>,
}

pub(super) struct Group {
    ring: Ring,
    costs: Costs,
    /// A plan in which every class costs as little as possible.
    start: Vec<Block>,
    /// Its cost in the group.
    pub(super) floor: u64,
    classes: Vec<Class>,
    /// The directions that leave the whole group alone. All their combinations have to be tried.
    rest: Vec<Direction>,
}

impl Group {
    /// Takes from `candidates` each class that is independent of those taken before, until the
    /// plan is fixed. `directions` span the code of `coset`.
    pub(super) fn new(
        coset: &Coset,
        directions: Vec<Direction>,
        candidates: &mut Vec<Vec<usize>>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut group = Self {
            ring: Ring::new(coset.code.states()),
            costs: coset.code.costs.clone(),
            start: vector(&coset.base),
            floor: 0,
            classes: Vec::new(),
            rest: directions,
        };
        for buttons in std::mem::take(candidates) {
            if group.rest.is_empty() || !group.try_add(&buttons, meter)? {
                candidates.push(buttons);
            }
        }
        Ok(group)
    }

    /// Adds the class of `buttons`, if it is independent and its table is small enough.
    fn try_add(&mut self, buttons: &[usize], meter: &mut Meter) -> Result<bool, Stop> {
        let mut pivots = Vec::new();
        for &button in buttons {
            if !self.eliminate(button, &mut pivots, meter)? {
                self.rest.append(&mut pivots);
                return Ok(false);
            }
        }
        let blocks =
            combination_count(&pivots).saturating_mul(buttons.len().div_ceil(BLOCK) as u64);
        if pivots.is_empty() || blocks > MAX_TABLE_BLOCKS {
            self.rest.append(&mut pivots);
            return Ok(false);
        }

        // Move the start to the cheapest combination, and measure the others from there.
        let cheapest = self.counts(buttons, &pivots, meter)?.iter().position_min().unwrap_or(0);
        self.ring.add_combination(&mut self.start, &pivots, cheapest as u64);
        let counts = self.counts(buttons, &pivots, meter)?;
        self.floor += counts[0] as u64;
        let extras = counts.iter().map(|count| count - counts[0]).collect();
        self.classes.push(Class { directions: pivots, extras });
        Ok(true)
    }

    /// Tries to leave `own` as the only directions that press `button`, and says if that worked.
    ///
    /// Only a direction with K choices is added to others. Its multiples are closed under addition,
    /// so each plan is still exactly one sum, even if K is not prime.
    fn eliminate(
        &mut self,
        button: usize,
        pivots: &mut Vec<Direction>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let ring = self.ring;
        meter.add(self.rest.len() + self.classes.len())?;
        let pivot = self.rest.iter().enumerate().find_map(|(index, direction)| {
            let digit = direction.digit(button);
            if digit == 0 || direction.choices < ring.states() {
                return None;
            }
            Some((index, ring.inverse(digit.into())? as u8))
        });
        let pivot = pivot.map(|(index, inverse)| (self.rest.swap_remove(index), inverse));
        let earlier = self.classes.iter_mut().flat_map(|class| &mut class.directions);
        let mut others = earlier.chain(&mut self.rest);
        let Some((pivot, inverse)) = pivot else {
            return Ok(others.all(|other| other.digit(button) == 0));
        };
        for other in others {
            let digit = other.digit(button);
            if digit > 0 {
                let factor = (ring.states() - digit) * inverse % ring.states();
                ring.add_digits(&mut other.vector, &pivot.vector, factor);
                meter.add(pivot.vector.len())?;
            }
        }
        pivots.push(pivot);
        Ok(true)
    }

    /// The cost of `buttons` in the start plus each combination of `directions`.
    fn counts(
        &self,
        buttons: &[usize],
        directions: &[Direction],
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Stop> {
        let start = restricted(&self.start, buttons);
        let directions =
            directions.iter().map(|direction| direction.restricted(buttons)).collect_vec();
        let table = self.ring.combinations(&start, &directions);
        let prices = buttons.iter().map(|&button| self.costs.price(button)).collect_vec();
        let count = |entry: &[Block]| {
            meter.add(buttons.len())?;
            let digits = &entry.as_flattened()[..buttons.len()];
            if self.costs.are_plain() {
                return Ok(digits.iter().map(|&digit| usize::from(digit)).sum());
            }
            Ok(prices.iter().zip(digits).map(|(price, &digit)| price.of(digit) as usize).sum())
        };
        table.chunks_exact(start.len()).map(count).collect()
    }

    pub(super) fn class_count(&self) -> usize {
        self.classes.len()
    }

    /// The most cost above the floor that a plan can have in the group.
    pub(super) fn most_extra(&self) -> usize {
        self.classes.iter().filter_map(|class| class.extras.iter().max()).sum()
    }

    /// The number of plans that cost 0, 1, … `most` above the floor: a product of polynomials.
    pub(super) fn plan_counts(&self, most: usize, meter: &mut Meter) -> Result<Vec<f64>, Stop> {
        let mut counts = vec![0.0; most + 1];
        counts[0] = self.rest.iter().map(|direction| f64::from(direction.choices)).product();
        for class in &self.classes {
            let mut product = vec![0.0; most + 1];
            for (ways, &extra) in class.extras.iter().sorted_unstable().dedup_with_count() {
                for (sum, count) in product.iter_mut().skip(extra).zip(&counts) {
                    *sum += count * ways as f64;
                }
                meter.add(most)?;
            }
            counts = product;
        }
        Ok(counts)
    }

    /// Tries the plans that cost exactly `extra` above the floor. There are `plans` of them.
    pub(super) fn search(
        &self,
        weights: &Weights,
        extra: usize,
        plans: f64,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let costs = self.classes.iter().flat_map(|class| &class.extras);
        let moves = costs.filter(|&&cost| cost <= extra).count();
        let _memory = budget.reserve(moves.saturating_mul(size_of_val(&self.start[..])))?;
        let mut meter = Meter::new(budget);
        let mut sums = Sums::new(weights, &self.start, extra);
        sums.add_free_stages(&self.rest, &mut meter)?;
        for class in &self.classes {
            sums.add_stage(&class.directions, &class.extras, &mut meter)?;
        }
        sums.run(plans, incumbent, budget)
    }
}
