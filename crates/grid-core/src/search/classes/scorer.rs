//! The score of one class at one argument, by vector popcounts.

use super::split::Class;
use crate::simd::*;
use crate::{Bits, vectorize};

/// One bit for each binary digit of each term's weight, set where that term counts as negative.
/// The bits for an argument are a sum of table rows, one for every four bits of it.
pub(super) struct Scorer {
    /// For each 512 bits: the power of two that they stand for, and 16 rows for each nibble.
    chunks: Vec<(u32, Vec<[u64; 8]>)>,
    /// The score if no term were negative.
    crest: i64,
}

impl Scorer {
    /// An upper bound on the memory that the scorer of `class` takes.
    pub(super) fn bytes(class: &Class) -> usize {
        let digits: usize =
            class.terms.iter().map(|term| term.1.unsigned_abs().count_ones() as usize).sum();
        (digits / 512 + 34) * (class.rank() / 4 + 1) * 16 * 64
    }

    pub(super) fn new(class: &Class) -> Self {
        let mut chunks = Vec::new();
        let largest = class.terms.iter().map(|term| term.1.abs()).fold(1, i64::max);
        for power in 0..=largest.ilog2() {
            let terms: Vec<_> =
                class.terms.iter().filter(|term| term.1.abs() >> power & 1 == 1).collect();
            for terms in terms.chunks(512) {
                let row = |index: usize| {
                    let argument = (index as u64 % 16) << (index / 16 * 4);
                    let negative = |term: &&(u64, i64)| {
                        ((term.0 & argument).count_ones() % 2 == 1) != (index < 16 && term.1 < 0)
                    };
                    let bits: Bits = terms.iter().map(negative).collect();
                    std::array::from_fn(|word| bits.word_at(64 * word))
                };
                chunks.push((
                    power,
                    vectorize!(_ => (0..16 * class.rank().div_ceil(4).max(1)).map(row).collect()),
                ));
            }
        }
        Self { chunks, crest: class.terms.iter().map(|term| term.1.abs()).sum() }
    }

    /// About how many vector operations one score takes.
    pub(super) fn cost(&self) -> usize {
        self.chunks.iter().map(|(_, rows)| rows.len() / 16).sum()
    }

    #[inline(always)]
    pub(super) fn score<S: Simd>(&self, simd: S, argument: u64) -> i64 {
        let mut negative = u64x8::splat(simd, 0);
        for (power, rows) in &self.chunks {
            let (mut bits, mut rest) = (u64x8::splat(simd, 0), argument);
            for rows in rows.as_chunks::<16>().0 {
                bits ^= u64x8::load_array_ref(simd, &rows[rest as usize % 16]);
                rest >>= 4;
            }
            negative += bits.count_ones() << *power;
        }
        self.crest - 2 * negative.reduce_sum() as i64
    }
}
