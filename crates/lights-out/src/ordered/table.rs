//! The least value that each position has been given.

use decoder::Budget;
use grid_core::Stop;

use super::packed::Packed;

/// A position of up to this many bits is its own index.
pub(super) const MAX_DIRECT_BITS: usize = 22;
const FIRST_SLOTS: usize = 1 << 10;

pub(super) struct Table {
    /// The complement of each slot's value, so that an empty slot is 0 and the worst of all.
    marks: Vec<u32>,
    /// The position in each slot, by hashing with linear probing. Empty if it is the slot's index.
    keys: Vec<u64>,
    words: usize,
    len: usize,
}

impl Table {
    pub(super) fn new(packed: &Packed, budget: &Budget) -> Self {
        let fits = |bits| budget.check_memory((4 * size_of::<u32>()) << bits).is_ok();
        if packed.bits <= MAX_DIRECT_BITS && fits(packed.bits) {
            return Self { marks: vec![0; 1 << packed.bits], keys: Vec::new(), words: 1, len: 0 };
        }
        Self::hashed(FIRST_SLOTS, packed.words)
    }

    fn hashed(slots: usize, words: usize) -> Self {
        Self { marks: vec![0; slots], keys: vec![0; slots * words], words, len: 0 }
    }

    /// The number of positions that have a value.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.marks[..]) + size_of_val(&self.keys[..])
    }

    #[inline]
    fn slot(&self, position: &[u64]) -> usize {
        if self.keys.is_empty() {
            return position[0] as usize;
        }
        // Fibonacci hashing: the top bits of a product with 2^64 over the golden ratio.
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut slot = (position.iter().fold(0, mix) >> (64 - self.marks.len().ilog2())) as usize;
        while self.marks[slot] != 0 && !self.key(slot).iter().eq(position) {
            slot = (slot + 1) & (self.marks.len() - 1);
        }
        slot
    }

    fn key(&self, slot: usize) -> &[u64] {
        &self.keys[slot * self.words..][..self.words]
    }

    /// The value of `position`, or `u32::MAX` if it has none.
    #[inline]
    pub(super) fn get(&self, position: &[u64]) -> u32 {
        !self.marks[self.slot(position)]
    }

    /// Gives `position` this value if that lowers it, and says so. There must be room.
    #[inline]
    pub(super) fn lower(&mut self, position: &[u64], value: u32) -> bool {
        let slot = self.slot(position);
        let old = self.marks[slot];
        if !value <= old {
            return false;
        }
        self.marks[slot] = !value;
        self.len += usize::from(old == 0);
        if !self.keys.is_empty() {
            self.keys[slot * self.words..][..self.words].copy_from_slice(position);
        }
        true
    }

    /// Makes room for `more` positions, beside `other_bytes` that the search keeps.
    #[inline]
    pub(super) fn reserve(
        &mut self,
        more: usize,
        other_bytes: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while !self.keys.is_empty() && 2 * (self.len + more) > self.marks.len() {
            budget.check_memory(self.bytes().saturating_mul(3).saturating_add(other_bytes))?;
            let mut larger = Self::hashed(2 * self.marks.len(), self.words);
            for (slot, &mark) in self.marks.iter().enumerate() {
                if slot % (1 << 16) == 0 {
                    budget.check()?;
                }
                if mark != 0 {
                    larger.lower(self.key(slot), !mark);
                }
            }
            *self = larger;
        }
        Ok(())
    }
}
