//! The number of positions of each par, and a position of the highest.
//!
//! In coding theory these counts are the *coset weight distribution* of the kernel. Each independent
//! part is counted by the cheaper method, and the results are multiplied as polynomials.
//!
//! | Buttons | Counter | Cost |
//! |---|---|---|
//! | in no quiet pattern | a closed form, in [`series`] | the size of the result |
//! | in a part with few regions | [`by_tallies`] | the product of the regions' tallies |
//! | in a part with few positions | [`by_table`] | the positions times the buttons |

mod block;
mod by_table;
mod by_tallies;
mod census;
mod series;
mod tally;
#[cfg(test)]
mod tests;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;
use num_bigint::BigUint;

use super::parts::Parts;
use super::space::Space;
use by_table::ByTable;
use by_tallies::ByTallies;
use census::Census;

/// The most bits in all counts together. That allows 100×100 with two states, whose counts have
/// 22 million digits.
const MAX_BITS: f64 = (1 << 27) as f64;
/// Even a count of 0 takes this much.
const EMPTY_COUNT_BITS: f64 = 192.0;

/// The positions that can reach one goal.
pub(super) struct ByPar {
    /// The highest par.
    pub(super) par: u64,
    /// Presses that solve a position of that par. They need not be the fewest.
    pub(super) hardest: Vec<u16>,
    /// The number of positions of each par from 0, or why they were not counted.
    pub(super) counts: Result<Vec<BigUint>, Stop>,
}

/// Counts the positions. It gives up at once if it expects to need more than the `budget`.
pub(super) fn count(space: &Space, budget: &Budget) -> Result<ByPar, Stop> {
    budget.check()?;
    let parts = Parts::new(space);
    let threads = budget.workers().threads() as f64;
    let mut nanos_left = budget.time_left().as_nanos() as f64 * threads;
    // Each set of buttons, with its part. Without the whole kernel the parts are not known, but a
    // table of all buttons needs no kernel.
    let sets = if space.is_complete() {
        parts.components.iter().map(|it| (it.buttons.clone(), it.part.as_ref())).collect()
    } else {
        vec![((0..space.buttons()).collect(), None)]
    };
    let mut methods = Vec::new();
    for (buttons, part) in &sets {
        budget.check()?;
        let table = ByTable::new(space, buttons).map(Counter::Table);
        let tallies = part.and_then(|part| ByTallies::new(part, nanos_left)).map(Counter::Tallies);
        let method =
            Counter::cheapest(table.into_iter().chain(tallies).collect(), nanos_left, budget)?;
        nanos_left -= method.nanos();
        methods.push(method);
    }

    // The hardest position needs every forced button pressed as often as it can be.
    let forced = if space.is_complete() { &parts.forced[..] } else { &[] };
    let mut hardest = vec![0; space.buttons()];
    forced.iter().for_each(|&button| hardest[button] = space.dials[button].hardest());
    let mut factors = Vec::new();
    for method in methods {
        let census = method.run(budget)?;
        for (button, digit) in census.hardest {
            hardest[button] = digit;
        }
        factors.push(census.counts);
    }
    let forced = forced
        .iter()
        .map(|&button| space.dials[button])
        .sorted_unstable()
        .dedup_with_count()
        .collect_vec();
    let par_in_parts: u64 = factors.iter().map(|counts| counts.len() as u64 - 1).sum();
    let par = par_in_parts
        + forced.iter().map(|&(count, dial)| count as u64 * dial.highest_cost()).sum::<u64>();

    let counts = || {
        let mut counts = vec![1u8.into()];
        for &(buttons, dial) in &forced {
            let factor = series::of_forced(buttons, dial, budget)?;
            counts =
                if counts.len() == 1 { factor } else { series::product(&counts, &factor, budget)? };
        }
        for factor in &factors {
            counts = series::product(&counts, factor, budget)?;
        }
        Ok(counts)
    };
    let bits_each: f64 = space.dials.iter().map(|dial| f64::from(dial.order).log2()).sum();
    let bits = par as f64 * bits_each.max(EMPTY_COUNT_BITS);
    let counts = if bits <= MAX_BITS { counts() } else { Err(Stop::Memory) };
    Ok(ByPar { par, hardest, counts })
}

enum Counter<'a> {
    Tallies(ByTallies<'a>),
    Table(ByTable),
}

impl Counter<'_> {
    /// The fastest of `methods` that needs at most `most_nanos` on one thread, and fits in memory.
    fn cheapest(mut methods: Vec<Self>, most_nanos: f64, budget: &Budget) -> Result<Self, Stop> {
        methods.retain(|method| method.nanos() <= most_nanos);
        if methods.is_empty() {
            return Err(Stop::TimeLimit);
        }
        methods.retain(|method| budget.check_memory(method.bytes()).is_ok());
        methods.into_iter().min_by(|a, b| a.nanos().total_cmp(&b.nanos())).ok_or(Stop::Memory)
    }

    fn nanos(&self) -> f64 {
        match self {
            Self::Tallies(method) => method.nanos(),
            Self::Table(method) => method.nanos(),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Tallies(method) => method.bytes(),
            Self::Table(method) => method.bytes(),
        }
    }

    fn run(&self, budget: &Budget) -> Result<Census, Stop> {
        match self {
            Self::Tallies(method) => method.run(budget),
            Self::Table(method) => method.run(budget),
        }
    }
}
