//! Filling the tables of a [tree](super::tree).
//!
//! Costs are floats, because every instruction set can add and compare those in vectors, and infinity
//! can stand for a pattern that can't be made. They are exact below 2²⁴.

use base::simd::Simd;
use base::vectorize;

use super::cluster::Cluster;
use super::tree::{Fit, Source, Tree};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::meter::Meter;

/// The entries in one vector.
const LANES: usize = 8;

const LEAST_INEXACT: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

/// Fewer entries than this are not worth asking the system about.
const FEW_ENTRIES: usize = 1 << 12;

/// The entries of all the tables. The last is the least cost of `cluster`, which must have a plan.
pub(super) fn fill(cluster: &Cluster, tree: &Tree, budget: &Budget) -> Result<Vec<f32>, Stop> {
    if tree.entries() > FEW_ENTRIES {
        // The halves of a table take at most as much again as the rest.
        let largest = tree.tables.iter().map(|table| table.entries.len()).max().unwrap_or(0);
        budget.check_memory(tree.entries().saturating_add(largest).saturating_mul(4))?;
    }
    let mut entries = Vec::with_capacity(tree.entries());
    let mut halves = [Vec::new(), Vec::new()];
    let mut meter = Meter::new(budget);
    for table in &tree.tables {
        meter.add(table.entries.len() / LANES + 1)?;
        entries.resize(table.entries.end, f32::INFINITY);
        let (earlier, new) = entries.split_at_mut(table.entries.start);
        match table.source {
            Source::Light(light) => new[usize::from(cluster.is_wrong[light])] = 0.0,
            Source::Button(button) => {
                new[0] = 0.0;
                new[new.len() - 1] = cluster.costs[button] as f32;
            }
            Source::Join { big, small, closed } => {
                let fit = tree.fit(big, small, closed);
                let [big, small] = [big, small].map(|at| &earlier[tree.tables[at].entries.clone()]);
                vectorize!(simd => join(simd, big, small, &fit, new, &mut halves, &mut meter))?;
            }
        }
    }
    // A cost that a float may have rounded makes the scheduler drop this engine, as lack of memory does.
    if entries[entries.len() - 1] < LEAST_INEXACT { Ok(entries) } else { Err(Stop::Memory) }
}

/// Gives each entry of `new` the least sum of an entry of `big` and one of `small` that make its
/// pattern together.
#[inline(always)]
fn join<S: Simd>(
    _: S,
    big: &[f32],
    small: &[f32],
    fit: &Fit,
    new: &mut [f32],
    halves: &mut [Vec<f32>; 2],
    meter: &mut Meter,
) -> Result<(), Stop> {
    // The closed light ends right only if both patterns agree on it.
    if let Some(bit) = fit.closed {
        for (side, half) in halves.iter_mut().enumerate() {
            half.clear();
            if 1 << bit < LANES {
                half.extend((0..big.len() / 2).map(|at| big[fit.open(at) | side << bit]));
            } else {
                big.chunks(1 << bit).skip(side).step_by(2).for_each(|run| half.extend(run));
            }
        }
    }
    for (pattern, &cost) in small.iter().enumerate().filter(|entry| entry.1.is_finite()) {
        let full = fit.spread(pattern);
        let source = fit.closed.map_or(big, |bit| &halves[full >> bit & 1]);
        let (flips, start) =
            (fit.close(full) % source.len(), fit.close(full) & !(source.len() - 1));
        let target = &mut new[start..][..source.len()];
        meter.add(source.len() / LANES + 1)?;
        match flips % LANES {
            _ if source.len() < LANES => {
                for (at, entry) in source.iter().enumerate() {
                    target[at ^ flips] = lesser(target[at ^ flips], entry + cost);
                }
            }
            0 => add::<0>(source, cost, flips / LANES, target),
            1 => add::<1>(source, cost, flips / LANES, target),
            2 => add::<2>(source, cost, flips / LANES, target),
            3 => add::<3>(source, cost, flips / LANES, target),
            4 => add::<4>(source, cost, flips / LANES, target),
            5 => add::<5>(source, cost, flips / LANES, target),
            6 => add::<6>(source, cost, flips / LANES, target),
            _ => add::<7>(source, cost, flips / LANES, target),
        }
    }
    Ok(())
}

/// Offers each entry of `source` plus `cost` to the entry of `target` whose vector differs by
/// `vector_flips` and whose lane by `LANE_FLIPS`. As a constant, that is one shuffle.
#[inline(always)]
fn add<const LANE_FLIPS: usize>(
    source: &[f32],
    cost: f32,
    vector_flips: usize,
    target: &mut [f32],
) {
    let target = target.as_chunks_mut::<LANES>().0;
    for (at, entries) in source.as_chunks::<LANES>().0.iter().enumerate() {
        let old = target[at ^ vector_flips];
        target[at ^ vector_flips] =
            std::array::from_fn(|lane| lesser(old[lane], entries[lane ^ LANE_FLIPS] + cost));
    }
}

/// Unlike `f32::min`, this is one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
