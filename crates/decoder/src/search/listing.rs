//! Listing the first ties in reading order, within the budget.
//!
//! The ties of independent parts multiply, so a goal's list is made from the lists of its parts.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use super::budget::Budget;
use super::presses::{Digit, Presses};
use super::ties::Ties;
use crate::Stop;

/// The ties of a goal whose least plan is `least`, from the buttons and the ties of its parts.
pub(super) fn product<D: Digit>(
    least: Vec<D>,
    parts: Vec<(&[u32], Ties)>,
    listed: usize,
    budget: &Budget,
) -> Result<Ties, Stop> {
    let count = parts.iter().map(|(_, ties)| &ties.count).product();
    check_list_memory(&count, listed, size_of_val(&least[..]), budget)?;
    let mut lists = Vec::new();
    for (buttons, ties) in parts {
        if ties.first.len() > 1 {
            let plans = ties.first.into_iter().map(D::all_of).collect_vec();
            lists.push((buttons, plans));
        }
    }
    // Sort the parts by the button at which their second plan leaves their first. The last n of
    // them make 2ⁿ plans, and those come before any plan that changes another part.
    lists.sort_by_cached_key(|(buttons, plans)| {
        (0..buttons.len())
            .find(|&index| plans[0][index] != plans[1][index])
            .map(|index| buttons[index])
    });
    let needed = listed.ilog2() as usize + 1;
    let lists = &lists[lists.len().saturating_sub(needed)..];

    // A successor takes the next plan in one part.
    let successors = |plan: &[D]| {
        let mut successors = Vec::new();
        for (buttons, plans) in lists {
            let in_part = buttons.iter().map(|&button| plan[button as usize]).collect_vec();
            let Some(next) = plans.get(plans.partition_point(|other| *other <= in_part)) else {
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
    Ok(Ties::of_digits(count, least_first([least].into(), successors, listed, budget)?))
}

/// Checks that the first `listed` of `count` plans fit in memory, if each takes `bytes`.
pub(super) fn check_list_memory(
    count: &BigUint,
    listed: usize,
    bytes: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    budget.check_memory(list_bytes(usize::try_from(count).unwrap_or(usize::MAX).min(listed), bytes))
}

/// The memory for a list of `plans` plans of `bytes` each. One plan is not part of the search's memory.
pub(super) fn list_bytes(plans: usize, bytes: usize) -> usize {
    plans.saturating_sub(1).saturating_mul(bytes + size_of::<Presses>())
}

/// The first `listed` of the `waiting` plans, their successors, the successors of those, and so on.
///
/// This is a best-first search. Each successor of a plan must come after it in reading order.
pub(super) fn least_first<D: Digit>(
    mut waiting: BTreeSet<Vec<D>>,
    successors: impl Fn(&[D]) -> Vec<Vec<D>>,
    listed: usize,
    budget: &Budget,
) -> Result<Vec<Vec<D>>, Stop> {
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
