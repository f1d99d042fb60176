//! The forward half of Viterbi's algorithm: the least cost that leads to each entry.
//!
//! Only two tables exist at a time. What remains of the others is one bit for each choice of each
//! entry. It says whether the choice is *tight*, which means that it gives the entry's minimum.

use std::sync::{Mutex, PoisonError};

use base::simd::*;
use base::vectorize;
use fearless_simd::{SimdIntElement, u8x32, u16x32, u32x16};

use super::passes::{Pass, Point, point, points, size};
use crate::Stop;
use crate::search::budget::Budget;

/// A job takes at most this many choices of entries, which is around a tenth of a millisecond.
const JOB_CHOICES: usize = 1 << 20;

/// The bytes of the narrowest count that can tell every number up to `limit` from a greater one.
pub(super) fn count_bytes(limit: u64) -> usize {
    match limit {
        ..0xff => 1,
        0xff..0xffff => 2,
        _ => 4,
    }
}

/// A cost. Sums stop at its greatest value.
trait Count: SimdIntElement + Send + Sync + From<u8> + Into<u64> {
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
    const LANES: usize;

    fn saturated(cost: u64) -> Self;
}

impl Count for u8 {
    type Vector<S: Simd> = u8x32<S>;
    const LANES: usize = 32;

    fn saturated(cost: u64) -> Self {
        cost.try_into().unwrap_or(Self::MAX)
    }
}

impl Count for u16 {
    type Vector<S: Simd> = u16x32<S>;
    const LANES: usize = 32;

    fn saturated(cost: u64) -> Self {
        cost.try_into().unwrap_or(Self::MAX)
    }
}

impl Count for u32 {
    type Vector<S: Simd> = u32x16<S>;
    const LANES: usize = 16;

    fn saturated(cost: u64) -> Self {
        cost.try_into().unwrap_or(Self::MAX)
    }
}

/// The result of all passes.
pub(super) struct Record {
    /// The least cost of any plan if that is within the limit, and a lower bound otherwise.
    pub(super) fewest: u64,
    /// For each pass, row, choice and vector, a bit for each lane in which the choice is tight.
    masks: Vec<u32>,
    /// Where the masks of each pass begin.
    starts: Vec<usize>,
    lanes: usize,
}

impl Record {
    /// Makes all passes, with counts that are exact up to `limit`.
    pub(super) fn new(
        passes: &[Pass],
        states: u8,
        limit: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        match count_bytes(limit) {
            1 => forward::<u8>(passes, states, budget),
            2 => forward::<u16>(passes, states, budget),
            _ => forward::<u32>(passes, states, budget),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.masks[..])
    }

    /// The tight choices of one entry of the table that pass number `level` made.
    pub(super) fn tight_choices(
        &self,
        passes: &[Pass],
        level: usize,
        entry: usize,
        states: u8,
    ) -> impl Iterator<Item = Point> {
        let pass = &passes[level];
        let row_len = pass.row_len();
        let row = entry / row_len;
        let lane = entry % row_len;
        let here = point(&pass.rows, row, states).plus(point(&pass.lanes, lane, states), states);
        let is_tight = move |&choice: &usize| {
            if pass.recorded_choices() == 0 {
                return true;
            }
            let before = (row * pass.choices.len() + choice) * (row_len / self.lanes);
            self.masks[self.starts[level] + before + lane / self.lanes] >> (lane % self.lanes) & 1
                == 1
        };
        (0..pass.choices.len())
            .filter(is_tight)
            .map(move |choice| here.plus(pass.choices[choice], states))
    }
}

fn forward<C: Count>(passes: &[Pass], states: u8, budget: &Budget) -> Result<Record, Stop> {
    let mut starts = Vec::with_capacity(passes.len());
    let mut mask_count = 0usize;
    for pass in passes {
        starts.push(mask_count);
        mask_count =
            mask_count.saturating_add(pass.table_len() / C::LANES * pass.recorded_choices());
    }
    let largest = passes.iter().map(Pass::table_len).max().unwrap_or(1);
    let table_bytes = largest.saturating_mul(2 * size_of::<C>());
    budget.check_memory(table_bytes.saturating_add(mask_count.saturating_mul(size_of::<u32>())))?;

    let mut masks = vec![0; mask_count];
    let mut old = vec![C::from(0); largest];
    let mut new = vec![C::from(0); largest];
    for (pass, &start) in passes.iter().zip(&starts) {
        make_table(pass, states, &old, &mut new[..pass.table_len()], &mut masks[start..], budget)?;
        std::mem::swap(&mut old, &mut new);
    }
    Ok(Record { fewest: old[0].into(), masks, starts, lanes: C::LANES })
}

