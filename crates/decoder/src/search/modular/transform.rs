//! The costs of all plans, by a transform that shares the work between them.
//!
//! A button with the digit x and the signature s is pressed (x + s·y) mod K times in plan y. Each
//! node of the [trie](super::trie) keeps the cost of its buttons for every *shift*: every value
//! that its prefix times y can take. Fixing the last digit c of y *folds* a level into the one above:
//!
//! ```text
//! parent[shift] = Σ child[(shift + child's digit · c) mod K]
//! ```
//!
//! The root then holds the cost of one plan. This is the factoring of the fast Fourier transform
//! (Yates, 1937; Good, 1958) with cyclic shifts for roots of unity, so it stays in integers. It runs
//! depth first, which allows branch and bound: no plan below a level costs less than the sum
//! of its nodes' least values. That saves most of the last folds.
//!
//! The directions fall into three fields:
//!
//! ```text
//! | lanes | trie | blocks |
//! ```
//!
//! Each value above is a *row* of vector lanes, with a lane for each of some combinations of the
//! first directions. For each combination of the last ones, the deepest level is filled afresh.

use std::array::from_fn;
use std::ops::Range;

use base::simd::*;
use base::vectorize;
use fearless_simd::{u16x32, u32x16};
use itertools::{Itertools, izip};

use super::sums::offer;
use super::trie::{Level, Node, refine};
use super::vectors::{Block, Direction, combination_count, restricted};
use super::weights::Weights;
use crate::Stop;
use crate::ring::{BLOCK, Ring};
use crate::search::budget::Budget;
use crate::search::incumbent::Incumbent;
use crate::search::memory::Reservation;
use crate::search::meter::Meter;

/// The vectors in a row. With fewer, the loops cost more than the additions; with more, the trie
/// leaves the cache.
const ROW: usize = 2;
const ROW_BYTES: usize = ROW * BLOCK;

/// The most combinations in the lanes. They fill several rows in turn, so few lanes are wasted.
const MAX_LANE_COMBINATIONS: u64 = 256;

/// The trie may have this many rows, about the size of a second-level cache, or one for each term.
const CACHED_ROWS: usize = 6000;

/// Adding a term to a row costs about as much as folding this many rows.
const FILL_COST: usize = 4;

/// A job covers about this many rows of plans or of terms: around a millisecond of work.
const JOB_ROWS: u64 = 1 << 17;

type Row<V> = [V; ROW];

/// The buttons with one signature and one digit in the base.
struct Term {
    weight: u32,
    node: u32,
    unit: u8,
    /// The number of its signature in the lanes' directions.
    pattern: u32,
}

/// A transform of `base` plus every combination of some directions.
pub(super) struct Transform<'a> {
    ring: Ring,
    weights: &'a Weights,
    /// Whether every scaled cost fits in 16 bits.
    is_narrow: bool,
    base: &'a [Block],
    lane_directions: &'a [Direction],
    trie_directions: &'a [Direction],
    block_directions: &'a [Direction],
    terms: Vec<Term>,
    /// The base and the blocks' directions, with a digit for each term.
    term_base: Vec<Block>,
    term_directions: Vec<Direction>,
    /// For each combination of the lanes' directions, what it adds to the terms of each pattern.
    patterns: Vec<Block>,
    pattern_count: usize,
    /// The nodes at each depth of the trie, from the root down.
    levels: Vec<Vec<Node>>,
    /// The multiplication table modulo K, since a division costs as much as folding a row.
    products: [[u8; 10]; 10],
    _memory: Reservation,
}

/// One item of each of `parts` parts.
fn representatives(part_of: &[u32], parts: usize) -> Vec<usize> {
    let mut items = vec![0; parts];
    for (item, &part) in part_of.iter().enumerate() {
        items[part as usize] = item;
    }
    items
}

impl<'a> Transform<'a> {
    /// Whether every scaled cost fits in the widest lanes.
    pub(super) fn fits(weights: &Weights) -> bool {
        weights.most() <= u32::MAX.into()
    }

