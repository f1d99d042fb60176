//! The best arguments of one class.

use std::cmp::Reverse;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::split::Class;
use crate::search::Budget;
use crate::search::transform::{MAX_RANK, Sink, Transform};
use crate::{Stop, low_mask};

/// The floor of a list that leaves nothing out. It is far below any score, yet safe to add.
pub(super) const NO_FLOOR: i64 = i64::MIN / 4;

/// Every argument that scores at least `floor`, with its score, from the highest down.
pub(super) struct List {
    pub(super) entries: Vec<(i64, u64)>,
    pub(super) floor: i64,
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

    /// The score that about `count` arguments would reach, if scores fell on a bell curve.
    /// A poor guess costs time and nothing else.
    pub(super) fn likely_floor(&self, count: usize) -> i64 {
        let odds = (self.rank() as f64).exp2() / count as f64;
        if odds < 8.0 {
            return NO_FLOOR;
        }
        let z =
            (0..8).fold(2.0, |z: f64, _| (2.0 * odds.ln() - (TAU * z * z).ln()).max(1.0).sqrt());
        let (mean, variance) = self.moments();
        (mean + z * variance.sqrt()) as i64
    }
}

impl List {
    /// Lists the scores from `floor` up, raising it as needed to keep at most twice `capacity`.
    /// If the budget stops it, the list is of the arguments seen until then.
    pub(super) fn gather(
        class: &Class,
        floor: i64,
        capacity: usize,
        budget: &Budget,
    ) -> (Self, Result<(), Stop>) {
        let shared = Shared { entries: Mutex::default(), floor: floor.into(), capacity };
        let ended = class.transform().run(budget, || Gatherer {
            shared: &shared,
            floor: shared.floor.load(Relaxed),
            batch: Vec::new(),
        });
        let mut entries = shared.entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        entries.sort_unstable_by_key(|entry| Reverse(entry.0));
        entries.shrink_to_fit();
        (Self { entries, floor: shared.floor.into_inner() }, ended)
    }

    /// No argument scores more.
    pub(super) fn top(&self) -> i64 {
        self.entries.first().map_or(self.floor - 1, |entry| entry.0)
    }

    /// How many entries score at least `score`.
    pub(super) fn reaching(&self, score: i64) -> usize {
        self.entries.partition_point(|entry| entry.0 >= score)
    }

    /// Each score from `low` up, with the entries that have it.
    pub(super) fn runs(&self, low: i64) -> impl Iterator<Item = (i64, Range<usize>)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let score = self.entries.get(start).filter(|entry| entry.0 >= low)?.0;
            let run = start..self.reaching(score);
            start = run.end;
            Some((score, run))
        })
    }
}

struct Shared {
    entries: Mutex<Vec<(i64, u64)>>,
    floor: AtomicI64,
    capacity: usize,
}

/// One job's entries, on their way to the shared list.
struct Gatherer<'a> {
    shared: &'a Shared,
    floor: i64,
    batch: Vec<(i64, u64)>,
}

impl Gatherer<'_> {
    fn flush(&mut self) {
        let Shared { entries, floor, capacity } = self.shared;
        let mut entries = entries.lock().unwrap_or_else(PoisonError::into_inner);
        self.floor = floor.load(Relaxed);
        for entry in self.batch.drain(..) {
            if entries.len() == 2 * capacity {
                // All entries with one score stay or go together, so the floor says what is
                // missing.
                self.floor =
                    entries.select_nth_unstable_by_key(*capacity, |entry| Reverse(entry.0)).1.0 + 1;
                entries.retain(|entry| entry.0 >= self.floor);
            }
            entries.extend((entry.0 >= self.floor).then_some(entry));
        }
        floor.store(self.floor, Relaxed);
    }
}

impl Sink for Gatherer<'_> {
    fn floor(&self) -> i64 {
        self.floor
    }

    fn take(&mut self, argument: u64, value: i64) {
        if value >= self.floor {
            self.batch.push((value, argument));
            if self.batch.len() == 4096 {
                self.flush();
            }
        }
    }

    fn finish(mut self) -> Result<(), Stop> {
        self.flush();
        Ok(())
    }
}
