//! The fast Walsh–Hadamard transform, one cache-sized block at a time.
//!
//! The usual algorithm (Fino and Algazi, 1976) combines pairs of values (a, b) into (a + b, a − b),
//! a *butterfly*, once for each bit of the argument. It needs all 2^rank values in memory. Here
//! there are far fewer terms than values, so each block of values is computed from the terms.
//!
//! An argument's bits fall into three fields:
//!
//! ```text
//! | block | vector | lane |
//! ```
//!
//! For one block, each term adds a row of the Hadamard matrix to one vector. The row is multiplied
//! by the term's weight, and by a sign that depends on the block. Butterflies between whole vectors
//! then finish the block, so lanes never have to be shuffled.

use base::simd::*;
use base::vectorize;

use crate::Stop;
use crate::search::budget::Budget;

/// The most bits of an argument, so that the number of arguments fits in a `u64`.
pub(crate) const MAX_RANK: usize = 63;

/// A block has about one vector for each term, so that adding the terms costs less than the
/// butterflies. These powers of two keep it between 32 KiB and 4 MiB, the sizes of usual caches.
const VECTOR_BITS: std::ops::RangeInclusive<usize> = 9..=16;

/// A job computes about 2 to this power vectors: around a millisecond of work.
const JOB_BITS: usize = 18;

/// Receives the values of a transform that reach a threshold.
pub(crate) trait Visitor {
    /// Whether to compute the block of the 2^`bits` arguments from `first` on.
    fn wants_block(&self, _first: u64, _bits: usize) -> bool {
        true
    }

    /// The least value that is wanted at present.
    fn threshold(&self) -> i64;

    /// Receives the value at `argument`. It was at least the threshold when its block began.
    fn visit(&mut self, argument: u64, value: i64);

    /// Ends the job.
    fn finish(self) -> Result<(), Stop>;
}

/// A term, with its signature cut into the three fields.
struct Entry {
    block: u64,
    vector: u32,
    lane: u32,
    weight: i64,
}

/// The values of Σ weight · (−1)^(signature·y), for every y of `rank` bits.
pub(crate) struct Transform {
    entries: Vec<Entry>,
    rank: usize,
    lane_bits: usize,
    vector_bits: usize,
}

impl Transform {
    /// Prepares the transform of `terms`, each a signature of `rank` bits and a weight.
    pub(crate) fn new(terms: &[(u64, i64)], rank: usize) -> Self {
        // Use the narrowest lanes that no sum can overflow: 2⁵ of 16 bits, 2⁴ of 32, or 2³ of 64.
        let lane_bits = match terms.iter().map(|(_, weight)| weight.abs()).sum::<i64>() {
            ..0x7fff => 5,
            0x7fff..0x7fff_ffff => 4,
            _ => 3,
        };
        let wanted = terms.len().next_power_of_two().ilog2() as usize;
        let vector_bits = wanted
            .clamp(*VECTOR_BITS.start(), *VECTOR_BITS.end())
            .min(rank.saturating_sub(lane_bits));
        let entry = |&(signature, weight): &(u64, i64)| Entry {
            block: signature >> (lane_bits + vector_bits),
            vector: (signature >> lane_bits) as u32 & ((1 << vector_bits) - 1),
            lane: signature as u32 & ((1 << lane_bits) - 1),
            weight,
        };
        Self { entries: terms.iter().map(entry).collect(), rank, lane_bits, vector_bits }
    }

    /// Computes every wanted block. Each job makes its own visitor, and passes it the high values.
    pub(crate) fn run<K: Visitor>(
        &self,
        budget: &Budget,
        visitor: impl Fn() -> K + Sync,
    ) -> Result<(), Stop> {
        let block_bits = self.rank.saturating_sub(self.lane_bits + self.vector_bits);
        let work_bits = self.vector_bits.max(self.entries.len().max(1).ilog2() as usize);
        let job_bits = JOB_BITS.saturating_sub(work_bits).min(block_bits);
        budget.run(1 << (block_bits - job_bits), |job| {
            let blocks = job << job_bits..(job + 1) << job_bits;
            let mut visitor = visitor();
            match self.lane_bits {
                5 => vectorize!(simd => self.scan::<_, i16x32<_>>(simd, blocks, &mut visitor)),
                4 => vectorize!(simd => self.scan::<_, i32x16<_>>(simd, blocks, &mut visitor)),
                _ => vectorize!(simd => self.scan::<_, i64x8<_>>(simd, blocks, &mut visitor)),
            }
            visitor.finish()
        })
    }