    /// Prepares the transform. The `weights` must [fit](Self::fits).
    pub(super) fn new(
        weights: &'a Weights,
        base: &'a [Block],
        directions: &'a [Direction],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Weights { ring, len, .. } = *weights;
        let states = usize::from(ring.states());
        let mut meter = Meter::new(budget);

        // Merge the buttons into terms.
        let mut term_of = vec![0; len];
        let mut term_count = refine(ring, &mut term_of, 1, base.as_flattened()).len();
        for Direction { vector, .. } in directions {
            term_count = refine(ring, &mut term_of, term_count, vector.as_flattened()).len();
            meter.add(len)?;
        }
        let mut term_weights = vec![0; term_count];
        for (button, &term) in term_of.iter().enumerate() {
            term_weights[term as usize] += weights.of(button);
        }
        let buttons = representatives(&term_of, term_count);
        let mut on_terms =
            directions.iter().map(|direction| direction.restricted(&buttons)).collect_vec();

        // Table what the lanes add to each pattern.
        let fits = |&end: &usize| combination_count(&directions[..end]) <= MAX_LANE_COMBINATIONS;
        let lanes_end = (1..=directions.len()).take_while(fits).count();
        let mut pattern_of = vec![0; term_count];
        let mut pattern_count = 1;
        for Direction { vector, .. } in &on_terms[..lanes_end] {
            pattern_count =
                refine(ring, &mut pattern_of, pattern_count, vector.as_flattened()).len();
        }
        let examples = representatives(&pattern_of, pattern_count);
        let on_patterns =
            on_terms[..lanes_end].iter().map(|direction| direction.restricted(&examples));
        let zero = vec![[0; BLOCK]; pattern_count.div_ceil(BLOCK)];
        let patterns = ring.combinations(&zero, &on_patterns.collect_vec());

        // Deepen the trie until filling it costs little for each plan, or it grows too large.
        let mut level = Level::root(ring, term_count);
        let mut levels = vec![level.nodes.clone()];
        let mut rows = states;
        let mut trie_end = lanes_end;
        let fill_cost = term_count as u64 * (states * FILL_COST) as u64;
        while trie_end < directions.len()
            && combination_count(&directions[lanes_end..trie_end]) < fill_cost
        {
            let deeper = level.deeper(ring, on_terms[trie_end].vector.as_flattened());
            meter.add(term_count)?;
            if rows + deeper.nodes.len() * states > CACHED_ROWS.max(term_count) {
                break;
            }
            level = deeper;
            rows += level.nodes.len() * states;
            levels.push(level.nodes.clone());
            trie_end += 1;
        }
        let memory = budget.reserve((rows + pattern_count).saturating_mul(ROW_BYTES))?;

        let term = |(weight, node, unit, pattern)| Term { weight, node, unit, pattern };
        Ok(Self {
            ring,
            weights,
            is_narrow: weights.most() <= u16::MAX.into(),
            base,
            lane_directions: &directions[..lanes_end],
            trie_directions: &directions[lanes_end..trie_end],
            block_directions: &directions[trie_end..],
            terms: izip!(term_weights, level.node_of, level.units, pattern_of).map(term).collect(),
            term_base: restricted(base, &buttons),
            term_directions: on_terms.split_off(trie_end),
            patterns,
            pattern_count,
            levels,
            products: from_fn(|a| from_fn(|b| (a * b % states) as u8)),
            _memory: memory,
        })
    }

    /// Offers every plan that is within the limit. It skips the first `done` jobs, and updates that
    /// number if it is stopped.
    pub(super) fn run(
        &self,
        done: &mut u64,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let is_narrow = self.is_narrow;
        let row_lanes = ROW_BYTES as u64 / if is_narrow { 2 } else { 4 };
        let turns = combination_count(self.lane_directions).div_ceil(row_lanes);
        let blocks = combination_count(self.block_directions);
        let block_rows = combination_count(self.trie_directions) + self.terms.len() as u64;
        let per_job = JOB_ROWS.div_ceil(block_rows);
        let jobs = blocks.div_ceil(per_job).saturating_mul(turns);
        let skipped = *done;
        let run_job = |job: u64| {
            budget.check()?;
            let lane = (job % turns * row_lanes) as usize;
            let first = job / turns * per_job;
            let blocks = first..blocks.min(first.saturating_add(per_job));
            if is_narrow {
                vectorize!(simd => self.scan::<_, u16x32<_>>(simd, lane, blocks, incumbent, budget))
            } else {
                vectorize!(simd => self.scan::<_, u32x16<_>>(simd, lane, blocks, incumbent, budget))
            }
        };
        let ended = if blocks <= per_job && blocks * block_rows * turns <= JOB_ROWS {
            // This is too little work to start threads for.
            (skipped..jobs).try_for_each(|job| run_job(job).map_err(|stop| (job, stop)))
        } else {
            let jobs_left = jobs - skipped;
            budget.workers().run(jobs_left, |index| {
                run_job(skipped + index).map_err(|stop| (skipped + index, stop))
            })
        };
        ended.map_err(|(job, stop)| {
            *done = job;
            stop
        })
    }

