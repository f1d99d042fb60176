//! Counting by tallies, for a part with few regions.
//!
//! Take one tally from each region. All plans with those tallies have the same par: the least count
//! after any element of the group. Their number is the product of the tallies' ways. Each position
//! has one plan for each element, so dividing by the number of elements counts the positions.
//!
//! The regions are used in three ways:
//!
//! | Regions | Their combinations |
//! |---|---|
//! | leading | One from each orbit of the group, since all combinations in an orbit have the same pars |
//! | middle | One after another |
//! | inner | All at once, by vector code, in a [`Block`] |
//!
//! The 5×5 board with three states has 27 elements, so the orbits save nearly that factor.

use std::cmp::Reverse;
use std::sync::Mutex;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::block::{Block, Tallied, combination, combinations};
use super::census::Census;
use super::tally::{Tally, tallies};
use crate::design::parts::Part;

/// A larger group has so many regions that only the table can count its positions.
const MAX_ELEMENTS: usize = 1 << 12;
/// Keeps a count within 15 bits, and the ways of a region within some tens of megabytes.
const MAX_PRESSES: usize = 1 << 14;
/// A block of this many counts stays in the second-level cache.
const BLOCK_COUNTS: usize = 1 << 16;
/// With fewer combinations in a block, the work for the other regions costs more than the block.
const MIN_BLOCK: usize = 256;
/// The most orbits that are listed, at a few hundred bytes each.
const MAX_ORBITS: usize = 1 << 15;

/// Rough times in nanoseconds: for one count in a block, for one combination there, for one
/// count outside it, and for one operation on large numbers, apart from their words.
const BLOCK_COUNT_NANOS: f64 = 0.05;
const COMBINATION_NANOS: f64 = 1.5;
const OUTSIDE_COUNT_NANOS: f64 = 1.0;
const BIG_NUMBER_NANOS: f64 = 20.0;
/// A job takes about this long, so that the clock is read often enough.
const JOB_NANOS: f64 = 1e6;

/// Combinations of the leading regions that the group turns into each other.
struct Orbit {
    /// The number of one of those combinations.
    number: u64,
    /// The ways to press any of them.
    ways: BigUint,
    /// The elements of the group that keep that combination as it is.
    stabilizer: Vec<u16>,
}

/// A count by tallies that is ready to run.
pub(super) struct ByTallies<'a> {
    part: &'a Part,
    leading: Vec<Tallied<'a>>,
    orbits: Vec<Orbit>,
    middle: Vec<Tallied<'a>>,
    inner: Vec<Tallied<'a>>,
}

/// What some steps have found. A step is one combination of the regions outside the block.
struct Found {
    /// The number of plans of each par.
    plans: Vec<BigUint>,
    /// The highest par, and the first step that has it.
    hardest: (u16, Reverse<u64>),
}

impl<'a> ByTallies<'a> {
    /// `None` if the count is sure to take more than `most_nanos`, or the part is too large.
    pub(super) fn new(part: &'a Part, most_nanos: f64) -> Option<Self> {
        let elements = part.elements();
        if elements > MAX_ELEMENTS || part.most_presses() > MAX_PRESSES {
            return None;
        }
        let mut regions = Vec::new();
        // Even with the full saving from the orbits, each combination costs one count in a block.
        let mut least_nanos = BLOCK_COUNT_NANOS;
        for region in &part.regions {
            let tallies = tallies(region, part.states)?;
            least_nanos *= tallies.len() as f64;
            if least_nanos > most_nanos {
                return None;
            }
            regions.push(Tallied { region, tallies, shifts: shifts(part, &region.signature) });
        }
        regions.sort_by_cached_key(|region| Reverse(region.tallies.len()));

        let mut room = MIN_BLOCK.max(BLOCK_COUNTS / elements);
        let mut inner = Vec::new();
        while let Some(index) = regions.iter().position(|region| region.tallies.len() <= room) {
            room /= regions[index].tallies.len();
            inner.push(regions.remove(index));
        }
        if inner.is_empty() {
            inner.extend(regions.pop());
        }

        let stabilizer = (0..elements as u16).collect();
        let mut orbits = vec![Orbit { number: 0, ways: 1u8.into(), stabilizer }];
        let mut leading = Vec::new();
        let mut middle = Vec::new();
        for region in regions {
            if orbits.len() * region.tallies.len() <= MAX_ORBITS {
                orbits = longer_orbits(&orbits, combinations(&leading), &region, part.states);
                leading.push(region);
            } else {
                middle.push(region);
            }
        }
        Some(Self { part, leading, orbits, middle, inner })
    }

    /// An estimate of the time on one thread.
    pub(super) fn nanos(&self) -> f64 {
        self.steps() as f64 * self.step_nanos()
    }

    fn steps(&self) -> u64 {
        combinations(&self.middle).saturating_mul(self.orbits.len() as u64)
    }

