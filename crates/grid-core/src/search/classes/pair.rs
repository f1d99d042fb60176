//! Visiting the combinations of two partner classes.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::filter::{Filter, LinearMap};
use super::list::{List, NO_FLOOR};
use super::scorer::Scorer;
use super::split::{Class, Split};
use crate::random::Random;
use crate::search::Budget;
use crate::search::incumbent::Incumbent;
use crate::search::transform::Sink;
use crate::simd::Simd;
use crate::{Stop, vectorize};

/// A job holds about this many steps: around a millisecond of work.
const JOB_STEPS: usize = 1 << 20;

/// One class of a pair.
struct Side<'a> {
    class: &'a Class,
    list: &'a List,
    /// From this class's argument to its share of the arguments of the two other classes.
    to_others: [LinearMap; 2],
    /// The same for their hashes, which stand side by side in one word: the *key*.
    to_key: LinearMap,
    keys: Vec<u64>,
}

/// Combinations of the entries in a range of each list.
type Block = [Range<usize>; 2];

/// Two partner classes, and what it takes to score the other two.
pub(super) struct Pair<'a> {
    sides: [Side<'a>; 2],
    scorers: [Scorer; 2],
    hash: LinearMap,
    /// The other two classes' lists, if they are known to hold all of their best.
    other_lists: Option<&'a [List]>,
    incumbent: &'a Incumbent<'a>,
}

impl<'a> Pair<'a> {
    /// The pair of classes `first` and `first + 1`, whose lists are `lists`.
    pub(super) fn new(
        split: &'a Split,
        first: usize,
        lists: &'a [List],
        other_lists: Option<&'a [List]>,
        incumbent: &'a Incumbent<'a>,
    ) -> Self {
        let others = [0, 1].map(|side| &split.0[(first ^ 2) + side]);
        let mut random = Random::new(0);
        let hash = LinearMap::new(&(0..64).map(|_| random.word() >> 32).collect_vec());
        let sides = [0, 1].map(|side| {
            let (class, list) = (&split.0[first + side], &lists[side]);
            let images = others.map(|other| {
                class.choices.iter().map(|&choice| other.argument(choice)).collect_vec()
            });
            let keys = images[0]
                .iter()
                .zip(&images[1])
                .map(|(&a, &b)| hash.apply(a) | hash.apply(b) << 32);
            let to_key = LinearMap::new(&keys.collect_vec());
            let keys = list.entries.iter().map(|entry| to_key.apply(entry.1)).collect();
            Side {
                class,
                list,
                to_others: images.map(|images| LinearMap::new(&images)),
                to_key,
                keys,
            }
        });
        Self { sides, scorers: others.map(Scorer::new), hash, other_lists, incumbent }
    }

    fn lists(&self) -> [&List; 2] {
        [self.sides[0].list, self.sides[1].list]
    }

    /// No combination sums to more.
    pub(super) fn top(&self) -> i64 {
        self.lists().map(List::top).iter().sum()
    }

    /// No combination of listed entries sums to less.
    pub(super) fn bottom(&self) -> i64 {
        self.lists()
            .map(|list| list.entries.last().map_or(list.floor, |entry| entry.0))
            .iter()
            .sum()
    }

    /// No combination with an unlisted member on `side` sums to more.
    pub(super) fn unlisted_top(&self, side: usize) -> i64 {
        self.lists()[side].floor - 1 + self.lists()[1 - side].top()
    }

    /// No combination of two unlisted members sums to more.
    pub(super) fn blind_top(&self) -> i64 {
        self.lists().map(|list| list.floor - 1).iter().sum()
    }

    /// A width of band, in which the combinations grow by a quarter or so. It is even, as the
    /// differences between scores are.
    pub(super) fn band_width(&self) -> i64 {
        let variance: f64 = self.sides.iter().map(|side| side.class.moments().1).sum();
        2 * (variance.sqrt() as i64 / 48).max(1)
    }