    #[inline(always)]
    fn scan<S: Simd, V: SimdBase<S, Element: Lane>>(
        &self,
        simd: S,
        blocks: std::ops::Range<u64>,
        visitor: &mut dyn Visitor,
    ) {
        let sign = |odd: u32| V::Element::narrow(1 - 2 * i64::from(odd % 2));
        let hadamard_rows: [V; 32] =
            std::array::from_fn(|row| V::from_fn(simd, |lane| sign((row & lane).count_ones())));
        let zero = V::splat(simd, V::Element::narrow(0));
        let mut vectors = vec![zero; 1 << self.vector_bits];
        let bits = self.lane_bits + self.vector_bits;
        for block in blocks {
            if !visitor.wants_block(block << bits, bits) {
                continue;
            }
            for entry in &self.entries {
                // `flip` is 0 or −1, so the next line negates the weight without a branch.
                let flip = -i64::from((entry.block & block).count_ones() % 2);
                let weight = V::Element::narrow((entry.weight ^ flip) - flip);
                vectors[entry.vector as usize] += hadamard_rows[entry.lane as usize % 32] * weight;
            }
            butterflies(&mut vectors);

            // Report the values that reach the threshold, and clear the block for the next.
            let limit = V::Element::MAX;
            let threshold =
                V::splat(simd, V::Element::narrow(visitor.threshold().clamp(-limit, limit)));
            for (index, vector) in vectors.iter_mut().enumerate() {
                let values = std::mem::replace(vector, zero);
                let mut lanes = values.simd_ge(threshold).to_bitmask();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros();
                    lanes &= lanes - 1;
                    let argument = (block << self.vector_bits | index as u64) << self.lane_bits;
                    let argument = argument | u64::from(lane);
                    // With fewer arguments than lanes, the upper lanes are repeats.
                    if argument >> self.rank == 0 {
                        visitor.visit(argument, values[lane as usize].into());
                    }
                }
            }
        }
    }
}

/// A signed integer that can be a lane.
trait Lane: Copy + Into<i64> {
    const MAX: i64;
    fn narrow(value: i64) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const MAX: i64 = <$lane>::MAX as i64;
            #[inline(always)]
            fn narrow(value: i64) -> Self {
                value as $lane
            }
        }
    )*};
}
lanes!(i16, i32, i64);

/// Transforms across vectors. A pass over memory does up to three stages of butterflies, and the
/// last four stages are done as two and two.
#[inline(always)]
fn butterflies<S: Simd, V: SimdBase<S>>(vectors: &mut [V]) {
    let mut stride = 1;
    while stride < vectors.len() {
        stride *= match vectors.len() / stride {
            2 => pass::<S, V, 2>(vectors, stride),
            4 | 16 => pass::<S, V, 4>(vectors, stride),
            _ => pass::<S, V, 8>(vectors, stride),
        };
    }
}

/// Transforms each group of `RADIX` vectors that lie `stride` apart, in registers. Returns `RADIX`.
#[inline(always)]
fn pass<S: Simd, V: SimdBase<S>, const RADIX: usize>(vectors: &mut [V], stride: usize) -> usize {
    for group in vectors.chunks_exact_mut(RADIX * stride) {
        for offset in 0..stride {
            let mut held = [group[offset]; RADIX];
            for i in 1..RADIX {
                held[i] = group[offset + i * stride];
            }
            for half in [1, 2, 4] {
                for i in 0..RADIX {
                    if i & half == 0 && half < RADIX {
                        let (a, b) = (held[i], held[i + half]);
                        (held[i], held[i + half]) = (a + b, a - b);
                    }
                }
            }
            for i in 0..RADIX {
                group[offset + i * stride] = held[i];
            }
        }
    }
    RADIX
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::SearchOptions;
    use crate::search::budget::Search;
    use base::random::Random;

    struct All<'a>(&'a Mutex<Vec<(u64, i64)>>);

    impl Visitor for All<'_> {
        fn threshold(&self) -> i64 {
            i64::MIN
        }
        fn visit(&mut self, argument: u64, value: i64) {
            self.0.lock().unwrap().push((argument, value));
        }
        fn finish(self) -> Result<(), Stop> {
            Ok(())
        }
    }

    #[test]
    fn every_value_equals_the_plain_sum_in_every_lane_width() {
        let options = SearchOptions::default();
        // Seven weights of 4,681 add up to exactly 32,767, and of 4,682 to just past it.
        for (rank, weight) in iproduct!([0, 1, 4, 5, 6, 9, 15], [1, 4680, 4681, 4682, 1 << 29]) {
            let mut random = Random::new(rank as u64);
            let terms = (0..7).map(|_| (random.below(1 << rank) as u64, weight)).collect_vec();
            let value =
                |y: u64, &(s, w): &(u64, i64)| if (s & y).count_ones() % 2 == 1 { -w } else { w };
            let sum = |y| (y, terms.iter().map(|term| value(y, term)).sum());
            let expected = (0..1 << rank).map(sum).collect_vec();
            on_each_level(|| {
                let values = Mutex::default();
                let search = Search::start(&options);
                Transform::new(&terms, rank).run(&search.budget(), || All(&values)).unwrap();
                assert!(values.into_inner().unwrap().into_iter().sorted().eq(expected.clone()));
            });
        }
    }
}
