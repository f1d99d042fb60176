//! Every change that a few presses can make, with the least plan for each.
//!
//! It is built breadth first, one *layer* for each cost. Take the first press away from
//! a least plan, and the rest is a least plan too. So an entry is one button and a link to an earlier
//! layer. Buttons are tried from the last to the first, so the plan that reaches a change first is
//! the least in reading order, if buttons work one way.

use std::ops::Range;

use super::wiring::Wiring;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::memory::Reservation;

/// The most entries in one layer. With its slots, the table then takes about 200 MB.
pub(super) const MAX_ENTRIES: usize = 1 << 22;

const EMPTY: u32 = u32::MAX;
/// Most lookups find nothing, and with this many slots for each entry they end at their first slot.
const SLOTS_PER_ENTRY: usize = 3;
const ENTRIES_PER_CHECK: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Entry {
    key: u128,
    /// The first button that it presses.
    button: u32,
    /// The entry with its other presses.
    rest: u32,
    cost: u64,
}

pub(super) struct Table {
    /// Entry 0 is the plan with no press.
    entries: Vec<Entry>,
    /// A hash table with linear probing, of numbers of entries.
    slots: Vec<u32>,
    /// The first entry of each layer, and the end of the last.
    starts: Vec<usize>,
    next_layer_bound: usize,
    memory: Reservation,
}

impl Table {
    pub(super) fn new() -> Self {
        let entries = vec![Entry { key: 0, button: u32::MAX, rest: 0, cost: 0 }];
        let mut table = Self {
            entries,
            slots: vec![],
            starts: vec![0, 1],
            next_layer_bound: 0,
            memory: Reservation::default(),
        };
        table.rehash(1);
        table
    }

    /// The cost of the last layer. Every change that costs no more is in the table.
    #[inline]
    pub(super) fn cost(&self) -> u64 {
        self.starts.len() as u64 - 2
    }

    #[inline]
    pub(super) fn cost_of(&self, entry: u32) -> u64 {
        self.entries[entry as usize].cost
    }

    /// An upper bound on the entries of the next layer. It is 0 before the first, which always pays.
    pub(super) fn next_layer_bound(&self) -> usize {
        self.next_layer_bound
    }

    /// Multiplicative hashing (Knuth, volume 3, section 6.4), with 2⁶⁴ over the golden ratio.
    #[inline(always)]
    fn first_slot(&self, key: u128) -> usize {
        const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (((key >> 64) as u64).wrapping_mul(FACTOR) ^ key as u64).wrapping_mul(FACTOR);
        (mixed >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    /// The entries that have `key`. There are several only if the keys are not exact.
    #[inline(always)]
    pub(super) fn find(&self, key: u128) -> impl Iterator<Item = u32> {
        let mask = self.slots.len() - 1;
        let slots = (self.first_slot(key)..).map(move |slot| self.slots[slot & mask]);
        let entries = slots.take_while(|&entry| entry != EMPTY);
        entries.filter(move |&entry| self.entries[entry as usize].key == key)
    }

    /// The buttons that `entry` presses.
    pub(super) fn presses_of(&self, entry: u32) -> impl Iterator<Item = u32> + Clone {
        let chain =
            std::iter::successors(Some(entry), |&link| Some(self.entries[link as usize].rest));
        chain.take_while(|&link| link != 0).map(|link| self.entries[link as usize].button)
    }

    fn link(&mut self, entry: usize) {
        let mut slot = self.first_slot(self.entries[entry].key);
        while self.slots[slot] != EMPTY {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = entry as u32;
    }

    /// Makes the slots anew, with room for `capacity` entries.
    fn rehash(&mut self, capacity: usize) {
        // The old slots go first, so that the two never take memory together.
        self.slots = Vec::new();
        self.slots = vec![EMPTY; (SLOTS_PER_ENTRY * capacity).next_power_of_two()];
        (0..self.entries.len()).for_each(|entry| self.link(entry));
    }

    /// Adds the changes that cost 1 more. If it is stopped, the table stays as it was.
    pub(super) fn add_layer(&mut self, wiring: &Wiring, budget: &Budget) -> Result<(), Stop> {
        let end = self.entries.len();
        let capacity = end + self.next_layer_bound.max(wiring.buttons.len());
        let entry_bytes = size_of::<Entry>() + 2 * SLOTS_PER_ENTRY * size_of::<u32>();
        let bytes = capacity.saturating_mul(entry_bytes);
        budget.check_memory(bytes.saturating_sub(self.memory.bytes()))?;
        self.memory = budget.hold(bytes);
        self.entries.reserve_exact(capacity - end);
        if self.slots.len() < SLOTS_PER_ENTRY * capacity {
            self.rehash(capacity);
        }
        if let Err(stop) = self.extend(wiring, budget) {
            self.entries.truncate(end);
            self.rehash(end);
            return Err(stop);
        }
        self.starts.push(self.entries.len());
        let buttons = 0..wiring.buttons.len() as u32;
        let extensions = buttons.map(|button| self.extended_by(wiring, button).len());
        self.next_layer_bound = extensions.fold(0, usize::saturating_add);
        Ok(())
    }

    /// The entries that `button` may stand before in the next layer.
    fn extended_by(&self, wiring: &Wiring, button: u32) -> Range<usize> {
        let layer = (self.cost() + 1).checked_sub(wiring.buttons[button as usize].cost);
        let Some(layer) = layer else { return 0..0 };
        let (start, end) = (self.starts[layer as usize], self.starts[layer as usize + 1]);
        // A layer is in falling order of its first buttons.
        start..start + self.entries[start..end].partition_point(|entry| entry.button >= button)
    }

    fn extend(&mut self, wiring: &Wiring, budget: &Budget) -> Result<(), Stop> {
        let cost = self.cost() + 1;
        let mut tried = 0;
        for button in (0..wiring.buttons.len() as u32).rev() {
            for rest in self.extended_by(wiring, button) {
                tried += 1;
                if tried % ENTRIES_PER_CHECK == 0 {
                    budget.check()?;
                }
                let key =
                    wiring.keys.add(self.entries[rest].key, wiring.buttons[button as usize].key);
                let is_same = |other| {
                    let presses = self.presses_of(rest as u32).chain([button]);
                    wiring.keys.are_exact
                        || wiring.change_of(presses) == wiring.change_of(self.presses_of(other))
                };
                if !self.find(key).any(is_same) {
                    self.entries.push(Entry { key, button, rest: rest as u32, cost });
                    self.link(self.entries.len() - 1);
                }
            }
        }
        Ok(())
    }
}
