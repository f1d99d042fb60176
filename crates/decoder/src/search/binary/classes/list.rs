//! The best arguments of one class.

use std::cmp::Reverse;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use base::low_mask;

use super::class::{Class, Original};
use crate::Stop;
use crate::search::binary::transform::{MAX_RANK, Transform, Visitor};
use crate::search::budget::Budget;

/// The threshold of a list that leaves nothing out. It is far below any score, and four of them can
/// be added without overflow.
pub(super) const NO_THRESHOLD: i64 = i64::MIN / 4;

/// The formula for the tail of a normal distribution is used only if at most one argument in this
/// many is wanted. It is poor nearer to the mean.
const MIN_RARITY: f64 = 8.0;

/// Rounds of fixed-point iteration for that formula. Far in the tail, each gains about a digit.
const TAIL_ITERATIONS: usize = 8;

/// The entries that a job collects before it takes the lock of the shared list: 64 KiB of them.
const BATCH_LEN: usize = 4096;

/// An argument of a class, with its score.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i64,
    pub(super) argument: u64,
}

/// One argument of every orbit that scores at least `threshold`, from the highest score down.
pub(super) struct List {
    pub(super) entries: Vec<Entry>,
    pub(super) threshold: i64,
}

impl Class {
    /// The class's transform. At rank 64 it covers only half of the arguments.
    pub(super) fn transform(&self) -> Transform {
        let rank = self.rank().min(MAX_RANK);
        let terms: Vec<_> = self
            .terms
            .iter()
            .map(|&(signature, weight)| (signature & low_mask(rank), weight))
            .collect();
        Transform::new(&terms, rank)
    }

    /// The score that about `count` orbits would reach, if scores were normally distributed.
    /// A poor estimate costs time, but can't change the answer.
    pub(super) fn estimate_threshold(&self, count: usize) -> i64 {
        let rarity = (self.rank() as f64).exp2() / self.orbit_len() as f64 / count as f64;
        if rarity < MIN_RARITY {
            return NO_THRESHOLD;
        }
        // The chance of lying z deviations above the mean is about exp(−z²/2) / (z·√(2π)).
        // Set that to 1 / rarity, and solve for z from a first guess of 2.
        let mut z: f64 = 2.0;
        for _ in 0..TAIL_ITERATIONS {
            z = (2.0 * rarity.ln() - (TAU * z * z).ln()).max(1.0).sqrt();
        }
        (self.mean() + z * self.variance().sqrt()) as i64
    }
}

impl List {
    /// A list that is still to be [filled](Self::fill).
    pub(super) fn empty(threshold: i64) -> Self {
        Self { entries: Vec::new(), threshold }
    }

    /// The list of a class, made from this list of its `original`. The order stays the same.
    pub(super) fn image(&self, original: &Original) -> Self {
        let image =
            |&entry: &Entry| Entry { argument: original.to_image.apply(entry.argument), ..entry };
        Self { entries: self.entries.iter().map(image).collect(), threshold: self.threshold }
    }

    /// Lists the orbits of `class`. The threshold rises as needed to keep at most twice
    /// `capacity` of them. If the budget runs out, the list covers the arguments seen until then.
    pub(super) fn fill(
        &mut self,
        class: &Class,
        capacity: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let shared =
            SharedList { entries: Mutex::default(), threshold: self.threshold.into(), capacity };
        let status = class.transform().run(budget, || Collector {
            class,
            shared: &shared,
            threshold: shared.threshold.load(Relaxed),
            batch: Vec::new(),
        });
        self.threshold = shared.threshold.into_inner();
        self.entries = shared.entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.entries.sort_unstable_by_key(|entry| Reverse(entry.score));
        self.entries.shrink_to_fit();
        status
    }

    /// An upper bound on the score of any argument.
    pub(super) fn max_score(&self) -> i64 {
        self.entries.first().map_or(self.max_unlisted(), |entry| entry.score)
    }

    /// An upper bound on the score of an argument that is not listed.
    pub(super) fn max_unlisted(&self) -> i64 {
        self.threshold - 1
    }

    /// How many entries score at least `score`.
    pub(super) fn count_at_least(&self, score: i64) -> usize {
        self.entries.partition_point(|entry| entry.score >= score)
    }

    /// Each score from the highest down to `low`, with the range of entries that have it.
    pub(super) fn groups(&self, low: i64) -> impl Iterator<Item = (i64, Range<usize>)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let score = self.entries.get(start)?.score;
            if score < low {
                return None;
            }
            let group = start..self.count_at_least(score);
            start = group.end;
            Some((score, group))
        })
    }
}

/// A list while the threads fill it.
struct SharedList {
    entries: Mutex<Vec<Entry>>,
    threshold: AtomicI64,
    capacity: usize,
}

/// Collects one job's entries, and adds them to the shared list in batches.
struct Collector<'a> {
    class: &'a Class,
    shared: &'a SharedList,
    threshold: i64,
    batch: Vec<Entry>,
}

impl Collector<'_> {
    fn flush(&mut self) {
        let SharedList { entries, threshold, capacity } = self.shared;
        let mut entries = entries.lock().unwrap_or_else(PoisonError::into_inner);
        self.threshold = threshold.load(Relaxed);
        for entry in self.batch.drain(..) {
            if entries.len() == 2 * capacity {
                // Drop the median and all that tie with it or score less. The list then still
                // holds every orbit that reaches the threshold.
                let (_, median, _) =
                    entries.select_nth_unstable_by_key(*capacity, |entry| Reverse(entry.score));
                self.threshold = median.score + 1;
                entries.retain(|entry| entry.score >= self.threshold);
            }
            if entry.score >= self.threshold {
                entries.push(entry);
            }
        }
        threshold.store(self.threshold, Relaxed);
    }
}

impl Visitor for Collector<'_> {
    fn wants_block(&self, first: u64, bits: usize) -> bool {
        self.class.is_least(first, bits)
    }

    fn threshold(&self) -> i64 {
        self.threshold
    }

    fn visit(&mut self, argument: u64, score: i64) {
        if score >= self.threshold && self.class.is_least(argument, 0) {
            self.batch.push(Entry { score, argument });
            if self.batch.len() == BATCH_LEN {
                self.flush();
            }
        }
    }

    fn finish(mut self) -> Result<(), Stop> {
        self.flush();
        Ok(())
    }
}
