//! Exact division of the marks by xᴷ + 1.

use grid_core::simd::*;
use grid_core::{Bits, low_mask, vectorize};

/// The bits in one `u64x8` vector.
const VECTOR_BITS: usize = 512;

/// Zeros after the widest chunk. A chunk is read as whole vectors and one more word, so a read can
/// pass its end by more than one vector, but never by two.
const PADDING_BITS: usize = 2 * VECTOR_BITS;

/// The places where the facing changes.
pub(super) struct Marks {
    cows: usize,
    /// The marks, and then enough zeros that a chunk of any width can be read whole.
    padded: Bits,
}

impl Marks {
    pub(super) fn new(backward: &Bits) -> Self {
        let cows = backward.len();
        let mut padded = Bits::with_capacity(2 * cows + PADDING_BITS);
        padded.push(false);
        padded.push_words(backward.words(), cows);
        padded ^= backward;
        padded.resize(2 * cows + PADDING_BITS);
        Self { cows, padded }
    }

    pub(super) fn bits(&self) -> Bits {
        self.padded.slice(0, self.cows + 1)
    }

    /// The distance from the first mark to the last. No wider turn can work.
    pub(super) fn span(&self) -> usize {
        match (self.padded.first_one(), self.padded.last_one()) {
            (Some(first), Some(last)) => last - first,
            _ => 0,
        }
    }

    /// The number of turns of this width, if it works. The width must be at most N + 1.
    pub(super) fn turns(&self, width: usize) -> Option<u64> {
        self.divide(width, None)
    }

    /// For each cow, whether a turn starts at her, if this width works.
    pub(super) fn starts(&self, width: usize) -> Option<Bits> {
        // The division writes up to one chunk, or up to two words, past the last cow.
        let mut starts = Bits::with_capacity(self.cows + width + 2 * 64);
        self.divide(width, Some(&mut starts))?;
        starts.resize(self.cows);
        Some(starts)
    }

    /// Polynomial long division, from the lowest term up. Returns the number of turns.
    ///
    /// A turn starts at place i if there is a mark there, or a turn started at i − K, but not both.
    /// The width works if the remainder is zero: no turn starts after the last mark.
    fn divide(&self, width: usize, starts: Option<&mut Bits>) -> Option<u64> {
        if width < 64 {
            vectorize!(_ => self.divide_by_words(width, starts))
        } else {
            vectorize!(simd => self.divide_by_chunks(simd, width, starts))
        }
    }

    /// For K < 64. The quotient is a prefix sum with stride K. Within one word, that takes a few
    /// shifts of doubling length (the Hillis–Steele scan).
    #[inline(always)]
    fn divide_by_words(&self, width: usize, mut starts: Option<&mut Bits>) -> Option<u64> {
        let mut word = 0;
        let mut turns = 0;
        // The last word has no marks, so it is zero exactly when the remainder is zero.
        for marks in &self.padded.words()[..self.cows / 64 + 2] {
            word = marks ^ word >> (64 - width);
            let mut stride = width;
            while stride < 64 {
                word ^= word << stride;
                stride *= 2;
            }
            turns += u64::from(word.count_ones());
            if let Some(starts) = &mut starts {
                starts.push_word(word, 64);
            }
        }
        if word == 0 { Some(turns) } else { None }
    }

    /// For K ≥ 64. Cut the marks into chunks of K bits. The prefix sums of the chunks are the
    /// quotient, and the sum of all chunks is the remainder.
    #[inline(always)]
    fn divide_by_chunks<S: Simd>(
        &self,
        simd: S,
        width: usize,
        mut starts: Option<&mut Bits>,
    ) -> Option<u64> {
        let vectors = width.div_ceil(VECTOR_BITS);
        let last_mask = u64x8::from_fn(simd, |lane| {
            low_mask(width.saturating_sub((vectors - 1) * VECTOR_BITS + lane * 64))
        });
        // As vectors, the sums are aligned, so no load or store spans two cache lines.
        let mut sum = vec![u64x8::splat(simd, 0); vectors];
        let mut turns = u64x8::splat(simd, 0);
        for start in (0..=self.cows).step_by(width) {
            let words = &self.padded.words()[start / 64..][..8 * vectors + 1];
            let shift = (start % 64) as u32;
            let pairs = words.as_chunks::<8>().0.iter().zip(words[1..].as_chunks::<8>().0);
            for (index, (sum, (low, high))) in sum.iter_mut().zip(pairs).enumerate() {
                let low = u64x8::load_array_ref(simd, low);
                let high = u64x8::load_array_ref(simd, high);
                // `high` is shifted in two steps, because one shift by 64 is not allowed.
                let mut next = *sum ^ (low >> shift | high << 1 << (63 - shift));
                if index == vectors - 1 {
                    next &= last_mask;
                }
                turns += next.count_ones();
                *sum = next;
            }
            if let Some(starts) = &mut starts {
                for (index, &vector) in sum.iter().enumerate() {
                    let bits = VECTOR_BITS.min(width - index * VECTOR_BITS);
                    starts.push_words(&<[u64; 8]>::from(vector), bits);
                }
            }
        }
        let divides = sum.iter().all(|&vector| <[u64; 8]>::from(vector) == [0; 8]);
        if divides { Some(turns.reduce_sum()) } else { None }
    }
}
