//! The score of one class at one argument, by counting bits in vectors.
//!
//! The score is the total of the absolute weights, minus twice the total of the terms that are
//! negative at this argument. The weights are *bit-sliced*: for each power of two, the terms whose
//! weight has that binary digit get one bit each, which is set if the term is negative. These bits
//! are linear in the argument, so they are the XOR of one table row for each *nibble* (4 bits).

use base::simd::*;
use base::{Bits, vectorize};

use super::class::Class;
use crate::search::binary::spectrum::MAX_CELLS;

/// One bit for each term of a chunk.
type Row = [u64; 8];

/// A chunk has as many terms as a vector has bits.
const TERMS_PER_CHUNK: usize = 8 * size_of::<Row>();

/// The most binary digits of a weight, which is at most the number of cells.
const MAX_WEIGHT_DIGITS: usize = MAX_CELLS.ilog2() as usize + 1;

/// The tables that score one class.
pub(super) struct Scorer {
    /// For each chunk of terms: the power of two that its bits count, and 16 rows for each nibble.
    chunks: Vec<(u32, Vec<Row>)>,
    /// The score if every term were positive.
    total_weight: i64,
}

impl Scorer {
    /// An upper bound on the memory that the scorer of `class` takes.
    pub(super) fn bytes(class: &Class) -> usize {
        let digits = class.terms.iter().map(|(_, weight)| weight.abs().count_ones() as usize);
        // Each power of two can end with a chunk that is not full.
        let chunks = digits.fold(0, usize::saturating_add) / TERMS_PER_CHUNK + MAX_WEIGHT_DIGITS;
        chunks.saturating_mul(Self::rows_per_chunk(class) * size_of::<Row>())
    }

    fn rows_per_chunk(class: &Class) -> usize {
        16 * class.rank().div_ceil(4).max(1)
    }

    pub(super) fn new(class: &Class) -> Self {
        let weights = class.terms.iter().map(|(_, weight)| weight.abs());
        let mut chunks = Vec::new();
        for power in 0..=weights.clone().fold(1, i64::max).ilog2() {
            let terms: Vec<_> =
                class.terms.iter().filter(|(_, weight)| weight.abs() >> power & 1 == 1).collect();
            for terms in terms.chunks(TERMS_PER_CHUNK) {
                let row = |index: usize| {
                    let (nibble, value) = (index / 16, index % 16);
                    let argument = (value as u64) << (4 * nibble);
                    // The sign of the weight must be counted once, so it goes with nibble 0.
                    let is_negative = |&&(signature, weight): &&(u64, i64)| {
                        ((signature & argument).count_ones() % 2 == 1)
                            != (nibble == 0 && weight < 0)
                    };
                    let bits: Bits = terms.iter().map(is_negative).collect();
                    std::array::from_fn(|word| bits.word_at(64 * word))
                };
                let rows = vectorize!(_ => (0..Self::rows_per_chunk(class)).map(row).collect());
                chunks.push((power, rows));
            }
        }
        Self { chunks, total_weight: weights.sum() }
    }

    /// About how many vector operations one score takes.
    pub(super) fn cost(&self) -> usize {
        self.chunks.iter().map(|(_, rows)| rows.len() / 16).sum()
    }

    #[inline(always)]
    pub(super) fn score<S: Simd>(&self, simd: S, argument: u64) -> i64 {
        let mut negative = u64x8::splat(simd, 0);
        for (power, rows) in &self.chunks {
            let mut bits = u64x8::splat(simd, 0);
            let mut rest = argument;
            for rows in rows.as_chunks::<16>().0 {
                bits ^= u64x8::load_array_ref(simd, &rows[rest as usize % 16]);
                rest >>= 4;
            }
            negative += bits.count_ones() << *power;
        }
        self.total_weight - 2 * negative.reduce_sum() as i64
    }
}
