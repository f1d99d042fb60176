//! The parity-class search: the fewest presses in about 2^(d/2) steps.
//!
//! The caller sorts the cells into four classes, such as by the parity of their row and column. On a
//! plain board, the signatures of one such class usually have rank d/2. So the class's part of the
//! score depends on only d/2 bits, its *argument*, and one transform of 2^(d/2) values gives all its
//! scores. The classes form two pairs, and the two arguments of either pair fix the choice.
//!
//! The search maximises the sum of the four scores. Its stopping rule is that of the threshold
//! algorithm (Fagin, Lotem and Naor, "Optimal aggregation algorithms for middleware", 2001).
//!
//! 1. Transform each class, and list its best arguments.
//! 2. For each pair, visit the combinations of two arguments in falling order of their sum, one
//!    *band* of sums at a time, and score the other two classes. A Bloom filter rules out nearly
//!    all combinations before they are scored.
//! 3. Each pair now has an upper bound on its unvisited sums. Stop once the two bounds add up to
//!    less than the incumbent's score. They must be strictly less, so that every tie is seen.
//! 4. The lists are short, so step 2 misses the combinations of a very good argument with one that
//!    is not listed. Run each transform again to visit those.
//!
//! A symmetric position needs only one combination of each orbit. A symmetry saves work in one of
//! three ways. If it keeps a class, the transform and the list cover one argument of each orbit. If
//! it swaps two partners, one list is the image of the other, and half of their combinations are
//! enough. If it swaps the pairs, the bound of the first pair holds for the second too.

mod class;
mod combinations;
mod filter;
mod linear_map;
mod list;
mod pair;
mod scorer;
mod split;
mod sums;

pub(super) use split::Split;

use itertools::iproduct;

use super::best_choice::BestChoice;
use super::symmetry::CLASSES;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::memory::Reservation;
use filter::Filter;
use list::{Entry, List, NO_THRESHOLD};
use pair::{Pair, TIERS};
use scorer::Scorer;

/// The memory for each unit of capacity. Each list holds up to twice its capacity in entries and
/// keys, and the entries of one list exist twice while its vector is reallocated.
const BYTES_PER_CAPACITY: usize =
    2 * (CLASSES * (size_of::<Entry>() + size_of::<u64>()) + size_of::<Entry>());

/// A list needs about 2^(rank/2) entries. It starts 2 to this power times longer, so that it
/// rarely has to be built again.
const SPARE_CAPACITY_BITS: usize = 4;

/// The first capacity is at most 2 to this power. Twice that still fits in 32 bits.
const MAX_CAPACITY_BITS: usize = 30;

/// Lists that are too short grow by this factor. It is large because each try repeats the
/// transforms.
const CAPACITY_GROWTH: usize = 4;

/// The capacity of the lists in a warm start. Their 2³² combinations take some seconds to score.
const WARM_START_CAPACITY: usize = 1 << 16;

impl Split {
    /// The number of entries that a list should start with.
    pub(super) fn capacity(&self) -> usize {
        1 << (self.rank() / 2 + SPARE_CAPACITY_BITS).min(MAX_CAPACITY_BITS)
    }

    /// Reserves the memory for lists of `capacity`, the filters and the scorers.
    fn reserve(&self, capacity: usize, budget: &Budget) -> Result<Reservation, Stop> {
        let lists = capacity.saturating_mul(BYTES_PER_CAPACITY);
        let filters =
            2 * TIERS
                * Filter::bytes(capacity.saturating_mul(
                    2 * self.classes[0].orbit_len().max(self.classes[2].orbit_len()),
                ));
        let scorers = self.classes.iter().map(Scorer::bytes);
        budget.reserve(scorers.chain([lists, filters]).fold(0, usize::saturating_add))
    }
}

