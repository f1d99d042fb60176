//! Exact division of the marks by xᴷ + 1.

use grid_core::simd::*;
use grid_core::{Bits, low_mask, vectorize};

/// The places where the facing changes.
pub(super) struct Marks {
    cows: usize,
    /// The marks, and then enough zeros that a chunk of any width can be read whole.
    padded: Bits,
}

impl Marks {
    pub(super) fn new(backward: &Bits) -> Self {
        let cows = backward.len();
        let mut padded = Bits::with_capacity(2 * cows + 1024);
        padded.push(false);
        padded.push_words(backward.words(), cows);
        padded ^= backward;
        padded.resize(2 * cows + 1024);
        Self { cows, padded }
    }

    pub(super) fn bits(&self) -> Bits {
        self.padded.slice(0, self.cows + 1)
    }

    /// The distance from the first mark to the last. No wider turn can work.
    pub(super) fn span(&self) -> usize {
        self.padded.last_one().zip(self.padded.first_one()).map_or(0, |(last, first)| last - first)
    }

    /// The number of turns of this width, if it works. The width is at most one past the row.
    pub(super) fn turns(&self, width: usize) -> Option<u64> {
        self.divide(width, None)
    }

    /// One bit a cow for where the turns start, if this width works.
    pub(super) fn starts(&self, width: usize) -> Option<Bits> {
        let mut starts = Bits::with_capacity(self.cows + width + 128);
        self.divide(width, Some(&mut starts))?;
        starts.resize(self.cows);
        Some(starts)
    }

    /// A turn starts at place i if there is a mark there, or a turn started at i − K, but not both.
    /// The width works if that dies out after the last mark.
    fn divide(&self, width: usize, starts: Option<&mut Bits>) -> Option<u64> {
        match width {
            ..64 => vectorize!(_ => self.divide_by_words(width, starts)),
            _ => vectorize!(simd => self.divide_by_chunks(simd, width, starts)),
        }
    }

    /// Within a word, the running sum at stride K takes a few doubling shifts.
    #[inline(always)]
    fn divide_by_words(&self, width: usize, mut starts: Option<&mut Bits>) -> Option<u64> {
        let (mut word, mut turns) = (0, 0);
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
        (word == 0).then_some(turns)
    }

    /// Cut into chunks of K bits, the quotient is the running sum of the marks' chunks.
    #[inline(always)]
    fn divide_by_chunks<S: Simd>(
        &self,
        simd: S,
        width: usize,
        mut starts: Option<&mut Bits>,
    ) -> Option<u64> {
        let vectors = width.div_ceil(512);
        let last = u64x8::from_fn(simd, |lane| {
            low_mask(width.saturating_sub((vectors - 1) * 512 + lane * 64))
        });
        let mut sum = vec![[0; 8]; vectors];
        let mut turns = u64x8::splat(simd, 0);
        for start in (0..=self.cows).step_by(width) {
            let words = &self.padded.words()[start / 64..][..8 * vectors + 1];
            let shift = (start % 64) as u32;
            let pairs = words.as_chunks::<8>().0.iter().zip(words[1..].as_chunks::<8>().0);
            for (index, (sum, (low, high))) in sum.iter_mut().zip(pairs).enumerate() {
                let (low, high) =
                    (u64x8::load_array_ref(simd, low), u64x8::load_array_ref(simd, high));
                let mut next =
                    u64x8::load_array_ref(simd, sum) ^ (low >> shift | high << 1 << (63 - shift));
                if index == vectors - 1 {
                    next &= last;
                }
                turns += next.count_ones();
                next.store_array(sum);
            }
            if let Some(starts) = &mut starts {
                starts.push_words(sum.as_flattened(), width);
            }
        }
        sum.iter().all(|words| *words == [0; 8]).then_some(turns.reduce_sum())
    }
}
