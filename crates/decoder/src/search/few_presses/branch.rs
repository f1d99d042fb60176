//! Branching on a wrong light, for plans within some cost.
//!
//! The branches try the light's buttons in turn. Once a button's branch is done, the later branches
//! don't press it, so each plan is met once. The last presses of a plan are replaced by the table's
//! least plan for the same change, which can only make the whole plan less. So the least of all
//! plans is met as it is.
//!
//! Ties may be very many. The last buttons are tried first, which finds an early plan in reading order
//! soon, and a branch that already comes after it is cut off.
//!
//! All that holds if buttons work one way and no plan is cheaper. Otherwise the search only says
//! whether there is a plan, and ends at the first.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use super::node::Node;
use super::table::Table;
use super::wiring::Wiring;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::incumbent::Incumbent;
use crate::search::presses::Presses;

/// A search that is expected to take longer than this is shared among threads.
pub(super) const SECONDS_FOR_THREADS: f64 = 0.003;

/// Work is counted in lights and buttons looked at. A lookup in the table takes as long as this many.
pub(super) const LOOKUP_WORK: u64 = 8;
/// About a millisecond.
pub(super) const WORK_PER_CHECK: u64 = 1 << 18;

pub(super) struct Searched {
    pub(super) has_plan: bool,
    pub(super) work: u64,
}

/// No plan costs less than this.
pub(super) fn lower_bound(wiring: &Wiring) -> u64 {
    let mut node = Node::new(wiring);
    node.bound_by_sum().max(node.bound_by_separate_lights())
}

/// Offers a plan within `cost`, if there is one. With `wants_least` it offers the least, given that
/// none is cheaper and the buttons work one way.
pub(super) fn search(
    wiring: &Wiring,
    table: &Table,
    cost: u64,
    wants_least: bool,
    uses_threads: bool,
    incumbent: &Incumbent,
    budget: &Budget,
) -> Result<Searched, Stop> {
    let has_plan = AtomicBool::new(false);
    let work = AtomicU64::new(0);
    // Each job takes one branch of the root, or else one job takes them all.
    let run = |only_branch: Option<usize>| {
        let node = Node::new(wiring);
        let mut search = Search {
            node,
            table,
            path: Vec::new(),
            wants_least,
            has_plan: &has_plan,
            least: None,
            checked: 0,
            incumbent,
            budget,
        };
        let ended = search.visit(wiring.change_key, cost, only_branch);
        work.fetch_add(search.node.work + LOOKUP_WORK, Relaxed);
        ended
    };
    match Node::new(wiring).light_to_fix() {
        Some(light) if uses_threads && cost > table.cost() => {
            let branches = wiring.reached_by[light].len() as u64;
            budget.run(branches, |branch| run(Some(branch as usize)))?;
        }
        _ => run(None)?,
    }
    Ok(Searched { has_plan: has_plan.into_inner(), work: work.into_inner() })
}

struct Search<'a> {
    node: Node<'a>,
    table: &'a Table,
    /// The buttons pressed so far.
    path: Vec<u32>,
    wants_least: bool,
    /// Whether any thread has found a plan.
    has_plan: &'a AtomicBool,
    /// The presses of the least plan that this search has found, in rising order.
    least: Option<Vec<u32>>,
    /// The work at the last check of the budget.
    checked: u64,
    incumbent: &'a Incumbent,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Looks for presses within `cost` that make the missing change, whose key is `key`.
    fn visit(&mut self, key: u128, cost: u64, only_branch: Option<usize>) -> Result<(), Stop> {
        let wiring = self.node.wiring;
        let Some(beyond_table @ 1..) = cost.checked_sub(self.table.cost()) else {
            self.look_up(key, cost);
            return Ok(());
        };
        // Whether some branch may go on to another level.
        let is_deep = beyond_table > wiring.cheapest;
        if self.node.work - self.checked > WORK_PER_CHECK {
            self.checked = self.node.work;
            self.budget.check()?;
        }
        if self.comes_too_late(self.path.iter().copied()) {
            return Ok(());
        }
        if self.node.bound_by_sum() > cost {
            return Ok(());
        }
        // The second bound costs more than one level of lookups would.
        let bound = if is_deep { self.node.bound_by_separate_lights() } else { 0 };
        let Some(gap) = cost.checked_sub(bound) else { return Ok(()) };
        let Some(light) = self.node.light_to_fix() else {
            self.look_up(key, cost);
            return Ok(());
        };

        let mut closed = Vec::new();
        if is_deep {
            for button in wiring.reached_by[light].iter().map(|&button| button as usize) {
                if self.node.slack(button) > gap && self.node.presses_left[button] > 0 {
                    closed.push((button, self.node.presses_left[button]));
                    self.node.set_presses_left(button, 0);
                }
            }
        }
        for (branch, &index) in wiring.reached_by[light].iter().rev().enumerate() {
            let button = index as usize;
            let presses_left = self.node.presses_left[button];
            if presses_left == 0 {
                continue;
            }
            if only_branch.is_none_or(|only| only == branch)
                && let Some(left) = cost.checked_sub(wiring.buttons[button].cost)
            {
                let key = wiring.keys.add(key, wiring.buttons[button].opposite_key);
                self.path.push(index);
                if left <= self.table.cost() {
                    self.look_up(key, left);
                } else {
                    self.node.press(button);
                    self.node.set_presses_left(button, presses_left - 1);
                    self.visit(key, left, None)?;
                    self.node.undo(button);
                }
                self.path.pop();
            }
            if is_deep {
                self.node.set_presses_left(button, 0);
                closed.push((button, presses_left));
            }
        }
        for (button, presses_left) in closed {
            self.node.set_presses_left(button, presses_left);
        }
        Ok(())
    }

    /// Whether every plan with these presses comes after the least one found, in reading order. That
    /// is so if, at the first difference, it presses an earlier button. If any plan will do, all come
    /// too late after the first.
    fn comes_too_late(&self, presses: impl Iterator<Item = u32>) -> bool {
        if !self.wants_least {
            return self.has_plan.load(Relaxed);
        }
        let Some(least) = &self.least else { return false };
        let mut pairs = presses.sorted_unstable().zip(least);
        pairs
            .find(|&(button, &other)| button != other)
            .is_some_and(|(button, &other)| button < other)
    }

    /// Offers the path with the table's plan for `key`, if there is one within `cost`.
    #[inline]
    fn look_up(&mut self, key: u128, cost: u64) {
        let wiring = self.node.wiring;
        self.node.work += LOOKUP_WORK;
        for entry in self.table.find(key) {
            let presses = self.path.iter().copied().chain(self.table.presses_of(entry));
            if self.table.cost_of(entry) > cost || self.comes_too_late(presses.clone()) {
                continue;
            }
            self.node.work += (wiring.len + wiring.change.len()) as u64;
            if wiring.change_of(presses.clone()) == wiring.change {
                let mut digits = vec![0; wiring.len];
                for button in presses.clone() {
                    let button = &wiring.buttons[button as usize];
                    digits[button.number] = (digits[button.number] + button.digit) % wiring.states;
                }
                self.incumbent.offer(Presses::Digits(digits));
                self.has_plan.store(true, Relaxed);
                self.least = Some(presses.sorted_unstable().collect());
            }
        }
    }
}