    /// Searches `blocks`, with the lanes' combinations from number `first_lane` on.
    #[inline(always)]
    fn scan<S: Simd, V: SimdBase<S, Element: Lane>>(
        &self,
        simd: S,
        first_lane: usize,
        blocks: Range<u64>,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let states = usize::from(self.ring.states());
        let mut meter = Meter::new(budget);
        let zero = [V::splat(simd, Lane::saturated(0)); ROW];

        // Lanes past the last combination repeat the first ones.
        let entries = self.patterns.chunks_exact(self.pattern_count.div_ceil(BLOCK));
        let mut patterns = vec![zero; self.pattern_count];
        for (lane, entry) in entries.cycle().skip(first_lane).take(ROW * V::LEN).enumerate() {
            for (row, &digit) in patterns.iter_mut().zip(entry.as_flattened()) {
                row[lane / V::LEN][lane % V::LEN] = Lane::saturated(digit.into());
            }
        }

        let mut tables =
            self.levels.iter().map(|level| vec![zero; level.len() * states]).collect_vec();
        let deepest = self.trie_directions.len();
        // The multiple of each of the trie's directions that is being searched.
        let mut multiples = vec![0; deepest];
        for block in blocks {
            self.fill(simd, block, &patterns, &mut tables[deepest], &mut meter)?;
            let mut depth = deepest;
            'block: loop {
                let mut is_promising = true;
                while depth > 0 && is_promising {
                    let (above, below) = tables.split_at_mut(depth);
                    depth -= 1;
                    let bound =
                        self.fold(simd, depth, multiples[depth], &below[0], &mut above[depth]);
                    meter.add(below[0].len())?;
                    let least = bound.into_iter().reduce(V::min).unwrap_or(bound[0]);
                    let limit =
                        V::splat(simd, Lane::saturated(incumbent.limit() * self.weights.scale));
                    is_promising = least.simd_le(limit).any_true();
                }
                if is_promising {
                    let counts = tables[0][0].iter().flat_map(|vector| vector.as_slice());
                    let counts = counts.map(|&count| count.into()).collect_vec();
                    self.offer_row(&counts, first_lane, &multiples, block, incumbent, &mut meter)?;
                }
                // Go on to the next multiple, as an odometer does.
                loop {
                    if depth == deepest {
                        break 'block;
                    }
                    multiples[depth] += 1;
                    if multiples[depth] < self.trie_directions[depth].choices {
                        break;
                    }
                    multiples[depth] = 0;
                    depth += 1;
                }
                depth += 1;
            }
        }
        Ok(())
    }

    /// Computes the deepest level of the trie from the terms.
    #[inline(always)]
    fn fill<S: Simd, V: SimdBase<S, Element: Lane>>(
        &self,
        simd: S,
        block: u64,
        patterns: &[Row<V>],
        table: &mut [Row<V>],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let states = usize::from(self.ring.states());
        let modulus = V::splat(simd, Lane::saturated(states as u64));
        let is_two_way = self.weights.is_two_way();
        let nodes = &self.levels[self.trie_directions.len()];
        let mut digits = self.term_base.clone();
        self.ring.add_combination(&mut digits, &self.term_directions, block);
        table.fill([V::splat(simd, Lane::saturated(0)); ROW]);
        for (term, &digit) in self.terms.iter().zip(digits.as_flattened()) {
            let node = term.node as usize;
            let stride = nodes[node].stride;
            let weight = V::splat(simd, Lane::saturated(term.weight.into()));
            let step =
                V::splat(simd, Lane::saturated((term.unit * stride % self.ring.states()).into()));
            let mut addend = V::splat(simd, Lane::saturated(digit.into()));
            let mut presses = patterns[term.pattern as usize];
            let rows = &mut table[node * states..][..states];
            let mut shift = 0;
            while shift < states {
                for part in 0..ROW {
                    let sum = presses[part] + addend;
                    presses[part] = sum.min(sum - modulus);
                    let digit = presses[part];
                    let size = if is_two_way { digit.min(modulus - digit) } else { digit };
                    rows[shift][part] += size * weight;
                }
                addend = step;
                shift += usize::from(stride);
            }
            meter.add(states)?;
        }
        Ok(())
    }

    /// Folds the level below `depth` into it, with `multiple` times the direction between them.
    /// Returns a lower bound for each lane.
    #[inline(always)]
    fn fold<S: Simd, V: SimdBase<S, Element: Lane>>(
        &self,
        simd: S,
        depth: usize,
        multiple: u8,
        below: &[Row<V>],
        table: &mut [Row<V>],
    ) -> Row<V> {
        let states = usize::from(self.ring.states());
        let zero = [V::splat(simd, Lane::saturated(0)); ROW];
        let mut bound = zero;
        let mut children = self.levels[depth + 1].iter().zip(below.chunks_exact(states)).peekable();
        let parents = self.levels[depth].iter().zip(table.chunks_exact_mut(states));
        let turns = &self.products[usize::from(multiple)];
        // The rows of each child of one parent, with the number of places by which they are turned.
        let mut family = [(below, 0); 10];
        for (index, (parent, rows)) in parents.enumerate() {
            let mut size = 0;
            while let Some((child, rows)) = children.next_if(|next| next.0.parent as usize == index)
            {
                family[size] = (rows, usize::from(turns[usize::from(child.digit)]));
                size += 1;
            }
            let mut least = [V::splat(simd, Lane::saturated(u64::MAX)); ROW];
            let mut shift = 0;
            while shift < states {
                let mut sum = zero;
                for &(rows, turn) in &family[..size] {
                    let at = shift.wrapping_add(turn);
                    let row = &rows[at.min(at.wrapping_sub(states))];
                    for part in 0..ROW {
                        sum[part] += row[part];
                    }
                }
                rows[shift] = sum;
                for part in 0..ROW {
                    least[part] = least[part].min(sum[part]);
                }
                shift += usize::from(parent.stride);
            }
            for part in 0..ROW {
                bound[part] += least[part];
            }
        }
        bound
    }

    /// Offers the plans of one row that have its least count, if that is within the limit.
    #[inline(never)]
    fn offer_row(
        &self,
        counts: &[u64],
        first_lane: usize,
        multiples: &[u8],
        block: u64,
        incumbent: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let combinations = combination_count(self.lane_directions) as usize;
        let counts = &counts[..counts.len().min(combinations - first_lane)];
        let least = counts.iter().copied().fold(incumbent.limit() * self.weights.scale, u64::min);
        for lane in counts.iter().positions(|&count| count == least) {
            let mut plan = self.base.to_vec();
            self.ring.add_combination(&mut plan, self.lane_directions, (first_lane + lane) as u64);
            for (direction, &multiple) in self.trie_directions.iter().zip(multiples) {
                self.ring.add_digits(&mut plan, &direction.vector, multiple);
            }
            self.ring.add_combination(&mut plan, self.block_directions, block);
            offer(incumbent, &plan, self.weights.len);
            meter.add(self.weights.len)?;
        }
        Ok(())
    }
}

/// An unsigned integer that can be a lane.
trait Lane: Copy + Into<u64> {
    fn saturated(value: u64) -> Self;
}

impl Lane for u16 {
    #[inline(always)]
    fn saturated(value: u64) -> Self {
        value.try_into().unwrap_or(Self::MAX)
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn saturated(value: u64) -> Self {
        value.try_into().unwrap_or(Self::MAX)
    }
}
