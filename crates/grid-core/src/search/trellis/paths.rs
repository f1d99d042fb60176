//! The backward half of Viterbi's algorithm: from the tight choices to the least plan.
//!
//! Walking back along tight choices gives a graph whose paths are exactly the plans with the fewest
//! presses. There may be far too many to list. So we take the buttons in reading order, keep only the
//! edges that press each least often, and drop the edges that are then on no whole path.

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
    /// The edges of each pass.
    levels: Vec<Vec<Edge>>,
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
        Ok(Self { levels, marks: vec![false; widest] })
    }

    /// The best plan that is least in reading order.
    pub(super) fn least_plan(mut self, passes: &[Pass], budget: &Budget) -> Result<Vec<u8>, Stop> {
        let levels =
            passes.iter().enumerate().filter_map(|(level, pass)| Some((pass.button?, level)));
        let mut plan = Vec::new();
        for (_, level) in itertools::sorted(levels) {
            let edges = &mut self.levels[level];
            let least = edges.iter().map(|edge| edge.digit).min().expect("a path remains");
            edges.retain(|edge| edge.digit == least);
            plan.push(least);
            for later in level + 1..passes.len() {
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
        }
        Ok(plan)
    }

    /// Drops the edges of `level` whose `end` meets no edge of `neighbour`. Says whether any went.
    fn prune(
        &mut self,
        level: usize,
        end: impl Fn(&Edge) -> u32,
        neighbour: usize,
        neighbours_end: impl Fn(&Edge) -> u32,
    ) -> bool {
        for edge in &self.levels[neighbour] {
            self.marks[neighbours_end(edge) as usize] = true;
        }
        let before = self.levels[level].len();
        self.levels[level].retain(|edge| self.marks[end(edge) as usize]);
        for edge in &self.levels[neighbour] {
            self.marks[neighbours_end(edge) as usize] = false;
        }
        self.levels[level].len() < before
    }
}