/// Makes one pass. Each job has one multiple of the slow axes, and all multiples of the fast ones.
fn make_table<C: Count>(
    pass: &Pass,
    states: u8,
    old: &[C],
    new: &mut [C],
    mut masks: &mut [u32],
    budget: &Budget,
) -> Result<(), Stop> {
    let row_len = pass.row_len();
    let fits =
        |&axes: &usize| size(&pass.rows[..axes]) <= JOB_CHOICES / (row_len * pass.choices.len());
    let (fast, slow) = pass.rows.split_at((0..=pass.rows.len()).rfind(fits).unwrap_or(0));
    let rows = points(Point::default(), fast, states);
    let lanes = points(Point::default(), &pass.lanes, states);

    // For each digit that the row and the choice give the button, its cost in each lane.
    let costs: Vec<C> = (0..states).map(|digit| C::saturated(pass.price.of(digit))).collect();
    let mut presses = vec![C::from(0); usize::from(states) * row_len];
    for (digit, row) in (0..).zip(presses.chunks_exact_mut(row_len)) {
        for (count, lane) in row.iter_mut().zip(&lanes) {
            *count = costs[usize::from(lane.plus(Point { source: 0, digit }, states).digit)];
        }
    }

    let mut shares = Vec::new();
    for share in new.chunks_exact_mut(rows.len() * row_len) {
        let share_masks;
        (share_masks, masks) = masks.split_at_mut(share.len() / C::LANES * pass.recorded_choices());
        shares.push(Mutex::new((share, share_masks)));
    }
    budget.run(shares.len() as u64, |index| {
        let mut share = shares[index as usize].lock().unwrap_or_else(PoisonError::into_inner);
        let (new, masks) = &mut *share;
        let first = point(slow, index as usize, states);
        let job = Job { pass, states, first, rows: &rows, old };
        match pass.button {
            Some(_) => vectorize!(simd => job.add_and_compare(simd, &presses, new, masks)),
            None => job.regroup(&lanes, new),
        }
        Ok(())
    })
}

/// Some neighbouring rows of one pass.
struct Job<'a, C> {
    pass: &'a Pass,
    states: u8,
    /// The point of the first row.
    first: Point,
    /// What each row adds to `first`.
    rows: &'a [Point],
    old: &'a [C],
}

impl<C: Count> Job<'_, C> {
    fn regroup(&self, lanes: &[Point], new: &mut [C]) {
        for (row, counts) in self.rows.iter().zip(new.chunks_exact_mut(self.pass.row_len())) {
            let old = &self.old[self.first.source + row.source..];
            for (count, lane) in counts.iter_mut().zip(lanes) {
                *count = old[lane.source];
            }
        }
    }

    #[inline(always)]
    fn add_and_compare<S: Simd>(&self, simd: S, presses: &[C], new: &mut [C], masks: &mut [u32]) {
        let row_len = self.pass.row_len();
        let choices = &self.pass.choices[..];
        let mut masks = masks.chunks_exact_mut(row_len / C::LANES);
        for (row, counts) in self.rows.iter().zip(new.chunks_exact_mut(row_len)) {
            let row = row.plus(self.first, self.states);
            // The old counts and the new presses of one choice, a vector at a time.
            let terms = |choice: Point| {
                let Point { source, digit } = row.plus(choice, self.states);
                let old = self.old[source..][..row_len].chunks_exact(C::LANES);
                old.zip(presses[usize::from(digit) * row_len..][..row_len].chunks_exact(C::LANES))
            };
            for (terms, least) in terms(choices[0]).zip(counts.chunks_exact_mut(C::LANES)) {
                sum(simd, terms).store_slice(least);
            }
            if choices.len() == 1 {
                continue;
            }
            for &choice in &choices[1..] {
                for (terms, least) in terms(choice).zip(counts.chunks_exact_mut(C::LANES)) {
                    sum(simd, terms).min(C::Vector::from_slice(simd, least)).store_slice(least);
                }
            }
            for (&choice, masks) in choices.iter().zip(&mut masks) {
                for ((terms, least), mask) in
                    terms(choice).zip(counts.chunks_exact(C::LANES)).zip(masks)
                {
                    let least = C::Vector::from_slice(simd, least);
                    *mask = sum(simd, terms).simd_eq(least).to_bitmask() as u32;
                }
            }
        }
    }
}

#[inline(always)]
fn sum<S: Simd, C: Count>(simd: S, (old, presses): (&[C], &[C])) -> C::Vector<S> {
    C::Vector::from_slice(simd, old).saturating_add(C::Vector::from_slice(simd, presses))
}
