//! Branching on a wrong light, for plans of an exact number of presses.
//!
//! The branches try the light's buttons in turn. Once a button's branch is done, the later branches
//! don't press it, so each plan is met once. The last presses of a plan are replaced by the table's
//! least plan for the same change, which can only make the whole plan less. So the least of all
//! plans is met as it is.
//!
//! Ties may be very many. The last buttons are tried first, which finds an early plan in reading order
//! soon, and a branch that already comes after it is cut off.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use base::Bits;
use itertools::Itertools;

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

/// No plan has fewer presses than this.
pub(super) fn lower_bound(wiring: &Wiring) -> u64 {
    let mut node = Node::new(wiring);
    node.bound_by_sum().max(node.bound_by_separate_lights())
}

/// Offers the least plan of `presses` presses, given that none has fewer.
pub(super) fn search(
    wiring: &Wiring,
    table: &Table,
    presses: u64,
    uses_threads: bool,
    incumbent: &Incumbent,
    budget: &Budget,
) -> Result<Searched, Stop> {
    let has_plan = AtomicBool::new(false);
    let work = AtomicU64::new(0);
    // Each job takes one branch of the root, or else one job takes them all.
    let run = |only_branch: Option<usize>| {
        let node = Node::new(wiring);
        let mut search =
            Search { node, table, path: Vec::new(), least: None, checked: 0, incumbent, budget };
        let ended = search.visit(wiring.change_key, presses, only_branch);
        has_plan.fetch_or(search.least.is_some(), Relaxed);
        work.fetch_add(search.node.work + LOOKUP_WORK, Relaxed);
        ended
    };
    match Node::new(wiring).light_to_fix() {
        Some(light) if uses_threads && presses > table.presses() => {
            let branches = wiring.reached_by[light].len() as u64;
            budget.run(branches, |branch| run(Some(branch as usize)))?;
        }
        _ => run(None)?,
    }
    Ok(Searched { has_plan: has_plan.into_inner(), work: work.into_inner() })
}

/// The lights after some presses, and the buttons that may still be pressed.
pub(super) struct Node<'a> {
    pub(super) wiring: &'a Wiring,
    /// What must still be added to each light, where that is not 0, and its sum.
    missing: Vec<u8>,
    wrong: Bits,
    sum: u64,
    /// For each button, the presses that it has left. K presses would cancel.
    pub(super) presses_left: Vec<u8>,
    /// For each light, its buttons that have presses left.
    choices: Vec<u32>,
    /// For each button, the last bound that counted one of its lights.
    counted_by: Vec<u64>,
    pub(super) work: u64,
}

impl<'a> Node<'a> {
    pub(super) fn new(wiring: &'a Wiring) -> Self {
        Self {
            wiring,
            missing: wiring.change.clone(),
            wrong: wiring.change.iter().map(|&missing| missing > 0).collect(),
            sum: wiring.change.iter().map(|&missing| u64::from(missing)).sum(),
            presses_left: vec![wiring.states - 1; wiring.buttons.len()],
            choices: wiring.reached_by.iter().map(|buttons| buttons.len() as u32).collect(),
            counted_by: vec![u64::MAX; wiring.buttons.len()],
            work: 0,
        }
    }

    #[inline]
    pub(super) fn press(&mut self, button: usize) {
        let states = self.wiring.states;
        self.add_to_missing(button, |amount| states - amount);
    }

    #[inline]
    pub(super) fn undo(&mut self, button: usize) {
        self.add_to_missing(button, |amount| amount);
    }

    /// Adds to what is missing at each light of `button`. `added` is given the light's amount.
    #[inline]
    fn add_to_missing(&mut self, button: usize, added: impl Fn(u8) -> u8) {
        let wires = &self.wiring.buttons[button].wires;
        self.work += wires.len() as u64;
        for &(light, amount) in wires {
            let before = self.missing[light as usize];
            let sum = before + added(amount);
            let after = sum.min(sum.wrapping_sub(self.wiring.states));
            self.missing[light as usize] = after;
            self.sum = self.sum + u64::from(after) - u64::from(before);
            if before == 0 || after == 0 {
                self.wrong.flip(light as usize);
            }
        }
    }

    #[inline]
    pub(super) fn set_presses_left(&mut self, button: usize, presses: u8) {
        let before = std::mem::replace(&mut self.presses_left[button], presses);
        if (before == 0) != (presses == 0) {
            for &(light, _) in &self.wiring.buttons[button].wires {
                let choices = &mut self.choices[light as usize];
                *choices = if presses == 0 { *choices - 1 } else { *choices + 1 };
            }
        }
    }

