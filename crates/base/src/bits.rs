//! A growable string of bits.

use std::cmp::Ordering;
use std::ops::BitXorAssign;

use crate::{Error, memory, vectorize};

/// On a 32-bit target, the index of a bit overflows long before the memory runs out. This limit
/// also leaves room to compute with a length, such as the three bytes of text that a cell can take.
const MAX_RESERVED_BITS: usize = usize::MAX / 4;

/// A word whose lowest `count` bits are set; all of them from 64 up.
#[inline(always)]
pub fn low_mask(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The places of the ones in `words`, in rising order.
#[inline]
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> + Clone + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| {
        std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest != 0)
            .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

/// A string of bits. Bit `i` is bit `i % 64` of word `i / 64`, and the bits past the end are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// `len` zeros.
    #[inline]
    pub fn zeros(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    /// An empty string with room for `len` bits.
    #[inline]
    pub fn with_capacity(len: usize) -> Self {
        Self { words: Vec::with_capacity(len.div_ceil(64)), len: 0 }
    }

    /// The first `len` bits of `words`, padded with zeros.
    #[inline]
    pub fn from_words(words: Vec<u64>, len: usize) -> Self {
        let mut bits = Self { words, len };
        bits.resize(len);
        bits
    }

    /// The number of bits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bits at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The words that hold the bits.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Bit `index`.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Toggles bit `index`.
    #[inline]
    pub fn flip(&mut self, index: usize) {
        assert!(index < self.len);
        self.words[index / 64] ^= 1 << (index % 64);
    }

    /// The 64 bits from `start` on, with zeros past the end.
    #[inline(always)]
    pub fn word_at(&self, start: usize) -> u64 {
        let word = |index| self.words.get(index).copied().unwrap_or(0);
        funnel_shift(word(start / 64), word(start / 64 + 1), start % 64)
    }

    /// Toggles the bits of `word` from `start` on. None of them may lie past the end.
    #[inline(always)]
    pub fn xor_word_at(&mut self, start: usize, word: u64) {
        let wide = u128::from(word) << (start % 64);
        self.words[start / 64] ^= wide as u64;
        if let Some(next) = self.words.get_mut(start / 64 + 1) {
            *next ^= (wide >> 64) as u64;
        }
    }

    /// XORs the bits from `start` on into `target`, word by word, with zeros past the end.
    #[inline(always)]
    pub fn xor_into(&self, start: usize, target: &mut [u64]) {
        let source = self.words.get(start / 64..).unwrap_or_default();
        let shift = start % 64;
        let Some(&last) = source.last() else { return };
        for ((word, &low), &high) in target.iter_mut().zip(source).zip(&source[1..]) {
            *word ^= funnel_shift(low, high, shift);
        }
        if let Some(word) = target.get_mut(source.len() - 1) {
            *word ^= last >> shift;
        }
    }

    /// The `len` bits from `start` on, with zeros past the end.
    pub fn slice(&self, start: usize, len: usize) -> Self {
        let mut words = vec![0; len.div_ceil(64)];
        vectorize!(_ => self.xor_into(start, &mut words));
        Self::from_words(words, len)
    }

    /// Makes room for `more` bits.
    ///
    /// # Errors
    /// If there is not enough memory, or the length would pass a quarter of `usize::MAX`.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        if self.len.saturating_add(more) > MAX_RESERVED_BITS {
            return Err(Error::OutOfMemory);
        }
        memory::reserve(&mut self.words, more / 64 + 1)
    }

    /// Appends a bit.
    #[inline]
    pub fn push(&mut self, bit: bool) {
        self.push_word(u64::from(bit), 1);
    }

    /// Appends the lowest `count` bits of `word`, at most 64.
    #[inline(always)]
    pub fn push_word(&mut self, word: u64, count: usize) {
        let used = self.len % 64;
        let wide = u128::from(word & low_mask(count)) << used;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= wide as u64;
                if used + count > 64 {
                    self.words.push((wide >> 64) as u64);
                }
            }
            _ if count > 0 => self.words.push(wide as u64),
            _ => {}
        }
        self.len += count;
    }

    /// Appends the first `count` bits of `words`.
    #[inline(always)]
    pub fn push_words(&mut self, words: &[u64], count: usize) {
        let whole = count / 64;
        if whole > 0 {
            // Fill the gap in the last word. Each word after it takes bits from two source words.
            let gap = (64 - self.len % 64) % 64;
            self.push_word(words[0], gap);
            let pairs = words[..whole].iter().zip(&words[1..whole]);
            self.words.extend(pairs.map(|(&low, &high)| funnel_shift(low, high, gap)));
            self.len += (whole - 1) * 64;
            self.push_word(words[whole - 1] >> gap, 64 - gap);
        }
        if let Some(&rest) = words.get(whole) {
            self.push_word(rest, count % 64);
        }
    }

    /// Cuts the string to `len` bits, or pads it with zeros.
    #[inline]
    pub fn resize(&mut self, len: usize) {
        self.words.resize(len.div_ceil(64), 0);
        self.len = len;
        if let Some(last) = self.words.last_mut() {
            *last &= low_mask((len - 1) % 64 + 1);
        }
    }

    /// The number of ones.
    pub fn count_ones(&self) -> u64 {
        vectorize!(_ => self.words.iter().map(|word| u64::from(word.count_ones())).sum())
    }

    /// The inner product over GF(2): whether an odd number of places hold a one in both strings.
    #[inline]
    pub fn dot(&self, other: &Self) -> bool {
        let both = self.words.iter().zip(&other.words).fold(0, |sum, (a, b)| sum ^ (a & b));
        both.count_ones() % 2 == 1
    }

    /// The place of the first one.
    #[inline]
    pub fn first_one(&self) -> Option<usize> {
        self.ones().next()
    }

    /// The place of the last one.
    #[inline]
    pub fn last_one(&self) -> Option<usize> {
        let index = self.words.iter().rposition(|&word| word != 0)?;
        Some(index * 64 + self.words[index].ilog2() as usize)
    }

    /// The places of the ones, in rising order.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        ones(&self.words)
    }

    /// Every bit, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = bool> + Clone + '_ {
        (0..self.len).map(|index| self.get(index))
    }

    /// Compares two strings of one length as plans: by their number of ones, then in reading order.
    pub fn cmp_as_plan(&self, other: &Self) -> Ordering {
        let reading = |word: &u64| word.reverse_bits();
        (self.count_ones().cmp(&other.count_ones()))
            .then_with(|| self.words.iter().map(reading).cmp(other.words.iter().map(reading)))
    }
}

