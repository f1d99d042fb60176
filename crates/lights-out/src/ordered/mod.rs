//! The cheapest plan when the order of the presses matters: only lit buttons work, or lights stop at
//! their ends.
//!
//! 1. A greedy search follows the cheapest plans of the unordered puzzle, to have some plan at once.
//! 2. A* finds the least cost, with those plans as its bound. If they don't help, it goes on without
//!    them, as Dijkstra's algorithm. If it runs out of positions, no plan exists.
//! 3. A depth-first search finds the first plan of that cost.
//!
//! If the positions are few and A* does not end at once, a table of their costs replaces steps 2 and 3.
//!
//! Plans are compared press by press. Repeating the press before comes first, so that the presses of a
//! button stay together. Then come the buttons in reading order, each forwards before backwards.

mod clusters;
mod explorer;
mod guide;
mod layers;
mod packed;
mod table;
#[cfg(test)]
mod tests;

use decoder::Budget;
use grid_core::{Error, Stop};
use itertools::Itertools;

use self::explorer::{End, Explorer, Known};
pub(crate) use self::guide::Relaxation;
use self::guide::{Aim, Guide};
pub(crate) use self::layers::Layers;
use self::packed::Packed;
use crate::found::Found;
use crate::machine::Machine;

/// The nodes that a guided search gets if a blind one could visit all positions in a moment.
const BRIEF_NODES: usize = 1 << 12;
/// The nodes that the greedy search gets otherwise.
const GREEDY_NODES: usize = 1 << 16;

/// The first of the cheapest plans from `start`.
pub(crate) fn search(
    machine: &Machine,
    start: &[u32],
    relaxed: &Relaxation,
    budget: &Budget,
) -> Result<Found, Error> {
    if machine.is_solved(start) {
        return Ok(Found::Plan { steps: Vec::new(), lower_bound: 0, stop: None });
    }
    let packed = match Packed::new(machine, budget) {
        Ok(packed) => packed,
        Err(stop) => return Ok(Found::Stopped { lower_bound: 1, stop }),
    };
    let targets = (relaxed.targets)(start);
    let guide =
        Guide::new((machine, &packed), relaxed.decoder, &targets, is_small(&packed), budget)?;
    let start = packed.pack(start.iter().copied());
    let mut known = Known { best: None, lower_bound: guide.first_bound(&start).max(1) };
    budget.report_bound(known.lower_bound);
    let ended = explore(machine, &packed, &guide, &start, &mut known, budget);
    Ok(found(&packed, known, ended))
}

/// The answer, from what is known and from how [`explore`] ended.
fn found(
    packed: &Packed,
    Known { best, lower_bound }: Known,
    ended: Result<Option<u64>, Stop>,
) -> Found {
    match (ended, best) {
        (Ok(Some(positions)), _) => Found::Exhausted(positions),
        (Err(stop), None) => Found::Stopped { lower_bound, stop },
        (ended, best) => {
            let (_, moves) =
                best.expect("a finished search has a plan, or has seen every position");
            let runs = moves.into_iter().dedup_with_count().map(|(times, index)| {
                let press = &packed.moves[index];
                (press.button, if press.is_backwards { -(times as i64) } else { times as i64 })
            });
            Found::Plan { steps: runs.collect(), lower_bound, stop: ended.err() }
        }
    }
}

/// Whether a blind search could visit all positions in a moment.
fn is_small(packed: &Packed) -> bool {
    packed.bits <= table::MAX_DIRECT_BITS
}

/// Leaves the answer in `known`. If there is no plan, gives the number of positions that can be reached.
fn explore(
    machine: &Machine,
    packed: &Packed,
    guide: &Guide,
    start: &[u64],
    known: &mut Known,
    budget: &Budget,
) -> Result<Option<u64>, Stop> {
    let is_brief = is_small(packed) && !guide.counts_detours();
    let (greedy_nodes, guided_nodes) =
        if is_brief { (BRIEF_NODES, BRIEF_NODES) } else { (GREEDY_NODES, usize::MAX) };
    let greedy_nodes = if budget.wants_any() { usize::MAX } else { greedy_nodes };
    match Explorer::new(packed, guide, start, budget).best_first(Aim::Any, greedy_nodes, known)? {
        End::Exhausted(positions) => return Ok(Some(positions)),
        End::Done if budget.wants_any() => return Err(Stop::NotSought),
        End::Done | End::GaveUp => {}
    }
    let guided =
        by_a_star(Explorer::new(packed, guide, start, budget), guided_nodes, known, budget)?;
    let end = match guided {
        End::GaveUp if is_small(packed) => by_table(machine, packed, start, known, budget)?,
        End::GaveUp => by_a_star(
            Explorer::new(packed, &Guide::default(), start, budget),
            usize::MAX,
            known,
            budget,
        )?,
        end => end,
    };
    Ok(if let End::Exhausted(positions) = end { Some(positions) } else { None })
}

fn by_a_star(
    mut explorer: Explorer,
    most_nodes: usize,
    known: &mut Known,
    budget: &Budget,
) -> Result<End, Stop> {
    let end = explorer.best_first(Aim::Cheapest, most_nodes, known)?;
    if let (End::Done, Some((cost, moves))) = (&end, &mut known.best) {
        known.lower_bound = *cost;
        budget.report_bound(*cost);
        *moves = explorer.first_plan(*cost)?;
    }
    Ok(end)
}

/// Finds the cost of every position that is nearer to the goal than `start`, and walks down those.
fn by_table(
    machine: &Machine,
    packed: &Packed,
    start: &[u64],
    known: &mut Known,
    budget: &Budget,
) -> Result<End, Stop> {
    let mut layers = Layers::new(machine, u64::MAX, budget)?;
    while let Some(level) =
        layers.level().filter(|&level| layers.cost_of(start).is_none_or(|cost| level < cost))
    {
        known.lower_bound = known.lower_bound.max(level);
        budget.report_bound(level);
        layers.advance(budget)?;
    }
    let Some(least) = layers.cost_of(start) else {
        drop(layers);
        return Layers::count_from(machine, start, budget).map(End::Exhausted);
    };
    let (mut position, mut next) = (start.to_vec(), start.to_vec());
    let (mut moves, mut left) = (Vec::new(), least);
    while left > 0 {
        let is_cheapest = |&index: &usize| {
            let press = &packed.moves[index];
            packed.play(press, &position, &mut next)
                && layers.cost_of(&next).is_some_and(|cost| cost + press.cost == left)
        };
        let mut in_order = moves.last().copied().into_iter().chain(0..packed.moves.len());
        let index = in_order.find(is_cheapest).expect("a cheapest plan has a first press");
        moves.push(index);
        left -= packed.moves[index].cost;
        position.copy_from_slice(&next);
    }
    *known = Known { best: Some((least, moves)), lower_bound: least };
    Ok(End::Done)
}
