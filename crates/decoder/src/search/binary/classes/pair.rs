//! Scoring the combinations of two partner classes.
//!
//! The two arguments of a combination fix the choice, and with it the arguments of the other two
//! classes. Those are linear in the first two, so a few table lookups find them.
//!
//! An entry of a list stands for its orbit. Combining every image of one entry with the other entry
//! alone reaches every orbit of their combinations.

use std::ops::{Range, RangeInclusive};

use base::random::Random;
use base::simd::Simd;
use base::vectorize;
use itertools::Itertools;

use super::class::Class;
use super::combinations::{Combinations, Strip};
use super::filter::Filter;
use super::linear_map::LinearMap;
use super::list::{Entry, List};
use super::scorer::Scorer;
use super::split::Split;
use super::sums::Sums;
use crate::Stop;
use crate::search::binary::best_choice::BestChoice;
use crate::search::binary::transform::Visitor;
use crate::search::budget::Budget;

/// The filter probes or vector operations in one job: around a millisecond of work.
const STEPS_PER_JOB: usize = 1 << 20;

/// About one in this many combinations is a false positive of one of the two filters.
const COMBINATIONS_PER_FALSE_POSITIVE: usize = 256;

/// The combinations with unlisted arguments between two checks of the budget. Even with no filter
/// they take about a millisecond.
const COMBINATIONS_PER_CHECK: usize = 1 << 12;

/// The combinations with unlisted arguments have up to this many pairs of filters.
pub(super) const TIERS: usize = 4;

/// The bands from one tier to the next. The next has about a sixth of the combinations, and filters
/// of two or three times the size.
const BANDS_PER_TIER: i64 = 8;

/// One class of a pair.
struct Side<'a> {
    class: &'a Class,
    list: &'a List,
    /// From this class's argument to its contribution to the arguments of the two other classes.
    to_others: [LinearMap; 2],
    /// The same for their 32-bit hashes, which stand side by side in one word: the *key*.
    to_key: LinearMap,
    /// The key of each entry of the list.
    keys: Vec<u64>,
}

impl<'a> Side<'a> {
    fn new(class: &'a Class, list: &'a List, others: [&Class; 2], hash: &LinearMap) -> Self {
        let images = others
            .map(|other| class.choices.iter().map(|&choice| other.argument(choice)).collect_vec());
        let key_images =
            images[0].iter().zip(&images[1]).map(|(&a, &b)| hash.apply(a) | hash.apply(b) << 32);
        let to_key = LinearMap::new(&key_images.collect_vec());
        let keys = list.entries.iter().map(|entry| to_key.apply(entry.argument)).collect();
        Self { class, list, to_others: images.map(|images| LinearMap::new(&images)), to_key, keys }
    }
}