/// Offers `incumbent` the best of all choices. Lists start at `capacity`, or at what fits, and grow
/// whenever they are too short.
pub(super) fn search(
    split: &Split,
    mut capacity: usize,
    incumbent: &BestChoice,
    budget: &Budget,
) -> Result<(), Stop> {
    while capacity > 1 && split.reserve(capacity, budget).is_err() {
        capacity /= 2;
    }
    loop {
        let _memory = split.reserve(capacity, budget)?;
        let mut lists: Vec<List> = Vec::new();
        for class in &split.classes {
            if let Some(original) = &class.original {
                lists.push(lists[original.class].image(original));
                continue;
            }
            let mut list = List::empty(class.estimate_threshold(capacity));
            list.fill(class, capacity, budget)?;
            lists.push(list);
        }
        let pairs = [0, 2].map(|first| {
            Pair::new(split, first, &lists[first..], Some(&lists[first ^ 2..]), incumbent)
        });
        if let Some(upper_bounds) = visit_listed(&pairs, split.swaps_pairs(), incumbent, budget)? {
            for (pair, side) in iproduct!(0..2, 0..2) {
                if split.classes[2 * pair + side].original.is_none() {
                    pairs[pair].visit_unlisted(side, upper_bounds[pair], budget)?;
                }
            }
            return Ok(());
        }
        capacity = capacity.saturating_mul(CAPACITY_GROWTH);
    }
}

/// Steps 2 and 3: visits bands until the two pairs' upper bounds add up to less than the
/// incumbent's score. Returns those bounds, or `None` if the lists are too short.
fn visit_listed(
    pairs: &[Pair; 2],
    swaps_pairs: bool,
    incumbent: &BestChoice,
    budget: &Budget,
) -> Result<Option<[i64; 2]>, Stop> {
    let sums = [pairs[0].sums, pairs[1].sums];
    let widths = sums.map(|sums| sums.band_width());
    let mut upper_bounds = sums.map(|sums| sums.max());
    let mut densities = [None; 2];
    loop {
        // Until step 4, combinations with an unlisted argument are unvisited too.
        let max_unvisited = |pair: usize| {
            let unlisted = sums[pair].max_with_unlisted(0).max(sums[pair].max_with_unlisted(1));
            upper_bounds[pair].max(unlisted)
        };
        incumbent.tighten_upper_bound(max_unvisited(0) + max_unvisited(1));
        let excess = upper_bounds[0] + upper_bounds[1] - incumbent.score();
        if excess < 0 {
            return Ok(Some(upper_bounds));
        }
        budget.check()?;

        // Either pair's next band lowers the total. Take the one with fewer combinations.
        let bands = [0, 1].map(|pair| {
            let width = widths[pair].min(if swaps_pairs { excess / 2 + 1 } else { excess + 1 });
            upper_bounds[pair] + 1 - width..=upper_bounds[pair]
        });
        let mut cheapest: Option<(usize, f64)> = None;
        for (pair, band) in bands.iter().enumerate() {
            if *band.start() <= sums[pair].max_both_unlisted() {
                continue;
            }
            let density = *densities[pair].get_or_insert_with(|| sums[pair].density(band));
            if cheapest.is_none_or(|(_, least)| density < least) {
                cheapest = Some((pair, density));
            }
        }
        let Some((pair, _)) = cheapest else { return Ok(None) };
        pairs[pair].visit(&bands[pair], budget)?;
        upper_bounds[pair] = bands[pair].start() - 1;
        densities[pair] = None;
        if swaps_pairs {
            upper_bounds = [upper_bounds[pair]; 2];
            densities = [None; 2];
        }
    }
}

/// A heuristic for a good incumbent, where a proof would take too long. It lists the best of as
/// many arguments of one pair as there is time for, and combines them until the budget runs out.
pub(super) fn warm_start(
    split: &Split,
    incumbent: &BestChoice,
    budget: &Budget,
) -> Result<(), Stop> {
    let _memory = split.reserve(WARM_START_CAPACITY, budget)?;
    // Each list gets a quarter of the time: a quarter of all, and then a third of the rest.
    let lists = [(0, 4), (1, 3)].map(|(side, parts)| {
        let mut list = List::empty(NO_THRESHOLD);
        // A list that is stopped early still holds the best arguments seen.
        let _ = list.fill(&split.classes[side], WARM_START_CAPACITY, &budget.share(parts));
        list
    });
    budget.check()?;
    let pair = Pair::new(split, 0, &lists, None, incumbent);
    let width = pair.sums.band_width();
    let mut high = pair.sums.max();
    while high >= pair.sums.min_listed() {
        pair.visit(&(high + 1 - width..=high), budget)?;
        high -= width;
    }
    Ok(())
}
