//! All positions in the order of their least cost, by Dijkstra's algorithm backwards from the goals.

use std::collections::BTreeMap;

use decoder::Budget;
use grid_core::Stop;

use super::packed::Packed;
use super::table::Table;
use crate::machine::{Machine, Position};

/// The words that are handled between two looks at the budget.
const WORK_PER_CHECK: u64 = 1 << 16;

pub(crate) struct Layers {
    /// The machine with every amount negated.
    backwards: Packed,
    cells: usize,
    /// The least cost so far of each position.
    table: Table,
    /// The positions that were given each cost. Some have been given a lower one since.
    layers: BTreeMap<u32, Vec<u64>>,
    /// The cost and the index of the position whose presses are undone next.
    next: (u32, usize),
    highest: u32,
    /// The positions in all layers, and those whose presses have been undone.
    entries: usize,
    expanded: u64,
    work: u64,
    granted_bytes: usize,
}

impl Layers {
    /// The positions that cost up to `highest`. So far these are the goals, with their free lights in
    /// every state.
    pub(crate) fn new(machine: &Machine, highest: u64, budget: &Budget) -> Result<Self, Stop> {
        let mut reversed = machine.clone();
        for (_, amount) in reversed.buttons.iter_mut().flat_map(|button| &mut button.effect) {
            *amount = -*amount;
        }
        let backwards = Packed::new(&reversed, budget)?;
        let mut layers = Self {
            table: Table::new(&backwards, budget),
            backwards,
            cells: machine.sizes.len(),
            layers: BTreeMap::new(),
            next: (0, 0),
            highest: highest.min(u64::from(u32::MAX - 1)) as u32,
            entries: 0,
            expanded: 0,
            work: 0,
            granted_bytes: 0,
        };
        for goal in &machine.goals {
            let mut position: Position = goal.iter().map(|state| state.unwrap_or(0)).collect();
            loop {
                layers.make_room(budget)?;
                layers.add(&layers.backwards.pack(position.iter().copied()), 0);
                // An odometer, with a digit for each free light.
                let mut free = (0..goal.len()).filter(|&cell| goal[cell].is_none());
                let turn = |cell: usize| {
                    position[cell] = (position[cell] + 1) % machine.sizes[cell];
                    position[cell] > 0
                };
                if !free.any(turn) {
                    break;
                }
            }
        }
        Ok(layers)
    }

    /// The words that are handled to undo all presses of one position.
    fn work_each(&self) -> u64 {
        (self.backwards.moves.len() * self.backwards.words + 1) as u64
    }

    /// The number of entries that cost `cost`, if `work` in all is enough to know them. The answer does
    /// not depend on earlier calls.
    pub(crate) fn finish(
        &mut self,
        cost: u64,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        let cost =
            u32::try_from(cost).ok().filter(|&cost| cost <= self.highest).ok_or(Stop::Memory)?;
        let (words, allowed) = (self.backwards.words, work / self.work_each());
        let (mut position, mut before) = (vec![0; words], vec![0; words]);
        while let Some((&level, layer)) =
            self.layers.range(self.next.0..).next().filter(|layer| *layer.0 < cost)
        {
            let Some(entry) = layer.chunks_exact(words).nth(self.next.1) else {
                self.next = (level + 1, 0);
                continue;
            };
            if self.expanded >= allowed {
                return Ok(None);
            }
            position.copy_from_slice(entry);
            self.make_room(budget)?;
            self.next = (level, self.next.1 + 1);
            self.expanded += 1;
            if self.table.get(&position) < level {
                continue;
            }
            for index in 0..self.backwards.moves.len() {
                let press = &self.backwards.moves[index];
                let cost = u64::from(level) + press.cost;
                if cost <= self.highest.into()
                    && self.backwards.change(press, &position, &mut before)
                    && press.works_in(&before)
                {
                    self.add(&before, cost as u32);
                }
            }
        }
        let cheaper: usize = self.layers.range(..cost).map(|(_, layer)| layer.len() / words).sum();
        Ok((cheaper as u64 <= allowed)
            .then(|| self.layers.get(&cost).map_or(0, |layer| layer.len() / words)))
    }

    /// An entry of a finished layer, unless that position costs less.
    pub(crate) fn position(&self, cost: u64, index: usize) -> Option<Position> {
        let words = self.backwards.words;
        let entry = &self.layers[&(cost as u32)][index * words..][..words];
        let state = |cell| {
            let (word, mask) = self.backwards.field(cell);
            ((entry[word] & mask) >> mask.trailing_zeros()) as u32
        };
        (u64::from(self.table.get(entry)) == cost).then(|| (0..self.cells).map(state).collect())
    }

    #[inline]
    fn add(&mut self, position: &[u64], cost: u32) {
        if self.table.lower(position, cost) {
            self.layers.entry(cost).or_default().extend(position);
            self.entries += 1;
        }
    }

    /// Checks that all that comes before one more position fits in the budget.
    fn make_room(&mut self, budget: &Budget) -> Result<(), Stop> {
        let more = self.backwards.moves.len() + 1;
        // A vector may take twice its length, and each layer has a place in the map.
        let bytes = 2 * (self.entries + more) * self.backwards.words * size_of::<u64>()
            + 128 * self.layers.len();
        self.table.reserve(more, bytes, budget)?;
        let bytes = bytes + self.table.bytes();
        if bytes > self.granted_bytes {
            budget.check_memory(bytes + bytes / 8)?;
            self.granted_bytes = bytes + bytes / 8;
        }
        self.work += self.work_each();
        if self.work >= WORK_PER_CHECK {
            self.work = 0;
            budget.check()?;
        }
        Ok(())
    }
}
