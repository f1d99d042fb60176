//! A quick test for "might this argument be among its class's best?".

/// A linear map on 64-bit strings, applied a byte at a time.
pub(super) struct LinearMap(Vec<[u64; 256]>);

impl LinearMap {
    /// The map that takes bit k to `images[k]`.
    pub(super) fn new(images: &[u64]) -> Self {
        let table = |images: &[u64]| {
            let mut table = [0; 256];
            for byte in 1..1usize << images.len() {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self(images.chunks(8).map(table).collect())
    }

    #[inline(always)]
    pub(super) fn apply(&self, input: u64) -> u64 {
        self.0
            .iter()
            .zip(input.to_le_bytes())
            .fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}

/// A Bloom filter on 32-bit hashes, with both bits of an entry in one word.
///
/// The hashes are linear, so the hash of a combination is the sum of its two members' hashes.
pub(super) struct Filter(Vec<u64>);

impl Filter {
    /// The most entries that keep it sparse.
    pub(super) const CAPACITY: usize = 1 << 20;

    pub(super) fn new(hashes: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut words = vec![0; hashes.len().next_power_of_two().max(1 << 10)];
        for hash in hashes {
            let index = (hash >> 12) as usize & (words.len() - 1);
            words[index] |= 1 << (hash % 64) | 1 << ((hash >> 6) % 64);
        }
        Self(words)
    }

    /// An odd number if `hash` may be in the set.
    #[inline(always)]
    pub(super) fn probe(&self, hash: u32) -> u64 {
        let word = self.0[(hash >> 12) as usize & (self.0.len() - 1)];
        word >> (hash % 64) & word >> ((hash >> 6) % 64)
    }
}
