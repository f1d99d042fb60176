//! The sums of two partner classes' scores: their bounds, and the combinations in a band of sums.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::class::Class;
use super::combinations::{Block, block_size};
use super::list::{List, NO_THRESHOLD};

/// How many bands fit in one standard deviation of the sum. The search works five or six
/// deviations above the mean, where each such band has about a quarter more combinations than the
/// band above it. Wider bands would overshoot the bound that is needed, and narrower ones would
/// rebuild the filters more often.
const BANDS_PER_DEVIATION: i64 = 24;

/// Two partner classes, and the list of each.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a> {
    pub(super) classes: [&'a Class; 2],
    pub(super) lists: [&'a List; 2],
    /// Whether a symmetry swaps the classes. Entries with the same index are then images of each
    /// other, so the combination of entries i and j stands for that of j and i too.
    pub(super) is_swapped: bool,
}

impl Sums<'_> {
    /// An upper bound on the sum of any combination.
    pub(super) fn max(&self) -> i64 {
        self.lists[0].max_score() + self.lists[1].max_score()
    }

    /// A lower bound on the sum of two listed arguments.
    pub(super) fn min_listed(&self) -> i64 {
        let min = |list: &List| list.entries.last().map_or(list.threshold, |entry| entry.score);
        min(self.lists[0]) + min(self.lists[1])
    }

    /// An upper bound on the sum if the argument on `side` is unlisted.
    pub(super) fn max_with_unlisted(&self, side: usize) -> i64 {
        self.lists[side].max_unlisted() + self.lists[1 - side].max_score()
    }

    /// An upper bound on the sum of two unlisted arguments. No step of the search visits those.
    pub(super) fn max_both_unlisted(&self) -> i64 {
        self.lists[0].max_unlisted() + self.lists[1].max_unlisted()
    }

    /// The width of a band. It is even, because the scores of a class differ by even numbers.
    pub(super) fn band_width(&self) -> i64 {
        let variance: f64 = self.classes.iter().map(|class| class.variance()).sum();
        let half_width = variance.sqrt() as i64 / (2 * BANDS_PER_DEVIATION);
        2 * half_width.max(1)
    }

    /// The combinations of listed arguments whose sums lie in `band`.
    ///
    /// To reach the band, at least one of the two must be near the top of its list. So only the
    /// tops are walked, and the partners are found by binary search.
    pub(super) fn blocks(&self, band: &RangeInclusive<i64>) -> Vec<Block> {
        let [first, second] = self.lists;
        let (low, high) = (*band.start(), *band.end());
        let partners = |list: &List, score: i64| {
            list.count_at_least(high + 1 - score)..list.count_at_least(low - score)
        };
        let mut blocks = Vec::new();

        // The combinations whose first argument scores at least `middle`.
        let middle = (low + first.max_score() - second.max_score()) / 2;
        for (score, group) in first.groups(middle) {
            blocks.push([group, partners(second, score)]);
        }

        // In the rest, the second argument must score high.
        let done = first.count_at_least(middle);
        let best_remaining = first.entries.get(done).map_or(NO_THRESHOLD, |entry| entry.score);
        for (score, group) in second.groups(low - best_remaining) {
            let partners = partners(first, score);
            blocks.push([partners.start.max(done)..partners.end, group]);
        }

        if self.is_swapped {
            for [first, second] in &mut blocks {
                second.start = second.start.max(first.start);
            }
        }
        blocks.retain(|[first, second]| !first.is_empty() && !second.is_empty());
        blocks
    }

    /// An estimate of the combinations, listed or not, for each unit of `band`'s width.
    ///
    /// The listed ones are counted. Unlisted scores are taken to be normally distributed.
    pub(super) fn density(&self, band: &RangeInclusive<i64>) -> f64 {
        let listed: u64 = self.blocks(band).iter().map(block_size).sum();
        let listed = listed as f64 * self.classes[0].orbit_len() as f64;
        let mut density = listed / (band.end() - band.start() + 1) as f64;
        for side in 0..if self.is_swapped { 1 } else { 2 } {
            let class = self.classes[side];
            let (mean, variance) = (class.mean(), class.variance());
            let peak = (class.rank() as f64).exp2() / (TAU * variance).sqrt();
            let least_partner = band.start() - self.lists[side].max_unlisted();
            for (score, group) in self.lists[1 - side].groups(least_partner) {
                let deviation = (band.start() - score) as f64 - mean;
                density +=
                    group.len() as f64 * peak * (-deviation.powi(2) / (2.0 * variance)).exp();
            }
        }
        density
    }
}
