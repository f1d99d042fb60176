//! A quick test of whether an argument may be among the best of its class.

/// The low 12 bits of a hash pick two bits of a word. The other 20 pick the word.
const WORD_SHIFT: u32 = 12;

/// The least size. It fits the first-level cache, and a small set gets few false positives from it.
const MIN_WORDS: usize = 1 << 10;

/// The largest size: every word that a hash can pick.
const MAX_WORDS: usize = 1 << (u32::BITS - WORD_SHIFT);

/// A blocked Bloom filter on 32-bit hashes (Putze, Sanders and Singler, "Cache-, hash- and
/// space-efficient Bloom filters", 2007). Both bits of an entry are in one word.
///
/// The hashes are linear, so the hash of a combination is the XOR of its two arguments' hashes.
pub(super) struct Filter(Vec<u64>);

impl Filter {
    /// The most entries. With four in each word, one probe in 60 is a false positive.
    pub(super) const CAPACITY: usize = 4 * MAX_WORDS;

    /// About the memory that a filter for up to `entries` takes.
    pub(super) fn bytes(entries: usize) -> usize {
        entries.min(MAX_WORDS) * size_of::<u64>()
    }

    /// A filter of `hashes`, of which there are about `count`.
    pub(super) fn new(count: usize, hashes: impl Iterator<Item = u32>) -> Self {
        let mut words = vec![0; count.next_power_of_two().clamp(MIN_WORDS, MAX_WORDS)];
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
