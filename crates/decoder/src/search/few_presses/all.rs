//! Counting every plan that has the least cost.
//!
//! The table has only one plan for each change, so here it can't supply the last presses. Instead the
//! branching goes on to the end, and takes only the branches that the table says can be finished.
//! Each plan is met once.
//!
//! One-way buttons that do the same at one price are *copies*, and the branching knows only the last
//! of them. Its t presses can be shared among m copies in C(m + t − 1, t) ways.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::branch::{LOOKUP_WORK, WORK_PER_CHECK};
use super::node::Node;
use super::table::Table;
use super::wiring::{Button, Wiring};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Code;
use crate::search::listing::{check_list_memory, least_first};
use crate::search::ties::Ties;

/// The ties, given that the least cost is `cost`.
pub(super) fn ties(
    code: &Code,
    wiring: &Wiring,
    table: &Table,
    cost: u64,
    uses_threads: bool,
    listed: usize,
    budget: &Budget,
) -> Result<Ties, Stop> {
    // For each button, the copy before it, and the number of copies up to it.
    let mut previous = Vec::with_capacity(code.len());
    let mut copies: Vec<usize> = Vec::with_capacity(code.len());
    let mut latest = FxHashMap::default();
    for button in 0..code.len() {
        let before = latest.insert(code.effect(button), button).filter(|_| !wiring.is_two_way());
        copies.push(before.map_or(1, |before| copies[before] + 1));
        previous.push(before);
    }

    let total = Mutex::new(Found::default());
    let run = |only_branch: Option<usize>| {
        let mut search = Search {
            node: Node::new(wiring),
            table,
            copies: &copies,
            listed,
            path: Vec::new(),
            found: Found::default(),
            checked: 0,
            budget,
        };
        search.visit(wiring.change_key, cost, only_branch)?;
        let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
        total.count += search.found.count;
        for plan in search.found.first {
            total.keep(plan, listed);
        }
        Ok(())
    };
    match Node::new(wiring).light_to_fix() {
        Some(light) if uses_threads => {
            let branches = wiring.reached_by[light].len() as u64;
            budget.run(branches, |branch| run(Some(branch as usize)))?;
        }
        _ => run(None)?,
    }
    let Found { count, first } = total.into_inner().unwrap_or_else(PoisonError::into_inner);
    check_list_memory(&count, listed, code.len(), budget)?;

    let to_digits = |plan: SparsePlan| {
        let mut digits = vec![0; code.len()];
        for (Reverse(button), digit) in plan {
            digits[button] = digit;
        }
        digits
    };
    // A successor moves one press to the copy before it.
    let successors = |plan: &[u8]| {
        let mut successors = Vec::new();
        for button in plan.iter().positions(|&digit| digit > 0) {
            if let Some(before) = previous[button] {
                let mut successor = plan.to_vec();
                let press = code.costs.price(button).stride as u8;
                successor[button] -= press;
                successor[before] += press;
                successors.push(successor);
            }
        }
        successors
    };
    let starts = first.into_iter().map(to_digits).collect();
    Ok(Ties::of_digits(count, least_first(starts, successors, listed, budget)?))
}

/// The buttons that a plan presses, in rising order, with their digits. Such lists compare as their
/// plans do in reading order.
type SparsePlan = Vec<(Reverse<usize>, u8)>;

#[derive(Default)]
struct Found {
    /// The plans met, with all the ways to share their presses among copies.
    count: BigUint,
    /// The first plans met.
    first: BTreeSet<SparsePlan>,
}

impl Found {
    fn keep(&mut self, plan: SparsePlan, listed: usize) {
        self.first.insert(plan);
        if self.first.len() > listed {
            self.first.pop_last();
        }
    }
}

struct Search<'a> {
    node: Node<'a>,
    table: &'a Table,
    copies: &'a [usize],
    listed: usize,
    /// The buttons pressed so far.
    path: Vec<usize>,
    found: Found,
    /// The work at the last check of the budget.
    checked: u64,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Meets every way to make the missing change, whose key is `key`, at this `cost`.
    fn visit(&mut self, key: u128, cost: u64, only_branch: Option<usize>) -> Result<(), Stop> {
        let wiring = self.node.wiring;
        if self.node.work - self.checked > WORK_PER_CHECK {
            self.checked = self.node.work;
            self.budget.check()?;
            let plan_bytes = 2 * size_of_val(&self.path[..]) + size_of::<SparsePlan>();
            self.budget.check_memory(self.found.first.len().saturating_mul(plan_bytes))?;
        }
        let Some(light) = self.node.light_to_fix() else {
            self.count_path();
            return Ok(());
        };
        if self.node.bound_by_sum() > cost
            || (cost > self.table.cost() + wiring.cheapest
                && self.node.bound_by_separate_lights() > cost)
        {
            return Ok(());
        }

        let buttons = &wiring.reached_by[light];
        let mut closed = Vec::new();
        for (branch, &button) in buttons.iter().enumerate() {
            let button = button as usize;
            let presses_left = self.node.presses_left[button];
            if presses_left == 0 || only_branch.is_some_and(|only| only != branch) {
                continue;
            }
            let Some(left) = cost.checked_sub(wiring.buttons[button].cost) else { continue };
            let key = wiring.keys.add(key, wiring.buttons[button].opposite_key);
            if !self.may_finish(key, left) {
                continue;
            }
            // Most branches end above, so the earlier buttons are closed only now.
            for &earlier in &buttons[closed.len()..branch] {
                closed.push(self.node.presses_left[earlier as usize]);
                self.node.set_presses_left(earlier as usize, 0);
            }
            self.path.push(button);
            self.node.press(button);
            self.node.set_presses_left(button, presses_left - 1);
            self.visit(key, left, None)?;
            self.node.set_presses_left(button, presses_left);
            self.node.undo(button);
            self.path.pop();
        }
        for (&button, presses_left) in buttons.iter().zip(closed) {
            self.node.set_presses_left(button as usize, presses_left);
        }
        Ok(())
    }

    /// False if the table shows that the change that has `key` can't be made within `cost`.
    #[inline]
    fn may_finish(&mut self, key: u128, cost: u64) -> bool {
        self.node.work += LOOKUP_WORK;
        let is_cheap = |entry| self.table.cost_of(entry) <= cost;
        cost > self.table.cost() || self.table.find(key).any(is_cheap)
    }

    fn count_path(&mut self) {
        let wiring = self.node.wiring;
        let mut plan = SparsePlan::new();
        let mut ways = BigUint::from(1u8);
        for (times, &button) in self.path.iter().sorted_unstable().dedup_with_count() {
            let Button { number: button, digit, .. } = wiring.buttons[button];
            plan.push((Reverse(button), times as u8 * digit % wiring.states));
            if self.copies[button] > 1 {
                for press in 1..=times {
                    ways = ways * (self.copies[button] + press - 1) / press;
                }
            }
        }
        self.found.count += ways;
        self.found.keep(plan, self.listed);
    }
}
