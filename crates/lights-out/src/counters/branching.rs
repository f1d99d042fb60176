//! Branch and bound, for machines with many more buttons than counters.
//!
//! If the best fractional plan has a value that is not whole, every real plan has that value rounded
//! down or less, or rounded up or more. Those are two cases, and the most promising case goes first.

use std::collections::BTreeMap;

use decoder::Budget;
use grid_core::Stop;

use super::tableau::Tableau;

pub(super) struct Branching {
    /// The open cases, by a lower bound on their cost and presses, and with the newest first.
    open: BTreeMap<(Vec<i64>, u64), Tableau>,
    bytes: usize,
    granted_bytes: usize,
    /// The cost and the presses of the best plan so far.
    best: Option<Vec<i64>>,
    pub(super) cases: u64,
}

impl Branching {
    pub(super) fn new(root: Tableau) -> Self {
        let mut branching =
            Self { open: BTreeMap::new(), bytes: 0, granted_bytes: 0, best: None, cases: 1 };
        branching.add(root);
        branching
    }

    /// The cost and the presses of the best plan so far.
    pub(super) fn best(&self) -> Option<(u64, Vec<u32>)> {
        let (cost, presses) = self.best.as_ref()?.split_first()?;
        Some((*cost as u64, presses.iter().map(|&times| times as u32).collect()))
    }

    /// No plan costs less.
    pub(super) fn lower_bound(&self) -> u64 {
        let open = self.open.keys().next().map(|key| &key.0);
        open.into_iter().chain(&self.best).map(|values| values[0] as u64).min().unwrap_or(0)
    }

    /// Works on about so many `entries` of tableaux, and says whether the search is finished.
    pub(super) fn advance(&mut self, entries: u64, budget: &Budget) -> Result<bool, Stop> {
        let mut done = 0;
        while let Some((key, tableau)) = self.open.first_key_value() {
            if self.best.as_ref().is_some_and(|best| *best <= key.0) {
                break;
            }
            if done > entries {
                return Ok(false);
            }
            done += (tableau.bytes() / size_of::<i64>()) as u64;
            let needed = self.bytes + 3 * tableau.bytes();
            if needed > self.granted_bytes {
                self.granted_bytes = needed + needed / 8;
                budget.check_memory(self.granted_bytes)?;
            }
            let row = first_fraction(tableau).expect("a whole plan is no open case");
            let cases = [tableau.rounded(row, false, budget)?, tableau.rounded(row, true, budget)?];
            self.bytes -= tableau.bytes();
            self.open.pop_first();
            for case in cases {
                self.cases += 1;
                case.into_iter().for_each(|tableau| self.add(tableau));
            }
        }
        Ok(true)
    }

    fn add(&mut self, tableau: Tableau) {
        let mut least: Vec<i64> =
            tableau.values().iter().map(|value| value / tableau.denominator).collect();
        // A whole plan that comes after the fractional one is higher at or before its first fraction.
        let fraction = first_fraction(&tableau);
        if let Some(row) = fraction {
            least[row] += 1;
            least.truncate(row + 1);
        }
        if self.best.as_ref().is_some_and(|best| *best <= least) {
            return;
        }
        if fraction.is_none() {
            self.best = Some(least);
        } else {
            self.bytes += tableau.bytes();
            self.open.insert((least, u64::MAX - self.cases), tableau);
        }
    }
}

fn first_fraction(tableau: &Tableau) -> Option<usize> {
    tableau.values().iter().position(|value| value % tableau.denominator != 0)
}
