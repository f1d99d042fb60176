//! Counting every plan that has the fewest presses.
//!
//! The table has only one plan for each change, so here it can't supply the last presses. Instead the
//! branching goes on to the end, and takes only the branches that the table says can be finished.
//! Each plan is met once.
//!
//! Buttons that do the same are *copies*, and the branching knows only the last of them. Its t
//! presses can be shared among m copies in C(m + t − 1, t) ways.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::branch::{LOOKUP_WORK, Node, WORK_PER_CHECK};
use super::table::Table;
use super::wiring::Wiring;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Code;
use crate::search::listing::{check_list_memory, least_first};
use crate::search::ties::Ties;

/// The ties, given that the fewest presses are `presses`.
pub(super) fn ties(
    code: &Code,
    wiring: &Wiring,
    table: &Table,
    presses: u64,
    uses_threads: bool,
    listed: usize,
    budget: &Budget,
) -> Result<Ties, Stop> {
    // For each button, the copy before it, and the number of copies up to it.
    let mut previous = Vec::with_capacity(code.len());
    let mut copies: Vec<usize> = Vec::with_capacity(code.len());
    let mut latest = FxHashMap::default();
    for button in 0..code.len() {
        let before = latest.insert(code.effect(button), button);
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
        search.visit(wiring.change_key, presses, only_branch)?;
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

    let to_digits = |Reverse(buttons): Reverse<Vec<usize>>| {
        let mut digits = vec![0; code.len()];
        for button in buttons {
            digits[button] += 1;
        }
        digits
    };
    // A successor moves one press to the copy before it.
    let successors = |plan: &[u8]| {
        let mut successors = Vec::new();
        for button in plan.iter().positions(|&digit| digit > 0) {
            if let Some(before) = previous[button] {
                let mut successor = plan.to_vec();
                successor[button] -= 1;
                successor[before] += 1;
                successors.push(successor);
            }
        }
        successors
    };
    let starts = first.into_iter().map(to_digits).collect();
    Ok(Ties::of_digits(count, least_first(starts, successors, listed, budget)?))
}

#[derive(Default)]
struct Found {
    /// The plans met, with all the ways to share their presses among copies.
    count: BigUint,
    /// The first plans met, each as its presses in rising order. Of two such lists, the greater is
    /// the plan that comes first in reading order.
    first: BTreeSet<Reverse<Vec<usize>>>,
}

impl Found {
    fn keep(&mut self, plan: Reverse<Vec<usize>>, listed: usize) {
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
    /// The buttons pressed so far, by their numbers in the coset.
    path: Vec<usize>,
    found: Found,
    /// The work at the last check of the budget.
    checked: u64,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Meets every way to make the missing change, whose key is `key`, in `presses` more presses.
    fn visit(&mut self, key: u128, presses: u64, only_branch: Option<usize>) -> Result<(), Stop> {
        let wiring = self.node.wiring;
        if self.node.work - self.checked > WORK_PER_CHECK {
            self.checked = self.node.work;
            self.budget.check()?;
            let plan_bytes = size_of_val(&self.path[..]) + size_of::<Vec<usize>>();
            self.budget.check_memory(self.found.first.len().saturating_mul(plan_bytes))?;
        }
        let Some(light) = self.node.light_to_fix() else {
            self.count_path();
            return Ok(());
        };
        if self.node.bound_by_sum() > presses
            || (presses > self.table.presses() + 1
                && self.node.bound_by_separate_lights() > presses)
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
            let key = wiring.keys.add(key, wiring.buttons[button].opposite_key);
            if !self.may_finish(key, presses - 1) {
                continue;
            }
            // Most branches end above, so the earlier buttons are closed only now.
            for &earlier in &buttons[closed.len()..branch] {
                closed.push(self.node.presses_left[earlier as usize]);
                self.node.set_presses_left(earlier as usize, 0);
            }
            self.path.push(wiring.buttons[button].number);
            self.node.press(button);
            self.node.set_presses_left(button, presses_left - 1);
            self.visit(key, presses - 1, None)?;
            self.node.set_presses_left(button, presses_left);
            self.node.undo(button);
            self.path.pop();
        }
        for (&button, presses_left) in buttons.iter().zip(closed) {
            self.node.set_presses_left(button as usize, presses_left);
        }
        Ok(())
    }

    /// False if the table shows that `presses` presses can't make the change that has `key`.
    #[inline]
    fn may_finish(&mut self, key: u128, presses: u64) -> bool {
        self.node.work += LOOKUP_WORK;
        let is_short = |entry| self.table.presses_of(entry).count() as u64 <= presses;
        presses > self.table.presses() || self.table.find(key).any(is_short)
    }

    fn count_path(&mut self) {
        let plan = self.path.iter().copied().sorted_unstable().collect_vec();
        let mut ways = BigUint::from(1u8);
        for (times, &button) in plan.iter().dedup_with_count() {
            if self.copies[button] > 1 {
                for press in 1..=times {
                    ways = ways * (self.copies[button] + press - 1) / press;
                }
            }
        }
        self.found.count += ways;
        self.found.keep(Reverse(plan), self.listed);
    }
}
