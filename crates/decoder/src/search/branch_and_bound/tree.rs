//! The tree of all plans. A *level* chooses the digit at one pivot, which fixes the digits up to the
//! next pivot as well.
//!
//! What the later digits can be depends only on the reduced vector from the next pivot on: the
//! node's *state*. Nodes with one state have the same subtree, so its cost is remembered.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::howell::{Row, howell_form, reduce};
use super::patterns::Patterns;
use crate::Stop;
use crate::ring::Ring;
use crate::search::budget::Budget;
use crate::search::code::Code;
use crate::search::costs::Price;
use crate::search::incumbent::Incumbent;
use crate::search::memory::Reservation;
use crate::search::meter::Meter;
use crate::search::presses::Presses;

/// A subtree of fewer nodes is quicker to search again than to remember.
const MIN_REMEMBERED_NODES: u64 = 24;

/// The most memory for remembered costs. If the states need more, few of them are met twice.
const MAX_REMEMBERED_BYTES: usize = 1 << 26;

/// The memory for one remembered state, beside its digits.
const ENTRY_BYTES: usize = 96;

/// Visiting a node takes about as long as filling this many entries of a pattern's table.
const ENTRIES_PER_NODE: u64 = 12;

/// What is known of the least cost of the digits from some pivot on.
#[derive(Clone, Copy)]
struct Known {
    at_least: u64,
    is_exact: bool,
}

/// For each level, something about each state.
type ByState<T> = Vec<FxHashMap<Box<[u16]>, T>>;

pub(super) struct Tree {
    ring: Ring,
    prices: Vec<Price>,
    rows: Vec<Row>,
    /// For each level and the leaf, the plan at the present node. Each starts out reduced.
    plans: Vec<Vec<u16>>,
    root: Vec<u16>,
    patterns: Patterns,
    /// For each level and the leaf, what the buttons from there on add to the lights.
    changes: Vec<Vec<u16>>,
    known: ByState<Known>,
    known_memory: Reservation,
    /// The nodes visited so far.
    pub(super) nodes: u64,
    _memory: Reservation,
}

/// One walk through the tree.
pub(super) struct Walk<'a> {
    tree: &'a mut Tree,
    incumbent: &'a Incumbent,
    budget: &'a Budget<'a>,
    meter: Meter<'a>,
    /// The number of cheapest plans below each state.
    counts: ByState<BigUint>,
    count_bytes: usize,
    /// The walk ends with [`Stop::TimeLimit`] once the tree has visited more nodes than this.
    pub(super) last_node: u64,
}

impl Tree {
    pub(super) fn new(code: &Code, base: &[u16], budget: &Budget) -> Result<Self, Stop> {
        let ring = Ring::new(code.modulus);
        // A generator gives at most one row for each prime factor of its choices.
        let most_rows: usize = code.generators.iter().map(|g| g.choices.ilog2() as usize).sum();
        let bytes = |rows: usize| (2 * rows + 2).saturating_mul(size_of_val(base));
        budget.check_memory(bytes(most_rows.min(base.len())))?;
        let rows = howell_form(code, &mut Meter::new(budget))?;
        let mut root = base.to_vec();
        reduce(ring, &mut root, &rows);
        let patterns = Patterns::new(code);
        let mut change = patterns.zero();
        let first = rows.first().map_or(0, |row| row.pivot);
        for (button, digit) in root.iter().enumerate().skip(first) {
            patterns.press(&mut change, button, digit / code.costs.price(button).stride);
        }
        Ok(Self {
            ring,
            patterns,
            changes: vec![change; rows.len() + 1],
            prices: (0..base.len()).map(|button| code.costs.price(button)).collect(),
            plans: vec![root.clone(); rows.len() + 1],
            root,
            known: vec![FxHashMap::default(); rows.len()],
            known_memory: Reservation::default(),
            nodes: 0,
            _memory: budget.hold(bytes(rows.len())),
            rows,
        })
    }

    pub(super) fn levels(&self) -> usize {
        self.rows.len()
    }

    /// The plan that has the least digit at each pivot.
    pub(super) fn first_plan(&self) -> Presses {
        Presses::modulo(self.ring.modulus, self.root.clone())
    }

    /// Gives the bounds as much time as the search has had so far.
    pub(super) fn sharpen_bounds(&mut self, budget: &Budget) -> Result<(), Stop> {
        let starts: Vec<usize> = self.rows.iter().map(|row| row.pivot).collect();
        self.patterns.grow(ENTRIES_PER_NODE * self.nodes, &starts, &self.prices, budget)
    }

