//! The *ties*: all plans with the fewest presses. There may be far too many to list, so we keep
//! their number and the first few in reading order.
//!
//! The ties of independent pieces multiply, and those of different goals add up.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use super::budget::Budget;
use super::presses::Presses;
use crate::Stop;

/// The plans that have the fewest presses.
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

    pub(super) fn of_digits(count: BigUint, first: Vec<Vec<u8>>) -> Self {
        Self { count, first: first.into_iter().map(Presses::Digits).collect() }
    }

    /// The ties of several goals, which have no plan in common.
    pub(super) fn union(goals: Vec<Self>, listed: usize) -> Self {
        let count = goals.iter().map(|ties| &ties.count).sum();
        let lists = goals.into_iter().map(|ties| ties.first);
        let merged = lists.kmerge_by(|a: &Presses, b: &Presses| a.cmp_as_plan(b).is_lt());
        Self { count, first: merged.take(listed).collect() }
    }

    /// The ties of a goal whose least plan is `least`, from the buttons and the ties of its parts.
    pub(super) fn product(
        least: Vec<u8>,
        parts: Vec<(&[u32], Self)>,
        listed: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let count = parts.iter().map(|(_, ties)| &ties.count).product();
        check_list_memory(&count, listed, least.len(), budget)?;
        let mut lists = Vec::new();
        for (buttons, ties) in parts {
            if ties.first.len() > 1 {
                let plans = ties.first.into_iter().map(Presses::into_digits).collect_vec();
                lists.push((buttons, plans));
            }
        }
        // Sort the parts by the button at which their second plan leaves their first. The last n of
        // them make 2ⁿ plans, and those come before any plan that changes another part.
        lists.sort_by_cached_key(|(buttons, plans)| {
            (0..buttons.len()).find(|&own| plans[0][own] != plans[1][own]).map(|own| buttons[own])
        });
        let needed = listed.ilog2() as usize + 1;
        let lists = &lists[lists.len().saturating_sub(needed)..];

        // A successor takes the next plan in one part.
        let successors = |plan: &[u8]| {
            let mut successors = Vec::new();
            for (buttons, plans) in lists {
                let own = buttons.iter().map(|&button| plan[button as usize]).collect_vec();
                let Some(next) = plans.get(plans.partition_point(|other| *other <= own)) else {
                    continue;
                };
                let mut successor = plan.to_vec();
                for (&button, &digit) in buttons.iter().zip(next) {
                    successor[button as usize] = digit;
                }
                successors.push(successor);
            }
            successors
        };
        Ok(Self::of_digits(count, least_first([least].into(), successors, listed, budget)?))
    }
}

/// Checks that the first `listed` of `count` plans fit in memory, if each takes `bytes`.
pub(super) fn check_list_memory(
    count: &BigUint,
    listed: usize,
    bytes: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    // One plan is not part of the search's memory.
    let others = usize::try_from(count).unwrap_or(usize::MAX).min(listed).saturating_sub(1);
    budget.check_memory(others.saturating_mul(bytes + size_of::<Presses>()))
}

/// The first `listed` of the `waiting` plans, their successors, the successors of those, and so on.
///
/// This is a best-first search. Each successor of a plan must come after it in reading order.
pub(super) fn least_first(
    mut waiting: BTreeSet<Vec<u8>>,
    successors: impl Fn(&[u8]) -> Vec<Vec<u8>>,
    listed: usize,
    budget: &Budget,
) -> Result<Vec<Vec<u8>>, Stop> {
    let mut plans = Vec::new();
    while let Some(plan) = waiting.pop_first() {
        let places_left = listed - plans.len() - 1;
        waiting.extend(successors(&plan));
        while waiting.len() > places_left {
            waiting.pop_last();
        }
        plans.push(plan);
        if !waiting.is_empty() {
            budget.check()?;
        }
    }
    Ok(plans)
}
