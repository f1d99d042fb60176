//! The inner loop of the count by tallies: all combinations of a few regions at once.

use std::ops::AddAssign;

use grid_core::simd::*;
use grid_core::vectorize;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::tally::Tally;
use crate::design::parts::Region;

/// The combinations whose least counts are found together. They fill one vector.
const LANES: usize = 32;

/// A region with its tallies, and with the shift that each element of the group gives it.
pub(super) struct Tallied<'a> {
    pub(super) region: &'a Region,
    pub(super) tallies: Vec<Tally>,
    pub(super) shifts: Vec<u8>,
}

impl Tallied<'_> {
    /// Adds the presses of `tally` after each element of the group to `counts`.
    pub(super) fn add_counts(&self, tally: &Tally, counts: &mut [u16]) {
        for (count, &shift) in counts.iter_mut().zip(&self.shifts) {
            *count += tally.counts[usize::from(shift)];
        }
    }
}

/// The number of ways to take one tally from each of `regions`, or `u64::MAX` if there are more.
pub(super) fn combinations(regions: &[Tallied]) -> u64 {
    regions.iter().fold(1, |product, region| product.saturating_mul(region.tallies.len() as u64))
}

/// The tally of each region in the combination with this `number`. The first region changes fastest.
pub(super) fn combination<'a>(
    regions: &'a [Tallied],
    mut number: u64,
) -> impl Iterator<Item = (&'a Tallied<'a>, &'a Tally)> {
    regions.iter().map(move |region| {
        let tallies = region.tallies.len() as u64;
        let tally = &region.tallies[(number % tallies) as usize];
        number /= tallies;
        (region, tally)
    })
}

/// Every combination of the tallies of some regions.
pub(super) struct Block {
    /// For each [`LANES`] combinations, and then for each element of the group, their counts.
    counts: Vec<[i16; LANES]>,
    ways: Ways,
}

/// How many ways there are to press each combination.
enum Ways {
    /// Their sum fits in a word, which is several times faster.
    Small(Vec<u64>),
    Large(Vec<BigUint>),
}

impl Block {
    pub(super) fn new(regions: &[Tallied], elements: usize) -> Self {
        let len = combinations(regions) as usize;
        let mut counts = vec![[0; LANES]; len.div_ceil(LANES) * elements];
        for number in 0..len {
            let mut presses = vec![0; elements];
            for (region, tally) in combination(regions, number as u64) {
                region.add_counts(tally, &mut presses);
            }
            for (lanes, count) in counts[number / LANES * elements..].iter_mut().zip(presses) {
                lanes[number % LANES] = count.cast_signed();
            }
        }
        let mut ways = vec![BigUint::from(1u8)];
        for region in regions {
            ways =
                iproduct!(&region.tallies, &ways).map(|(tally, ways)| &tally.ways * ways).collect();
        }
        let ways = if u64::try_from(ways.iter().sum::<BigUint>()).is_ok() {
            Ways::Small(ways.iter().flat_map(u64::try_from).collect())
        } else {
            Ways::Large(ways)
        };
        Self { counts, ways }
    }

    /// The par of each combination, if the other regions have the counts `outside`.
    pub(super) fn pars(&self, outside: &[u16]) -> Vec<u16> {
        let mut pars = vectorize!(simd => least_sums(simd, &self.counts, outside));
        pars.truncate(match &self.ways {
            Ways::Small(ways) => ways.len(),
            Ways::Large(ways) => ways.len(),
        });
        pars
    }

    /// Adds the ways of each combination, `times` times, to the total of its par.
    pub(super) fn add_ways(&self, pars: &[u16], times: &BigUint, totals: &mut [BigUint]) {
        match &self.ways {
            Ways::Small(ways) => add_ways(ways, pars, times, totals),
            Ways::Large(ways) => add_ways(ways, pars, times, totals),
        }
    }
}

#[inline(always)]
fn least_sums<S: Simd>(simd: S, counts: &[[i16; LANES]], outside: &[u16]) -> Vec<u16> {
    let mut pars = Vec::with_capacity(counts.len() / outside.len() * LANES);
    for by_element in counts.chunks_exact(outside.len()) {
        let mut least = i16x32::splat(simd, i16::MAX);
        for (lanes, &outside) in by_element.iter().zip(outside) {
            least = least.min(i16x32::from_slice(simd, lanes) + outside.cast_signed());
        }
        pars.extend(<[i16; LANES]>::from(least).map(i16::cast_unsigned));
    }
    pars
}

fn add_ways<W>(ways: &[W], pars: &[u16], times: &BigUint, totals: &mut [BigUint])
where
    W: Clone + Default + PartialEq + Into<BigUint> + for<'a> AddAssign<&'a W>,
{
    let mut sums = vec![W::default(); totals.len()];
    for (ways, &par) in ways.iter().zip(pars) {
        sums[usize::from(par)] += ways;
    }
    for (total, sum) in totals.iter_mut().zip_eq(sums) {
        if sum != W::default() {
            *total += sum.into() * times;
        }
    }
}