    pub(super) fn walk<'a>(&'a mut self, incumbent: &'a Incumbent, budget: &'a Budget) -> Walk<'a> {
        let counts = vec![FxHashMap::default(); self.levels()];
        Walk {
            tree: self,
            incumbent,
            budget,
            meter: Meter::new(budget),
            counts,
            count_bytes: 0,
            last_node: u64::MAX,
        }
    }

    /// The first button that `level` fixes. For a leaf it is the number of buttons.
    fn start(&self, level: usize) -> usize {
        self.rows.get(level).map_or(self.root.len(), |row| row.pivot)
    }

    fn state(&self, level: usize) -> &[u16] {
        &self.plans[level][self.start(level)..]
    }

    /// The cost of the digits that no level changes.
    fn fixed_cost(&self) -> u64 {
        (0..self.start(0)).map(|button| self.prices[button].of(self.root[button])).sum()
    }

    /// The cost of the digits that `level` has fixed.
    #[inline]
    fn cost_of_level(&self, level: usize) -> u64 {
        let buttons = self.start(level)..self.start(level + 1);
        let digits = self.prices[buttons.clone()].iter().zip(&self.plans[level][buttons]);
        digits.map(|(price, &digit)| price.of(digit)).sum()
    }

    /// Goes from the present node of `level` to the child that it has chosen.
    #[inline]
    fn descend(&mut self, level: usize) {
        let (above, below) = self.plans.split_at_mut(level + 1);
        below[0].copy_from_slice(&above[level]);
        reduce(self.ring, &mut below[0], &self.rows[level + 1..]);
        if level + 1 < self.levels() {
            let buttons = self.start(level)..self.start(level + 1);
            let (above, below) = self.changes.split_at_mut(level + 1);
            below[0].copy_from_slice(&above[level]);
            for button in buttons {
                let undoing = self.ring.negative(self.plans[level][button]);
                self.patterns.press(&mut below[0], button, undoing / self.prices[button].stride);
            }
        }
    }

    /// Goes on to the next digit at the pivot of `level` that costs at most `allowance` by itself.
    /// False if there is none.
    #[inline]
    fn advance(&mut self, level: usize, allowance: u64) -> bool {
        let row = &self.rows[level];
        let price = self.prices[row.pivot];
        let plan = &mut self.plans[level];
        let modulus = u64::from(self.ring.modulus);
        let (digit, step) = (u64::from(plan[row.pivot]), u64::from(row.leading));
        let mut times = 1;
        if digit + step < modulus && price.of((digit + step) as u16) > allowance {
            if price.backwards_from.is_none() {
                return false;
            }
            // Skip to the digits that take few enough presses backwards.
            let presses = allowance / u64::from(price.weight);
            times = (modulus - presses * u64::from(price.stride) - digit).div_ceil(step);
        }
        if digit + times * step >= modulus {
            return false;
        }
        row.add_to(self.ring, plan, times as u16);
        true
    }
}

