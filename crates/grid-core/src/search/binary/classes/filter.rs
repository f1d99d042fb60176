//! A quick test of whether an argument may be among the best of its class.

/// The low 12 bits of a hash pick two bits of a word. The other 20 pick the word.
const WORD_SHIFT: u32 = 12;

/// The least size. It fits the first-level cache, and a small set gets few false positives from it.
const MIN_WORDS: usize = 1 << 10;

/// A blocked Bloom filter on 32-bit hashes (Putze, Sanders and Singler, "Cache-, hash- and
/// space-efficient Bloom filters", 2007). Both bits of an entry are in one word.
///
/// The hashes are linear, so the hash of a combination is the XOR of its two arguments' hashes.
pub(super) struct Filter(Vec<u64>);

impl Filter {
    /// The most entries: one for each word that a hash can pick.
    pub(super) const CAPACITY: usize = 1 << (u32::BITS - WORD_SHIFT);

    /// About the memory that a filter for up to `entries` takes.
    pub(super) fn bytes(entries: usize) -> usize {
        entries.min(Self::CAPACITY) * size_of::<u64>()
    }

    pub(super) fn new(hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut words = vec![0; hashes.len().next_power_of_two().max(MIN_WORDS)];
        for hash in hashes {
            let index = (hash >> WORD_SHIFT) as usize & (words.len() - 1);
            words[index] |= 1 << (hash % 64) | 1 << ((hash >> 6) % 64);
        }
        Self(words)
    }

    /// An odd number if `hash` may be in the set. With a number, two probes need only one branch.
    #[inline(always)]
    pub(super) fn probe(&self, hash: u32) -> u64 {
        let word = self.0[(hash >> WORD_SHIFT) as usize & (self.0.len() - 1)];
        word >> (hash % 64) & word >> ((hash >> 6) % 64)
    }
}
