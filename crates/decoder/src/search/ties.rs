//! The *ties*: all plans of the least cost. There may be far too many to list, so we keep
//! their number and the first few in reading order.

use itertools::Itertools;
use num_bigint::BigUint;

use super::presses::{Digit, Presses};

/// The plans that have the least cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ties {
    /// How many there are.
    pub count: BigUint,
    /// The first of them, in reading order.
    pub first: Vec<Presses>,
}

impl Ties {
    /// The ties if there is no other than `plan`.
    pub(super) fn only(plan: Presses) -> Self {
        Self { count: 1u8.into(), first: vec![plan] }
    }

    pub(super) fn of_digits<D: Digit>(count: BigUint, first: Vec<Vec<D>>) -> Self {
        Self { count, first: first.into_iter().map(D::plan).collect() }
    }

    /// The ties of several goals, which have no plan in common.
    pub(super) fn union(goals: Vec<Self>, listed: usize) -> Self {
        let count = goals.iter().map(|ties| &ties.count).sum();
        let lists = goals.into_iter().map(|ties| ties.first);
        let merged = lists.kmerge_by(|a: &Presses, b: &Presses| a.cmp_in_reading_order(b).is_lt());
        Self { count, first: merged.take(listed).collect() }
    }
}