/// Two partner classes, and the tables to score the other two.
pub(super) struct Pair<'a> {
    pub(super) sums: Sums<'a>,
    sides: [Side<'a>; 2],
    scorers: [Scorer; 2],
    /// A random linear map from an argument to 32 bits.
    hash: LinearMap,
    others: [&'a Class; 2],
    /// The other two classes' lists, if they are complete down to their thresholds.
    other_lists: Option<&'a [List]>,
    incumbent: &'a BestChoice<'a>,
}

impl<'a> Pair<'a> {
    /// The pair of classes `first` and `first + 1`, whose lists are `lists`.
    pub(super) fn new(
        split: &'a Split,
        first: usize,
        lists: &'a [List],
        other_lists: Option<&'a [List]>,
        incumbent: &'a BestChoice<'a>,
    ) -> Self {
        let classes = [0, 1].map(|side| &split.classes[first + side]);
        let others = [0, 1].map(|side| &split.classes[(first ^ 2) + side]);
        let mut random = Random::new(0);
        let hash = LinearMap::new(&(0..64).map(|_| random.word() >> 32).collect_vec());
        Self {
            sums: Sums {
                classes,
                lists: [&lists[0], &lists[1]],
                is_swapped: split.swaps_partners(first),
            },
            sides: [0, 1].map(|side| Side::new(classes[side], &lists[side], others, &hash)),
            scorers: others.map(Scorer::new),
            hash,
            others,
            other_lists,
            incumbent,
        }
    }

    /// Filters for `combinations` combinations that sum to at most `max_sum`.
    ///
    /// To tie with the incumbent, one of the other two classes must score at least half of the
    /// difference. Each filter holds the arguments of one class that do. The result is `None` if
    /// some of those are unlisted, or if building the filters costs more than scoring directly.
    fn filters(&self, max_sum: i64, combinations: u64) -> Option<[Filter; 2]> {
        let half = (self.incumbent.score() - max_sum + 1).div_euclid(2);
        let filter = |class: &Class, list: &List| {
            let best = &list.entries[..list.count_at_least(half)];
            let count = best.len().saturating_mul(class.orbit_len());
            if half < list.threshold || count > Filter::CAPACITY || count as u64 > combinations {
                return None;
            }
            let arguments = best.iter().flat_map(|entry| class.orbit(entry.argument));
            Some(Filter::new(count, arguments.map(|argument| self.hash.apply(argument) as u32)))
        };
        let lists = self.other_lists?;
        Some([filter(self.others[0], &lists[0])?, filter(self.others[1], &lists[1])?])
    }

    /// How many combinations make a job.
    fn job_size(&self, is_filtered: bool) -> u64 {
        let mut scoring_steps = self.scorers[0].cost() + self.scorers[1].cost();
        if is_filtered {
            scoring_steps /= COMBINATIONS_PER_FALSE_POSITIVE;
        }
        STEPS_PER_JOB.div_ceil(1 + scoring_steps) as u64
    }

    /// Visits the combinations of listed arguments whose sums lie in `band`.
    pub(super) fn visit(&self, band: &RangeInclusive<i64>, budget: &Budget) -> Result<(), Stop> {
        let combinations = Combinations::new(self.sums.blocks(band));
        let orbit_len = self.sides[0].class.orbit_len() as u64;
        let filters = self.filters(*band.end(), combinations.count().saturating_mul(orbit_len));
        let job_size = self.job_size(filters.is_some()).div_ceil(orbit_len);
        budget.run(combinations.count().div_ceil(job_size), |job| {
            let strips = combinations.strips(job * job_size..(job + 1) * job_size);
            vectorize!(simd => for Strip { side, entry, partners } in strips {
                let entry = self.sides[side].list.entries[entry];
                for argument in self.sides[side].class.orbit(entry.argument) {
                    let image = Entry { argument, ..entry };
                    self.combine(simd, side, image, partners.clone(), &filters);
                }
            });
            Ok(())
        })
    }

    /// Visits the combinations that sum to more than `upper_bound` and whose argument on `side` is
    /// unlisted, by running that class's transform once more.
    pub(super) fn visit_unlisted(
        &self,
        side: usize,
        upper_bound: i64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let max_sum = self.sums.max_with_unlisted(side);
        if max_sum <= upper_bound {
            return Ok(());
        }
        let mut tiers = Vec::new();
        let mut high = upper_bound;
        while high < max_sum && tiers.len() < TIERS {
            high = max_sum.min(high + BANDS_PER_TIER * self.sums.band_width());
            let Some(filters) = self.filters(high, u64::MAX) else { break };
            tiers.push(Tier { max_sum: high, filters: Some(filters) });
        }
        tiers.push(Tier { max_sum, filters: None });
        self.sides[side].class.transform().run(budget, || UnlistedVisitor {
            pair: self,
            side,
            upper_bound,
            tiers: &tiers,
            budget,
            since_check: 0,
            status: Ok(()),
        })
    }

    /// Combines one entry of `side` with `partners` from the other list.
    #[inline(always)]
    fn combine<S: Simd>(
        &self,
        simd: S,
        side: usize,
        entry: Entry,
        partners: Range<usize>,
        filters: &Option<[Filter; 2]>,
    ) {
        let (this, partner) = (&self.sides[side], &self.sides[1 - side]);
        let key = this.to_key.apply(entry.argument);
        let keys = &partner.keys[partners.clone()];
        let entries = &partner.list.entries[partners];
        let mut index = 0;
        while index < keys.len() {
            // Skip to the next partner that passes a filter. Most of the time is spent here.
            if let Some([first, second]) = filters {
                let passes = |other: &u64| {
                    let hashes = key ^ other;
                    (first.probe(hashes as u32) | second.probe((hashes >> 32) as u32)) % 2 == 1
                };
                let Some(skipped) = keys[index..].iter().position(passes) else { break };
                index += skipped;
            }

            // Add the scores of the other two classes.
            let other = entries[index];
            let mut score = entry.score + other.score;
            let maps = this.to_others.iter().zip(&partner.to_others);
            for (scorer, (ours, theirs)) in self.scorers.iter().zip(maps) {
                let argument = ours.apply(entry.argument) ^ theirs.apply(other.argument);
                score += scorer.score(simd, argument);
            }
            if score >= self.incumbent.score() {
                let choice =
                    this.class.choice(entry.argument) ^ partner.class.choice(other.argument);
                self.incumbent.offer(score, choice);
            }
            index += 1;
        }
    }
}

/// The filters for the sums up to `max_sum`. Most combinations have a low sum, for which small
/// filters are enough.
struct Tier {
    max_sum: i64,
    filters: Option<[Filter; 2]>,
}

/// Combines each argument that is below its list's threshold, as the transform produces it.
struct UnlistedVisitor<'a> {
    pair: &'a Pair<'a>,
    side: usize,
    /// Only combinations that sum to more than this are visited.
    upper_bound: i64,
    /// In rising order of their sums.
    tiers: &'a [Tier],
    budget: &'a Budget<'a>,
    /// The combinations visited since the budget was last checked.
    since_check: usize,
    /// The result of that check.
    status: Result<(), Stop>,
}

impl Visitor for UnlistedVisitor<'_> {
    fn wants_block(&self, first: u64, bits: usize) -> bool {
        self.pair.sides[self.side].class.is_least(first, bits)
    }

    fn threshold(&self) -> i64 {
        if self.status.is_err() {
            return i64::MAX;
        }
        self.upper_bound + 1 - self.pair.sides[1 - self.side].list.max_score()
    }

    fn visit(&mut self, argument: u64, score: i64) {
        let Self { pair, side, tiers, .. } = *self;
        if score >= pair.sides[side].list.threshold || self.status.is_err() {
            return;
        }
        let class = pair.sides[side].class;
        let others = &pair.sides[1 - side].list.entries;
        // The partners that take the sum above `sum`.
        let above = |sum: i64| others.iter().take_while(|other| other.score + score > sum).count();
        let mut end = above(self.upper_bound);
        self.since_check += end * class.orbit_len();
        let orbit = class.orbit(argument);
        vectorize!(simd => for Tier { max_sum, filters } in tiers {
            let start = others[..end].partition_point(|other| other.score + score > *max_sum);
            if start < end {
                for argument in orbit.clone() {
                    pair.combine(simd, side, Entry { score, argument }, start..end, filters);
                }
            }
            end = start;
        });
        if self.since_check >= COMBINATIONS_PER_CHECK {
            self.since_check = 0;
            self.status = self.budget.check();
        }
    }

    fn finish(self) -> Result<(), Stop> {
        self.status
    }
}
