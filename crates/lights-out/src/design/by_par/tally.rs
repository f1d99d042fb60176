//! The ways to press the buttons of one region.
//!
//! An element of the group adds the same *shift* to all buttons of a region, times each one's
//! factor. So the region's count after any shift depends only on how many of its buttons have
//! each digit. That is its *tally*.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use crate::design::parts::Region;

/// The most tallies in one region. They take about a tenth of a second to list.
const MAX_TALLIES: usize = 1 << 18;

/// The presses in a region after each shift, for up to ten states. A shift that can't happen has 0.
pub(super) type Counts = [u16; 10];

/// All the ways to press a region that have the same counts.
#[derive(Clone)]
pub(super) struct Tally {
    pub(super) counts: Counts,
    pub(super) ways: BigUint,
    /// One of those ways: for each factor of the region, how many buttons have each digit.
    example: Vec<u16>,
}

impl Tally {
    /// One way to press `region` that has this tally, as pairs of a button and its digit.
    pub(super) fn presses(&self, region: &Region, states: u8) -> impl Iterator<Item = (usize, u8)> {
        let digits = self.example.iter().zip((0..states).cycle());
        let digits =
            digits.flat_map(|(&buttons, digit)| std::iter::repeat_n(digit, buttons.into()));
        region.buttons().zip_eq(digits)
    }

    /// The counts of the tally that this one becomes after `shift`.
    pub(super) fn shifted(&self, shift: u8, states: u8) -> Counts {
        let mut counts = self.counts;
        counts[..states.into()].rotate_left(shift.into());
        counts
    }
}

/// All tallies of `region`, or `None` if there are too many.
pub(super) fn tallies(region: &Region, states: u8) -> Option<Vec<Tally>> {
    let mut tallies = vec![Tally { counts: [0; 10], ways: 1u8.into(), example: Vec::new() }];
    let shifts = (0..states).step_by(region.stride(states).into());
    for (&factor, buttons) in &region.by_factor {
        let splits = splits(buttons.len() as u16, states, MAX_TALLIES / tallies.len())?;
        let mut merged = BTreeMap::<Counts, Tally>::new();
        for (tally, (split, ways)) in iproduct!(&tallies, &splits) {
            let mut counts = tally.counts;
            for (shift, digit) in iproduct!(shifts.clone(), 0..states) {
                let presses = u16::from((digit + factor * shift) % states);
                counts[usize::from(shift)] += split[usize::from(digit)] * presses;
            }
            let new = || Tally {
                counts,
                ways: BigUint::ZERO,
                example: [&tally.example[..], split].concat(),
            };
            merged.entry(counts).or_insert_with(new).ways += &tally.ways * ways;
        }
        tallies = merged.into_values().collect();
    }
    Some(tallies)
}

/// Each way to say how many of the `buttons` have each digit, with its multinomial coefficient.
/// `None` if there are more than `most`.
fn splits(buttons: u16, states: u8, most: usize) -> Option<Vec<(Vec<u16>, BigUint)>> {
    // There are C(buttons + states − 1, states − 1).
    let factors = (1..states).map(|digit| 1.0 + f64::from(buttons) / f64::from(digit));
    if factors.product::<f64>() > most as f64 {
        return None;
    }
    // The last number of a split is the buttons that are left. Each round divides them in two.
    let mut splits = vec![(vec![buttons], BigUint::from(1u8))];
    for digit in 0..usize::from(states - 1) {
        let mut longer = Vec::new();
        for (split, mut ways) in splits {
            let left = split[digit];
            for taken in 0..=left {
                longer.push(([&split[..digit], &[taken, left - taken]].concat(), ways.clone()));
                ways = ways * (left - taken) / (taken + 1);
            }
        }
        splits = longer;
    }
    Some(splits)
}
