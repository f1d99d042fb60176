//! The backward half of Viterbi's algorithm: from the tight choices to the least plan.
//!
//! Walking back along tight choices gives a graph whose paths are exactly the plans of the least
//! cost. There may be far too many to list. So we take the buttons in reading order, keep only the
//! edges that press each least often, and drop the edges that are then on no whole path.
//! That leaves the least plan. Putting edges back, as in a depth-first search, gives the next ones.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::forward::Record;
use super::passes::Pass;
use crate::Stop;
use crate::search::budget::Budget;

/// The entries to walk back from between two checks of the budget: under a millisecond of work.
const CHECK_EVERY_ENTRIES: usize = 1 << 12;

/// What one entry costs while its level is being built: a place in a list and in a hash map.
const ENTRY_BYTES: usize = 64;

/// One best plan, which need not be the least in reading order.
pub(super) fn any_plan(passes: &[Pass], record: &Record, states: u8, buttons: usize) -> Vec<u8> {
    let mut plan = vec![0; buttons];
    let mut entry = 0;
    for (level, pass) in passes.iter().enumerate().rev() {
        let choice = record.tight_choices(passes, level, entry, states).next();
        let choice = choice.expect("some choice gives the minimum");
        entry = choice.source;
        if let Some(button) = pass.button {
            plan[button] = choice.digit;
        }
    }
    plan
}

/// A tight choice. The entries that it joins are numbered from 0 within their tables.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    digit: u8,
}

/// The graph of all best plans. Each edge lies on a path from the first level to the last.
pub(super) struct Paths {
    /// The edges of each pass. Those that are dropped come last.
    levels: Vec<Vec<Edge>>,
    /// For each pass, the number of edges that are not dropped.
    kept: Vec<usize>,
    /// For each time that edges were dropped, the pass and the number that it had before.
    history: Vec<(usize, usize)>,
    /// A mark for each entry of one table. All are false between uses.
    marks: Vec<bool>,
}

impl Paths {
    pub(super) fn new(
        passes: &[Pass],
        record: &Record,
        states: u8,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut levels = vec![Vec::new(); passes.len()];
        let mut entries = vec![0];
        let mut widest = 1;
        let mut bytes = record.bytes();
        for (level, edges) in levels.iter_mut().enumerate().rev() {
            let mut sources = Vec::new();
            let mut numbers = FxHashMap::default();
            for (to, &entry) in entries.iter().enumerate() {
                if to % CHECK_EVERY_ENTRIES == 0 {
                    budget.check()?;
                }
                if (to + 1) % CHECK_EVERY_ENTRIES == 0 {
                    let building = edges.len().saturating_mul(ENTRY_BYTES);
                    budget.check_memory(bytes.saturating_add(building))?;
                }
                for choice in record.tight_choices(passes, level, entry, states) {
                    let from = *numbers.entry(choice.source).or_insert_with(|| {
                        sources.push(choice.source);
                        sources.len() - 1
                    });
                    let from = u32::try_from(from).map_err(|_| Stop::Memory)?;
                    edges.push(Edge { from, to: to as u32, digit: choice.digit });
                }
            }
            edges.shrink_to_fit();
            bytes = bytes.saturating_add(size_of_val(&edges[..]));
            widest = widest.max(sources.len());
            entries = sources;
        }
        let kept = levels.iter().map(Vec::len).collect();
        Ok(Self { levels, kept, history: Vec::new(), marks: vec![false; widest] })
    }

    /// The number of paths. The paths to an entry are the sum over the edges that lead to it.
    pub(super) fn count(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let mut paths = vec![BigUint::from(1u8)];
        for edges in &self.levels {
            let entries = edges.iter().map(|edge| edge.to as usize + 1).fold(0, usize::max);
            if entries > CHECK_EVERY_ENTRIES {
                let entry_bytes = ENTRY_BYTES + paths[0].bits() as usize / 8;
                budget.check_memory((entries + paths.len()).saturating_mul(entry_bytes))?;
            }
            let mut next = vec![BigUint::ZERO; entries];
            for edges in edges.chunks(CHECK_EVERY_ENTRIES) {
                budget.check()?;
                for edge in edges {
                    next[edge.to as usize] += &paths[edge.from as usize];
                }
            }
            paths = next;
        }
        Ok(paths.swap_remove(0))
    }

    /// The first `listed` best plans in reading order. `listed` is at least 1.
    pub(super) fn first_plans(
        mut self,
        passes: &[Pass],
        listed: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<u8>>, Stop> {
        let levels =
            passes.iter().enumerate().filter_map(|(level, pass)| Some((pass.button?, level)));
        let level_of_button = levels.sorted_unstable().map(|(_, level)| level).collect_vec();
        let mut plans = Vec::new();
        let mut plan = Vec::new();
        // For each digit of the plan, the length of the history before it was chosen.
        let mut moments = Vec::new();
        let mut least_untried = 0;
        loop {
            if let Some(&level) = level_of_button.get(plan.len()) {
                let digits = self.edges(level).iter().map(|edge| edge.digit);
                if let Some(digit) = digits.filter(|&digit| digit >= least_untried).min() {
                    plan.push(digit);
                    moments.push(self.history.len());
                    self.choose(level, digit, budget)?;
                    least_untried = 0;
                    continue;
                }
            } else {
                plans.push(plan.clone());
                if plans.len() == listed {
                    return Ok(plans);
                }
            }
            // Take back the last digit.
            let Some((digit, moment)) = plan.pop().zip(moments.pop()) else { return Ok(plans) };
            for (level, kept) in self.history.drain(moment..).rev() {
                self.kept[level] = kept;
            }
            least_untried = digit + 1;
        }
    }

    fn edges(&self, level: usize) -> &[Edge] {
        &self.levels[level][..self.kept[level]]
    }

    /// Keeps only the paths that have `digit` at `level`.
    fn choose(&mut self, level: usize, digit: u8, budget: &Budget) -> Result<(), Stop> {
        if !self.retain(level, |edge, _| edge.digit == digit) {
            return Ok(());
        }
        for later in level + 1..self.levels.len() {
            budget.check()?;
            if !self.prune(later, |edge| edge.from, later - 1, |edge| edge.to) {
                break;
            }
        }
        for earlier in (0..level).rev() {
            budget.check()?;
            if !self.prune(earlier, |edge| edge.to, earlier + 1, |edge| edge.from) {
                break;
            }
        }
        Ok(())
    }

    /// Drops the edges of `level` that fail `test`, which also gets the marks. Says whether any went.
    fn retain(&mut self, level: usize, test: impl Fn(&Edge, &[bool]) -> bool) -> bool {
        let before = self.kept[level];
        let edges = &mut self.levels[level][..before];
        self.kept[level] = itertools::partition(edges, |edge| test(edge, &self.marks));
        let has_dropped = self.kept[level] < before;
        if has_dropped {
            self.history.push((level, before));
        }
        has_dropped
    }

    /// Drops the edges of `level` whose `end` meets no edge of `neighbour`. Says whether any went.
    fn prune(
        &mut self,
        level: usize,
        end: impl Fn(&Edge) -> u32,
        neighbour: usize,
        neighbours_end: impl Fn(&Edge) -> u32,
    ) -> bool {
        for edge in &self.levels[neighbour][..self.kept[neighbour]] {
            self.marks[neighbours_end(edge) as usize] = true;
        }
        let has_dropped = self.retain(level, |edge, marks| marks[end(edge) as usize]);
        for edge in &self.levels[neighbour][..self.kept[neighbour]] {
            self.marks[neighbours_end(edge) as usize] = false;
        }
        has_dropped
    }
}
