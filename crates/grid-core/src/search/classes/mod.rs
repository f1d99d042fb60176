//! The parity-class search: the fewest presses in about 2^(d/2) steps.
//!
//! Sort the cells into four classes by the parity of their row and column. On a plain board each
//! class's signatures tend to span only half of the kernel, and the classes pair up so that each
//! pair spans it all. The score is then g₀ + g₁ + g₂ + g₃, each a transform of 2^(d/2) values,
//! and the two arguments of either pair fix the choice.
//!
//! 1. Transform each class, and list its best arguments.
//! 2. For each pair, visit the combinations in falling order of their sum, a band at a time, and
//!    score the other two classes. A filter rules out nearly all without scoring them.
//! 3. No unvisited choice can beat the sum of the two pairs' ceilings. Stop once that is below
//!    the best found; going through equality collects the ties.
//! 4. The lists are short, so step 2 misses the combinations of a very good argument with one that
//!    is not listed. Run each transform again to visit those.

mod filter;
mod list;
mod pair;
mod scorer;
mod split;

pub(super) use split::Split;

use itertools::{Itertools, iproduct};

use super::Budget;
use super::incumbent::Incumbent;
use crate::Stop;
use filter::Filter;
use list::{List, NO_FLOOR};
use pair::Pair;
use scorer::Scorer;

/// The memory for each unit of capacity: four lists with their keys, at up to twice the capacity.
const ENTRY_BYTES: usize = 4 * 2 * (16 + 8) + 32;

impl Split {
    /// The entries a list should hold: some more than the square root of all its arguments.
    pub(super) fn capacity(&self) -> usize {
        1 << (self.rank() / 2 + 4).min(30)
    }

    fn check_memory(&self, capacity: usize, budget: &Budget) -> Result<(), Stop> {
        let filters = 16 * (2 * capacity).min(Filter::CAPACITY);
        budget.check_memory(
            capacity
                .saturating_mul(ENTRY_BYTES)
                .saturating_add(filters + self.0.iter().map(Scorer::bytes).sum::<usize>()),
        )
    }
}

/// Offers `incumbent` the best of all choices. Lists start at `capacity`, or at what fits, and grow
/// whenever they prove too short.
pub(super) fn search(
    split: &Split,
    mut capacity: usize,
    incumbent: &Incumbent,
    budget: &Budget,
) -> Result<(), Stop> {
    while capacity > 1 && split.check_memory(capacity, budget).is_err() {
        capacity /= 2;
    }
    loop {
        split.check_memory(capacity, budget)?;
        let gather = |class| {
            let (list, ended) = List::gather(class, class.likely_floor(capacity), capacity, budget);
            ended.map(|()| list)
        };
        let lists: Vec<List> = split.0.iter().map(gather).try_collect()?;
        let pairs = [0, 2].map(|first| {
            Pair::new(split, first, &lists[first..], Some(&lists[first ^ 2..]), incumbent)
        });
        if let Some(ceilings) = descend(&pairs, incumbent, budget)? {
            return iproduct!(0..2, 0..2).try_for_each(|(pair, side)| {
                pairs[pair].visit_unlisted(side, ceilings[pair], budget)
            });
        }
        capacity = capacity.saturating_mul(4);
    }
}

/// Lowers the two pairs' ceilings, the cheaper first, until their sum is below the incumbent's score.
/// `None` if the lists are too short for that.
fn descend(
    pairs: &[Pair; 2],
    incumbent: &Incumbent,
    budget: &Budget,
) -> Result<Option<[i64; 2]>, Stop> {
    let mut ceilings = [0, 1].map(|pair| pairs[pair].top());
    let widths = [0, 1].map(|pair| pairs[pair].band_width());
    let mut densities = [None; 2];
    loop {
        let unseen = |pair: usize| {
            ceilings[pair].max(pairs[pair].unlisted_top(0)).max(pairs[pair].unlisted_top(1))
        };
        incumbent.cap(unseen(0) + unseen(1));
        let excess = ceilings[0] + ceilings[1] - incumbent.score();
        if excess < 0 {
            return Ok(Some(ceilings));
        }
        budget.check()?;
        let bands =
            [0, 1].map(|pair| ceilings[pair] + 1 - widths[pair].min(excess + 1)..=ceilings[pair]);
        let open = (0..2).filter(|&pair| *bands[pair].start() > pairs[pair].blind_top());
        let density = |pair: usize| {
            (pair, *densities[pair].get_or_insert_with(|| pairs[pair].density(&bands[pair])))
        };
        let Some((pair, _)) = open.map(density).min_by(|a, b| f64::total_cmp(&a.1, &b.1)) else {
            return Ok(None);
        };
        pairs[pair].visit(&bands[pair], budget)?;
        (ceilings[pair], densities[pair]) = (bands[pair].start() - 1, None);
    }
}

/// Looks for a good choice until the budget stops it, where a proof is out of reach: samples one
/// pair's arguments, and then combines the best of them.
pub(super) fn skim(split: &Split, incumbent: &Incumbent, budget: &Budget) -> Result<(), Stop> {
    let capacity = 1 << 16;
    split.check_memory(capacity, budget)?;
    let lists = [0, 1].map(|side| {
        List::gather(&split.0[side], NO_FLOOR, capacity, &budget.share(4 - side as u32)).0
    });
    budget.check()?;
    let pair = Pair::new(split, 0, &lists, None, incumbent);
    let width = pair.band_width();
    let mut ceilings = (pair.bottom()..=pair.top()).rev().step_by(width as usize);
    ceilings.try_for_each(|ceiling| pair.visit(&(ceiling + 1 - width..=ceiling), budget))
}