    fn step_nanos(&self) -> f64 {
        let words = |buttons: usize| buttons as f64 * f64::from(self.part.states).log2() / 64.0;
        let inner_words = words(self.inner.iter().flat_map(|inner| inner.region.buttons()).count());
        let outside_words = words(self.part.buttons().count()) - inner_words;
        let elements = self.part.elements() as f64;
        let block = combinations(&self.inner) as f64;
        let outside = (self.leading.len() + self.middle.len()) as f64;
        let pars = block.min(self.part.most_presses() as f64 / 2.0);

        let adding =
            if inner_words < 1.0 { COMBINATION_NANOS } else { BIG_NUMBER_NANOS + inner_words };
        block * (elements * BLOCK_COUNT_NANOS + adding)
            + outside * (elements * OUTSIDE_COUNT_NANOS + BIG_NUMBER_NANOS)
            + pars * (BIG_NUMBER_NANOS + inner_words * outside_words)
    }

    /// The memory for the block.
    pub(super) fn bytes(&self) -> usize {
        (combinations(&self.inner) as usize).saturating_mul(self.part.elements() * size_of::<u16>())
    }

    pub(super) fn run(&self, budget: &Budget) -> Result<Census, Stop> {
        let block = Block::new(&self.inner, self.part.elements());
        let nothing = || Found {
            plans: vec![BigUint::ZERO; self.part.most_presses() + 1],
            hardest: (0, Reverse(0)),
        };
        let found = Mutex::new(nothing());
        let steps = self.steps();
        let job_steps = (JOB_NANOS / self.step_nanos()).ceil() as u64;
        budget.run(steps.div_ceil(job_steps), |job| {
            let mut in_job = nothing();
            for step in job * job_steps..steps.min((job + 1).saturating_mul(job_steps)) {
                let pars = block.pars(&self.outside_counts(step));
                block.add_ways(&pars, &self.outside_ways(step), &mut in_job.plans);
                let highest = pars.iter().copied().fold(0, u16::max);
                in_job.hardest = in_job.hardest.max((highest, Reverse(step)));
            }
            let mut found = found.lock().expect("no job panics");
            found.hardest = found.hardest.max(in_job.hardest);
            for (total, plans) in found.plans.iter_mut().zip(in_job.plans) {
                *total += plans;
            }
            Ok(())
        })?;

        let Found { plans, hardest: (par, Reverse(step)) } =
            found.into_inner().expect("no job panics");
        let pars = block.pars(&self.outside_counts(step));
        let number = pars.iter().position(|&found| found == par).expect("this step has that par");
        let tallies = self.outside_tallies(step).chain(combination(&self.inner, number as u64));
        let presses =
            tallies.flat_map(|(tallied, tally)| tally.presses(tallied.region, self.part.states));
        let counts = plans[..=par.into()].iter().map(|plans| plans / self.part.elements());
        Ok(Census {
            counts: counts.collect(),
            hardest: presses.map(|(button, digit)| (button, digit.into())).collect(),
        })
    }

    /// The orbit of a step, and its combination of the middle regions.
    fn split(&self, step: u64) -> (&Orbit, u64) {
        let orbits = self.orbits.len() as u64;
        (&self.orbits[(step % orbits) as usize], step / orbits)
    }

    fn outside_tallies(&self, step: u64) -> impl Iterator<Item = (&Tallied<'_>, &Tally)> {
        let (orbit, middle) = self.split(step);
        combination(&self.leading, orbit.number).chain(combination(&self.middle, middle))
    }

    /// The presses outside the block, after each element of the group.
    fn outside_counts(&self, step: u64) -> Vec<u16> {
        let mut counts = vec![0; self.part.elements()];
        for (region, tally) in self.outside_tallies(step) {
            region.add_counts(tally, &mut counts);
        }
        counts
    }

    fn outside_ways(&self, step: u64) -> BigUint {
        let (orbit, middle) = self.split(step);
        let mut ways = orbit.ways.clone();
        for (_, tally) in combination(&self.middle, middle) {
            ways *= &tally.ways;
        }
        ways
    }
}

/// What each element of the group adds to a button with this `signature`.
fn shifts(part: &Part, signature: &[u8]) -> Vec<u8> {
    let mut shifts = vec![0];
    for (&digit, &choices) in signature.iter().zip(&part.choices) {
        let sums = iproduct!(0..choices, &shifts).map(|(times, shift)| shift + times * digit);
        shifts = sums.map(|sum| sum % part.states).collect();
    }
    shifts
}

/// The orbits with one more region. The regions so far have `combinations`.
fn longer_orbits(orbits: &[Orbit], combinations: u64, next: &Tallied, states: u8) -> Vec<Orbit> {
    let shift_of = |element: u16| next.shifts[usize::from(element)];
    let mut longer = Vec::new();
    for orbit in orbits {
        let shifts =
            orbit.stabilizer.iter().map(|&element| shift_of(element)).unique().collect_vec();
        for (index, tally) in (0..).zip(&next.tallies) {
            // The least tally stands for all that the stabilizer turns it into.
            if shifts.iter().any(|&shift| tally.shifted(shift, states) < tally.counts) {
                continue;
            }
            let mut stabilizer = orbit.stabilizer.clone();
            stabilizer.retain(|&element| tally.shifted(shift_of(element), states) == tally.counts);
            let images = orbit.stabilizer.len() / stabilizer.len();
            let ways = &orbit.ways * &tally.ways * images;
            longer.push(Orbit { number: orbit.number + index * combinations, ways, stabilizer });
        }
    }
    longer
}