    /// The combinations of listed entries whose sums lie in `band`.
    ///
    /// One member or the other is in the short, upper part of its list, so only those are walked.
    fn blocks(&self, band: &RangeInclusive<i64>) -> Vec<Block> {
        let ([first, second], low, high) = (self.lists(), *band.start(), *band.end());
        let pivot = (low + first.top() - second.top()) / 2;
        let cut = first.reaching(pivot);
        let partners =
            |list: &List, score: i64| list.reaching(high + 1 - score)..list.reaching(low - score);
        let upper = first.runs(pivot).map(|(score, run)| [run, partners(second, score)]);
        let below_pivot = first.entries.get(cut).map_or(NO_FLOOR, |entry| entry.0);
        let lower = second.runs(low - below_pivot).map(|(score, run)| {
            let partners = partners(first, score);
            [partners.start.max(cut)..partners.end, run]
        });
        upper.chain(lower).filter(|block| block.iter().all(|range| !range.is_empty())).collect()
    }

    /// About how many combinations, listed or not, there are for each unit of `band`.
    pub(super) fn density(&self, band: &RangeInclusive<i64>) -> f64 {
        let listed: f64 =
            self.blocks(band).iter().map(|[a, b]| a.len() as f64 * b.len() as f64).sum();
        let unlisted = [0, 1].map(|side| {
            let Side { class, list, .. } = self.sides[side];
            let (mean, variance) = class.moments();
            let peak = (class.rank() as f64).exp2() / (TAU * variance).sqrt();
            let bell =
                |score: i64| peak * (-(score as f64 - mean).powi(2) / (2.0 * variance)).exp();
            let partners = self.lists()[1 - side].runs(band.start() - list.floor + 1);
            partners.map(|(score, run)| run.len() as f64 * bell(band.start() - score)).sum::<f64>()
        });
        listed / (band.end() - band.start() + 1) as f64 + unlisted[0] + unlisted[1]
    }

    /// Filters for combinations that sum to at most `high`, if they pay for `combinations`.
    ///
    /// To catch the incumbent, one of the other two classes must make up half of what is lacking.
    fn filters(&self, high: i64, combinations: usize) -> Option<[Filter; 2]> {
        let half = (self.incumbent.score() - high + 1).div_euclid(2);
        let filter = |list: &List| {
            let best = &list.entries[..list.reaching(half)];
            let pays = half >= list.floor && best.len() <= Filter::CAPACITY.min(combinations);
            pays.then(|| Filter::new(best.iter().map(|entry| self.hash.apply(entry.1) as u32)))
        };
        let lists = self.other_lists?;
        Some([filter(&lists[0])?, filter(&lists[1])?])
    }

    /// How many combinations make a job.
    fn job_size(&self, filters: &Option<[Filter; 2]>) -> usize {
        let cost = self.scorers[0].cost() + self.scorers[1].cost();
        JOB_STEPS.div_ceil(1 + if filters.is_some() { cost / 256 } else { cost })
    }

    /// Visits the combinations of listed entries whose sums lie in `band`.
    pub(super) fn visit(&self, band: &RangeInclusive<i64>, budget: &Budget) -> Result<(), Stop> {
        let blocks = self.blocks(band);
        let combinations: usize = blocks.iter().map(|[a, b]| a.len() * b.len()).sum();
        let filters = self.filters(*band.end(), combinations);

        // Number the combinations block by block, with the longer side running fastest.
        let ends = blocks
            .iter()
            .scan(0, |end, [a, b]| {
                *end += a.len() * b.len();
                Some(*end)
            })
            .collect_vec();
        let job_size = self.job_size(&filters);
        budget.run(combinations.div_ceil(job_size) as u64, |job| {
            let mut next = job as usize * job_size;
            let last = combinations.min(next + job_size);
            let mut index = ends.partition_point(|&end| end <= next);
            vectorize!(simd => while next < last {
                let side = usize::from(blocks[index][0].len() > blocks[index][1].len());
                let (outer, inner) = (&blocks[index][side], &blocks[index][1 - side]);
                let done = next + outer.len() * inner.len() - ends[index];
                let entry = outer.start + done / inner.len();
                let start = inner.start + done % inner.len();
                let partners = start..inner.end.min(start + last - next);
                next += partners.len();
                let Side { list, keys, .. } = &self.sides[side];
                self.combine(simd, side, list.entries[entry], keys[entry], partners, &filters);
                index += usize::from(next == ends[index]);
            });
            Ok(())
        })
    }

