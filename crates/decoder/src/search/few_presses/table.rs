//! Every change that a few presses can make, with the least plan for each.
//!
//! It is built breadth first, one *layer* for each number of presses. Take the first press away from
//! a least plan, and the rest is a least plan too. So an entry is one button and a link to the layer
//! before. Buttons are tried from the last to the first, so the plan that reaches a change first is
//! the least in reading order.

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
}

pub(super) struct Table {
    /// Entry 0 is the plan with no press.
    entries: Vec<Entry>,
    /// A hash table with linear probing, of numbers of entries.
    slots: Vec<u32>,
    /// The first entry of the last layer, and the presses in that layer.
    last_layer: usize,
    presses: u64,
    next_layer_bound: usize,
    memory: Reservation,
}

impl Table {
    pub(super) fn new() -> Self {
        let entries = vec![Entry { key: 0, button: u32::MAX, rest: 0 }];
        let mut table = Self {
            entries,
            slots: vec![],
            last_layer: 0,
            presses: 0,
            next_layer_bound: 0,
            memory: Reservation::default(),
        };
        table.rehash(1);
        table
    }

    /// The most presses in an entry.
    pub(super) fn presses(&self) -> u64 {
        self.presses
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

    /// Adds the changes that take one more press. If it is stopped, the table stays as it was.
    pub(super) fn add_layer(&mut self, wiring: &Wiring, budget: &Budget) -> Result<(), Stop> {
        let end = self.entries.len();
        let capacity = end + self.next_layer_bound.max(wiring.buttons.len());
        let entry_bytes = size_of::<Entry>() + 2 * SLOTS_PER_ENTRY * size_of::<u32>();
        let bytes = capacity.saturating_mul(entry_bytes);
        budget.check_memory(bytes.saturating_sub(self.memory.bytes()))?;
        self.memory = budget.hold(bytes);
        self.entries.reserve_exact(capacity - end);
        self.rehash(capacity);
        if let Err(stop) = self.extend(wiring, budget) {
            self.entries.truncate(end);
            self.rehash(end);
            return Err(stop);
        }
        self.last_layer = end;
        self.presses += 1;
        let extensions = self.entries[end..].iter().map(|entry| entry.button as usize + 1);
        self.next_layer_bound = extensions.fold(0, usize::saturating_add);
        Ok(())
    }

    fn extend(&mut self, wiring: &Wiring, budget: &Budget) -> Result<(), Stop> {
        let last_layer = self.last_layer..self.entries.len();
        let mut tried = 0;
        for button in (0..wiring.buttons.len() as u32).rev() {
            for rest in last_layer.clone() {
                // The layer is in falling order of its first buttons.
                if self.entries[rest].button < button {
                    break;
                }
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
                    self.entries.push(Entry { key, button, rest: rest as u32 });
                    self.link(self.entries.len() - 1);
                }
            }
        }
        Ok(())
    }
}
