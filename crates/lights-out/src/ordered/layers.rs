//! All positions in the order of their least cost, by Dijkstra's algorithm backwards from the goals.
//!
//! A batch of positions takes one press after another. That keeps the press in registers, and lets
//! the look-ups in the table overlap.

use std::collections::BTreeMap;

use decoder::Budget;
use grid_core::Stop;

use super::packed::{Move, Packed};
use super::table::Table;
use crate::machine::{Machine, Position};

/// The words that are handled between two looks at the budget.
const WORK_PER_CHECK: u64 = 1 << 16;
const BATCH: usize = 256;

pub(crate) struct Layers {
    /// The machine, with every amount negated if the search goes backwards.
    packed: Packed,
    is_backwards: bool,
    cells: usize,
    /// The least cost so far of each position.
    table: Table,
    /// The positions that were given each cost. Some have been given a lower one since.
    layers: BTreeMap<u32, Vec<u64>>,
    /// The cost and the index of the position that takes its presses next.
    next: (u32, usize),
    highest: u32,
    /// The positions in all layers, and those that have taken their presses.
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
        let mut layers = Self::empty(&reversed, true, highest, budget)?;
        for goal in &machine.goals {
            let mut position: Position = goal.iter().map(|state| state.unwrap_or(0)).collect();
            loop {
                layers.make_room(1, budget)?;
                layers.add(&layers.packed.pack(position.iter().copied()), 0);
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

    fn empty(
        machine: &Machine,
        is_backwards: bool,
        highest: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let packed = Packed::new(machine, budget)?;
        Ok(Self {
            table: Table::new(&packed, budget),
            packed,
            is_backwards,
            cells: machine.sizes.len(),
            layers: BTreeMap::new(),
            next: (0, 0),
            highest: highest.min(u64::from(u32::MAX - 1)) as u32,
            entries: 0,
            expanded: 0,
            work: 0,
            granted_bytes: 0,
        })
    }

    /// The number of positions that can be reached from `start`, by the same search forwards.
    pub(super) fn count_from(
        machine: &Machine,
        start: &[u64],
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let mut layers = Self::empty(machine, false, u64::MAX, budget)?;
        layers.add(start, 0);
        while layers.level().is_some() {
            layers.advance(budget)?;
        }
        Ok(layers.table.len() as u64)
    }

    /// The least cost so far of `position`. It is final if it is at most the [level](Self::level).
    pub(super) fn cost_of(&self, position: &[u64]) -> Option<u64> {
        Some(self.table.get(position)).filter(|&cost| cost < u32::MAX).map(u64::from)
    }

    /// The cost of the positions that take their presses next. `None` once all have.
    pub(super) fn level(&mut self) -> Option<u64> {
        loop {
            let (&level, layer) = self.layers.range(self.next.0..).next()?;
            if self.next.1 * self.packed.words < layer.len() {
                self.next.0 = level;
                return Some(level.into());
            }
            self.next = (level + 1, 0);
        }
    }

    /// Makes every press from the next batch of the level.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let ((level, first), words) = (self.next, self.packed.words);
        let entries = self.layers[&level][first * words..].chunks_exact(words).take(BATCH);
        let count = entries.len();
        let batch: Vec<u64> =
            entries.filter(|entry| self.table.get(entry) == level).flatten().copied().collect();
        let mut reached = vec![0; batch.len()];
        for index in 0..self.packed.moves.len() {
            self.make_room(count, budget)?;
            let press = &self.packed.moves[index];
            let cost = u64::from(level) + press.cost;
            if cost > self.highest.into() {
                continue;
            }
            // With a constant, the compiler removes the loops over the words.
            let len = match words {
                1 => self.press_all(press, &batch, &mut reached, 1),
                _ => self.press_all(press, &batch, &mut reached, words),
            };
            for position in reached[..len].chunks_exact(words) {
                self.add(position, cost as u32);
            }
        }
        self.next.1 += count;
        self.expanded += count as u64;
        Ok(())
    }

    /// Fills the start of `reached` with where `press` leads from `batch`, and gives that length.
    #[inline(always)]
    fn press_all(&self, press: &Move, batch: &[u64], reached: &mut [u64], words: usize) -> usize {
        let mut len = 0;
        for position in batch.chunks_exact(words) {
            let other = &mut reached[len..][..words];
            let is_within_ends = self.packed.change(press, position, other);
            let is_lit = press.works_in(if self.is_backwards { other } else { position });
            len += words * usize::from(is_within_ends & is_lit);
        }
        len
    }

    /// The words that are handled for all presses of one position.
    fn work_each(&self) -> u64 {
        (self.packed.moves.len() * self.packed.words + 1) as u64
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
        let (words, allowed) = (self.packed.words, work / self.work_each());
        while self.level().is_some_and(|level| level < cost.into()) {
            if self.expanded >= allowed {
                return Ok(None);
            }
            self.advance(budget)?;
        }
        let cheaper: usize = self.layers.range(..cost).map(|(_, layer)| layer.len() / words).sum();
        Ok((cheaper as u64 <= allowed)
            .then(|| self.layers.get(&cost).map_or(0, |layer| layer.len() / words)))
    }

    /// An entry of a finished layer, unless that position costs less.
    pub(crate) fn position(&self, cost: u64, index: usize) -> Option<Position> {
        let words = self.packed.words;
        let entry = &self.layers[&(cost as u32)][index * words..][..words];
        let state = |cell| {
            let (word, mask) = self.packed.field(cell);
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

    /// Checks that `more` positions fit in the budget.
    fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        // A vector may take twice its length, and each layer has a place in the map.
        let bytes = 2 * (self.entries + more) * self.packed.words * size_of::<u64>()
            + 128 * self.layers.len();
        self.table.reserve(more, bytes, budget)?;
        let bytes = bytes + self.table.bytes();
        if bytes > self.granted_bytes {
            budget.check_memory(bytes + bytes / 8)?;
            self.granted_bytes = bytes + bytes / 8;
        }
        self.work += (more * self.packed.words) as u64;
        if self.work >= WORK_PER_CHECK {
            self.work = 0;
            budget.check()?;
        }
        Ok(())
    }
}