    /// Visits the combinations above `ceiling` whose member on `side` is unlisted, by running
    /// that class's transform once more.
    pub(super) fn visit_unlisted(
        &self,
        side: usize,
        ceiling: i64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.unlisted_top(side) <= ceiling {
            return Ok(());
        }
        let filters = self.filters(self.unlisted_top(side), usize::MAX);
        let sink = || Unlisted {
            pair: self,
            side,
            ceiling,
            filters: &filters,
            budget,
            steps: 0,
            ended: Ok(()),
        };
        self.sides[side].class.transform().run(budget, sink)
    }

    /// Combines one entry of `side`, which has `key`, with `partners` from the other list.
    #[inline(always)]
    fn combine<S: Simd>(
        &self,
        simd: S,
        side: usize,
        entry: (i64, u64),
        key: u64,
        partners: Range<usize>,
        filters: &Option<[Filter; 2]>,
    ) {
        let (own, partner) = (&self.sides[side], &self.sides[1 - side]);
        let (keys, entries) = (&partner.keys[partners.clone()], &partner.list.entries[partners]);
        let mut index = 0;
        while index < keys.len() {
            if let Some([first, second]) = filters {
                let passes = |other: &u64| {
                    (first.probe((key ^ other) as u32) | second.probe(((key ^ other) >> 32) as u32))
                        % 2
                        == 1
                };
                let Some(skipped) = keys[index..].iter().position(passes) else { break };
                index += skipped;
            }
            let other = entries[index];
            let mut score = entry.0 + other.0;
            for (scorer, (ours, theirs)) in
                self.scorers.iter().zip(own.to_others.iter().zip(&partner.to_others))
            {
                score += scorer.score(simd, ours.apply(entry.1) ^ theirs.apply(other.1));
            }
            if score >= self.incumbent.score() {
                self.incumbent
                    .offer(score, own.class.choice(entry.1) ^ partner.class.choice(other.1));
            }
            index += 1;
        }
    }
}

/// Takes the arguments that fell below a list's floor, and combines each as it comes.
struct Unlisted<'a> {
    pair: &'a Pair<'a>,
    side: usize,
    ceiling: i64,
    filters: &'a Option<[Filter; 2]>,
    budget: &'a Budget<'a>,
    steps: usize,
    ended: Result<(), Stop>,
}

impl Sink for Unlisted<'_> {
    fn floor(&self) -> i64 {
        if self.ended.is_ok() {
            self.ceiling + 1 - self.pair.lists()[1 - self.side].top()
        } else {
            i64::MAX
        }
    }

    fn take(&mut self, argument: u64, value: i64) {
        let Self { pair, side, filters, .. } = *self;
        if value >= pair.lists()[side].floor || self.ended.is_err() {
            return;
        }
        let partners = pair.lists()[1 - side]
            .entries
            .iter()
            .take_while(|entry| entry.0 + value > self.ceiling)
            .count();
        let key = pair.sides[side].to_key.apply(argument);
        vectorize!(simd => pair.combine(simd, side, (value, argument), key, 0..partners, filters));
        self.steps += partners;
        if self.steps >= 1 << 12 {
            (self.steps, self.ended) = (0, self.budget.check());
        }
    }

    fn finish(self) -> Result<(), Stop> {
        self.ended
    }
}