impl Walk<'_> {
    /// The least cost of any plan, if that is within `allowance`. It offers the better plans that it
    /// meets, but they need not include the least one.
    pub(super) fn least_cost(&mut self, allowance: u64) -> Result<Option<u64>, Stop> {
        let fixed = self.go_to_root();
        let Some(left) = allowance.checked_sub(fixed) else { return Ok(None) };
        Ok(self.least_below(0, fixed, left)?.map(|below| fixed + below))
    }

    /// The number of plans that have the least cost, which is `cost`.
    pub(super) fn count(&mut self, cost: u64) -> Result<BigUint, Stop> {
        let fixed = self.go_to_root();
        self.count_below(0, fixed, cost - fixed)
    }

    /// The first `listed` of those plans in reading order.
    pub(super) fn first_plans(&mut self, cost: u64, listed: usize) -> Result<Vec<Presses>, Stop> {
        let fixed = self.go_to_root();
        let mut plans = Vec::new();
        self.list_below(0, fixed, cost - fixed, listed, &mut plans)?;
        Ok(plans)
    }

    /// Returns the cost there.
    fn go_to_root(&mut self) -> u64 {
        self.tree.plans[0].copy_from_slice(&self.tree.root);
        self.tree.fixed_cost()
    }

    fn leaf(&self) -> Presses {
        Presses::modulo(self.tree.ring.modulus, self.tree.plans[self.tree.levels()].clone())
    }

    /// The least cost of the digits from `level` on, if that is within `allowance`. The digits
    /// before them cost `spent`.
    fn least_below(
        &mut self,
        level: usize,
        spent: u64,
        mut allowance: u64,
    ) -> Result<Option<u64>, Stop> {
        if level == self.tree.levels() {
            return Ok(Some(0));
        }
        if !self.tree.patterns.allow(level, &self.tree.changes[level], allowance) {
            return Ok(None);
        }
        if self.tree.nodes > self.last_node {
            return Err(Stop::TimeLimit);
        }
        if let Some(known) = self.tree.known[level].get(self.tree.state(level))
            && (known.is_exact || known.at_least > allowance)
        {
            return Ok((known.at_least <= allowance).then_some(known.at_least));
        }
        let nodes_before = self.tree.nodes;
        let is_last = level + 1 == self.tree.levels();
        let mut least = None;
        loop {
            self.tree.nodes += 1;
            self.meter.add(self.tree.root.len())?;
            let cost = self.tree.cost_of_level(level);
            if is_last && spent + cost < self.incumbent.cost() {
                self.tree.descend(level);
                self.incumbent.offer(self.leaf());
            }
            if cost <= allowance {
                self.tree.descend(level);
                if let Some(below) = self.least_below(level + 1, spent + cost, allowance - cost)? {
                    least = Some(cost + below);
                    let Some(less) = (cost + below).checked_sub(1) else { break };
                    allowance = less;
                }
            }
            if !self.tree.advance(level, allowance) {
                break;
            }
        }
        if self.tree.nodes - nodes_before >= MIN_REMEMBERED_NODES {
            let at_least = least.unwrap_or(allowance + 1);
            self.remember(level, Known { at_least, is_exact: least.is_some() });
        }
        Ok(least)
    }

    /// Notes what is `known` of the node at `level`, if there is room.
    fn remember(&mut self, level: usize, known: Known) {
        let tree = &mut *self.tree;
        reduce(tree.ring, &mut tree.plans[level], &tree.rows[level..]);
        let state = &tree.plans[level][tree.rows[level].pivot..];
        if let Some(entry) = tree.known[level].get_mut(state) {
            *entry = known;
            return;
        }
        let entry_bytes = ENTRY_BYTES + size_of_val(state);
        let bytes = tree.known_memory.bytes() + entry_bytes;
        if bytes <= MAX_REMEMBERED_BYTES && self.budget.account().has_room(entry_bytes) {
            tree.known_memory = self.budget.hold(bytes);
            tree.known[level].insert(state.into(), known);
        }
    }

    /// Goes to the chosen child of `level`, if it leads to a plan whose digits from `level` on have
    /// their least cost, `left`. Returns the cost of this level.
    fn enter_if_cheapest(
        &mut self,
        level: usize,
        spent: u64,
        left: u64,
    ) -> Result<Option<u64>, Stop> {
        self.meter.add(self.tree.root.len())?;
        let cost = self.tree.cost_of_level(level);
        if cost > left {
            return Ok(None);
        }
        self.tree.descend(level);
        let below = self.least_below(level + 1, spent + cost, left - cost)?;
        self.tree.descend(level);
        Ok(below.map(|_| cost))
    }

    fn count_below(&mut self, level: usize, spent: u64, left: u64) -> Result<BigUint, Stop> {
        if level == self.tree.levels() {
            return Ok(1u8.into());
        }
        if let Some(count) = self.counts[level].get(self.tree.state(level)) {
            return Ok(count.clone());
        }
        let state: Box<[u16]> = self.tree.state(level).into();
        let mut count = BigUint::ZERO;
        loop {
            if let Some(cost) = self.enter_if_cheapest(level, spent, left)? {
                count += self.count_below(level + 1, spent + cost, left - cost)?;
            }
            if !self.tree.advance(level, left) {
                break;
            }
        }
        self.count_bytes += ENTRY_BYTES + size_of_val(&*state) + count.bits() as usize / 8;
        if self.count_bytes <= MAX_REMEMBERED_BYTES
            && self.budget.account().has_room(self.count_bytes)
        {
            self.counts[level].insert(state, count.clone());
        }
        Ok(count)
    }

    fn list_below(
        &mut self,
        level: usize,
        spent: u64,
        left: u64,
        listed: usize,
        plans: &mut Vec<Presses>,
    ) -> Result<(), Stop> {
        if level == self.tree.levels() {
            plans.push(self.leaf());
            return Ok(());
        }
        loop {
            if let Some(cost) = self.enter_if_cheapest(level, spent, left)? {
                self.list_below(level + 1, spent + cost, left - cost, listed, plans)?;
            }
            if plans.len() == listed || !self.tree.advance(level, left) {
                return Ok(());
            }
        }
    }
}