/// The 64 bits that start `shift` bits into `low` and run on into `high`; `shift` is below 64.
#[inline(always)]
fn funnel_shift(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

impl BitXorAssign<&Bits> for Bits {
    /// Adds `other` over GF(2). Panics if `other` is longer.
    #[inline(always)]
    fn bitxor_assign(&mut self, other: &Bits) {
        assert!(other.len <= self.len);
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word ^= other;
        }
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(source: I) -> Self {
        let mut bits = Self::default();
        for bit in source {
            bits.push(bit);
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::random::Random;
    use crate::simd::on_each_level;

    const EDGES: [usize; 9] = [0, 1, 63, 64, 65, 127, 128, 129, 1100];

    #[test]
    fn appending_words_equals_appending_bits() {
        let mut random = Random::new(1);
        for (before, after) in iproduct!(EDGES, EDGES) {
            let (mut head, tail) = (random.bits(before), random.bits(after + 70));
            let expected: Bits = head.iter().chain(tail.iter().take(after)).collect();
            head.push_words(tail.words(), after);
            assert_eq!(head, expected);
        }
    }

    #[test]
    fn room_is_refused_before_the_length_can_wrap() {
        // On a 32-bit target this is only 512 MiB, which the system may well give.
        assert!(matches!(Bits::zeros(100).reserve(usize::MAX - 50), Err(Error::OutOfMemory)));
    }

    #[test]
    fn a_slice_equals_its_bits() {
        on_each_level(|| {
            for (len, start, count) in iproduct!(EDGES, EDGES, EDGES) {
                let bits = Random::new(2).bits(len);
                let expected: Bits =
                    (start..start + count).map(|i| i < len && bits.get(i)).collect();
                assert_eq!(bits.slice(start, count), expected);
                assert_eq!(bits.word_at(start), bits.slice(start, 64).words()[0]);
            }
        });
    }

    #[test]
    fn ones_are_found_counted_and_ordered() {
        let mut random = Random::new(3);
        for len in EDGES {
            let bits = random.bits(len);
            let ones = bits.iter().positions(|bit| bit).collect_vec();
            assert_eq!(bits.ones().collect_vec(), ones);
            assert_eq!(bits.last_one(), ones.last().copied());
            on_each_level(|| assert_eq!(bits.count_ones(), ones.len() as u64));

            let mut shuffled = bits.iter().collect_vec();
            random.shuffle(&mut shuffled);
            let expected = bits.iter().cmp(shuffled.iter().copied());
            assert_eq!(bits.cmp_as_plan(&shuffled.into_iter().collect()), expected);
        }
    }
}