    /// The wrong light with the fewest buttons left.
    #[inline]
    pub(super) fn light_to_fix(&mut self) -> Option<usize> {
        self.work += self.wrong.words().len() as u64 + self.sum;
        self.wrong.ones().min_by_key(|&light| self.choices[light])
    }

    /// One press takes at most its amount from each light that it reaches.
    pub(super) fn bound_by_sum(&self) -> u64 {
        self.sum.div_ceil(self.wiring.strongest)
    }

    /// Wrong lights that share no button need presses of their own. They are picked greedily.
    pub(super) fn bound_by_separate_lights(&mut self) -> u64 {
        // The work so far is a number that no earlier bound has had.
        let stamp = self.work;
        self.work += 1;
        let mut bound = 0;
        for light in self.wrong.ones() {
            let buttons = &self.wiring.reached_by[light];
            self.work += buttons.len() as u64 / 2;
            let is_counted = |&button: &u32| {
                self.counted_by[button as usize] == stamp && self.presses_left[button as usize] > 0
            };
            if !buttons.iter().any(is_counted) {
                let (missing, largest) = (self.missing[light], self.wiring.largest_amounts[light]);
                // Most wirings are spared the division.
                bound += u64::from(if missing <= largest { 1 } else { missing.div_ceil(largest) });
                buttons.iter().for_each(|&button| self.counted_by[button as usize] = stamp);
            }
        }
        bound
    }
}

struct Search<'a> {
    node: Node<'a>,
    table: &'a Table,
    /// The buttons pressed so far.
    path: Vec<u32>,
    /// The presses of the least plan that this search has found, in rising order.
    least: Option<Vec<u32>>,
    /// The work at the last check of the budget.
    checked: u64,
    incumbent: &'a Incumbent,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Looks for `presses` more presses that make the missing change, whose key is `key`.
    fn visit(&mut self, key: u128, presses: u64, only_branch: Option<usize>) -> Result<(), Stop> {
        let wiring = self.node.wiring;
        let Some(levels @ 1..) = presses.checked_sub(self.table.presses()) else {
            self.look_up(key);
            return Ok(());
        };
        if self.node.work - self.checked > WORK_PER_CHECK {
            self.checked = self.node.work;
            self.budget.check()?;
        }
        if self.comes_too_late(self.path.iter().copied()) {
            return Ok(());
        }
        // The second bound costs more than one level of lookups would.
        if self.node.bound_by_sum() > presses
            || (levels > 1 && self.node.bound_by_separate_lights() > presses)
        {
            return Ok(());
        }
        let Some(light) = self.node.light_to_fix() else { return Ok(()) };

        let mut closed = Vec::new();
        for (branch, &index) in wiring.reached_by[light].iter().rev().enumerate() {
            let button = index as usize;
            let presses_left = self.node.presses_left[button];
            if presses_left == 0 {
                continue;
            }
            if only_branch.is_none_or(|only| only == branch) {
                let key = wiring.keys.add(key, wiring.buttons[button].opposite_key);
                self.path.push(index);
                if levels == 1 {
                    self.look_up(key);
                } else {
                    self.node.press(button);
                    self.node.set_presses_left(button, presses_left - 1);
                    self.visit(key, presses - 1, None)?;
                    self.node.undo(button);
                }
                self.path.pop();
            }
            if levels > 1 {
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
    /// is so if, at the first difference, it presses an earlier button.
    fn comes_too_late(&self, presses: impl Iterator<Item = u32>) -> bool {
        let Some(least) = &self.least else { return false };
        let mut pairs = presses.sorted_unstable().zip(least);
        pairs
            .find(|&(button, &other)| button != other)
            .is_some_and(|(button, &other)| button < other)
    }

    /// Offers the path with the table's plan for `key`, if there is one.
    #[inline]
    fn look_up(&mut self, key: u128) {
        let wiring = self.node.wiring;
        self.node.work += LOOKUP_WORK;
        for entry in self.table.find(key) {
            let presses = self.path.iter().copied().chain(self.table.presses_of(entry));
            if self.comes_too_late(presses.clone()) {
                continue;
            }
            self.node.work += (wiring.len + wiring.change.len()) as u64;
            if wiring.change_of(presses.clone()) == wiring.change {
                let mut digits = vec![0; wiring.len];
                for button in presses.clone() {
                    let digit = &mut digits[wiring.buttons[button as usize].number];
                    *digit = (*digit + 1) % wiring.states;
                }
                self.incumbent.offer(Presses::Digits(digits));
                self.least = Some(presses.sorted_unstable().collect());
            }
        }
    }
}
