//! The cheapest plans of a cluster.
//!
//! We walk back from the last table, and keep the entries that some cheapest plan goes through. The
//! two sides of a join have no button in common. So the first plan of an entry in reading order is
//! made of the first plans of two earlier entries, and the numbers of their plans multiply.

use base::Bits;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::cluster::Cluster;
use super::tables::fill;
use super::tree::{Source, Tree};
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::listing::list_bytes;
use crate::search::meter::Meter;
use crate::search::presses::Presses;
use crate::search::ties::Ties;

/// The memory for one way, with the two entries that it may be the first to reach.
const WAY_BYTES: usize = 200;
/// The ways between two checks of the memory.
const WAYS_PER_CHECK: usize = 1 << 12;

/// One way to make a kept entry at its cost.
enum Way {
    Nothing,
    Press(usize),
    Join(usize, usize),
}

pub(super) struct Best {
    buttons: usize,
    /// The number of kept entries. Entry 0 is that of the last table.
    entries: usize,
    /// Entries with their ways, in rising order. A way joins only later entries.
    ways: Vec<(usize, Way)>,
}

impl Best {
    pub(super) fn new(cluster: &Cluster, tree: &Tree, budget: &Budget) -> Result<Self, Stop> {
        let costs = fill(cluster, tree, budget)?;
        let _tables = budget.hold(size_of_val(&costs[..]));
        let mut meter = Meter::new(budget);
        let mut kept = Vec::with_capacity(2 * tree.tables.len());
        let mut ways = Vec::with_capacity(2 * tree.tables.len());
        let mut numbers = FxHashMap::with_capacity_and_hasher(kept.capacity(), Default::default());
        kept.push((tree.tables.len() - 1, 0));
        let mut entry = 0;
        while let Some(&(table, pattern)) = kept.get(entry) {
            let cost = |table: usize, pattern| costs[tree.tables[table].entries.start + pattern];
            match tree.tables[table].source {
                Source::Button(button) if pattern > 0 => ways.push((entry, Way::Press(button))),
                Source::Button(_) | Source::Light(_) => ways.push((entry, Way::Nothing)),
                Source::Join { big, small, closed } => {
                    let fit = tree.fit(big, small, closed);
                    let full = fit.open(pattern);
                    let width = tree.tables[small].entries.len().ilog2() as usize;
                    let own = fit.gather(full, width) & !fit.shared;
                    meter.add(4 << fit.shared.count_ones())?;
                    for of_small in subsets(fit.shared).map(|shared| own | shared) {
                        if cost(small, of_small) > cost(table, pattern) {
                            continue;
                        }
                        let of_big = full ^ fit.spread(of_small);
                        if cost(big, of_big) + cost(small, of_small) > cost(table, pattern) {
                            continue;
                        }
                        let [a, b] = [(big, of_big), (small, of_small)].map(|side| {
                            let at = tree.tables[side.0].entries.start + side.1;
                            *numbers.entry(at).or_insert_with(|| {
                                kept.push(side);
                                kept.len() - 1
                            })
                        });
                        ways.push((entry, Way::Join(a, b)));
                        if ways.len() % WAYS_PER_CHECK == 0 {
                            budget.check_memory(ways.len() * WAY_BYTES)?;
                        }
                    }
                }
            }
            entry += 1;
        }
        Ok(Self { buttons: cluster.buttons.len(), entries: kept.len(), ways })
    }

    /// The buttons that some cheapest plan presses.
    pub(super) fn useful(&self) -> impl Iterator<Item = usize> {
        self.ways.iter().filter_map(|(_, way)| match way {
            Way::Press(button) => Some(*button),
            _ => None,
        })
    }

    /// The first cheapest plan in reading order.
    pub(super) fn first(&self, budget: &Budget) -> Result<Bits, Stop> {
        // Only useful buttons get a bit. The first gets the highest, so plans compare as numbers.
        let useful = self.useful().sorted_unstable().collect_vec();
        let words = useful.len() / 64 + 1;
        let bit = |number: usize| (number / 64, 1u64 << (63 - number % 64));
        if words > 1 {
            budget.check_memory(self.entries.saturating_mul(8 * words))?;
        }
        let mut plans = vec![u64::MAX; self.entries * words];
        let mut plan = vec![0; words];
        let mut meter = Meter::new(budget);
        for (entry, way) in self.ways.iter().rev() {
            meter.add(words)?;
            plan.fill(0);
            match *way {
                Way::Nothing => {}
                Way::Press(button) => {
                    let (word, mask) = bit(useful.partition_point(|&other| other < button));
                    plan[word] = mask;
                }
                Way::Join(a, b) => {
                    for word in 0..words {
                        plan[word] = plans[a * words + word] | plans[b * words + word];
                    }
                }
            }
            let first = &mut plans[entry * words..][..words];
            if *plan < *first {
                first.copy_from_slice(&plan);
            }
        }
        let mut first = Bits::zeros(self.buttons);
        for (number, &button) in useful.iter().enumerate() {
            if plans[bit(number).0] & bit(number).1 > 0 {
                first.flip(button);
            }
        }
        Ok(first)
    }

    /// The number of cheapest plans, and the first `listed`.
    pub(super) fn ties(&self, listed: usize, budget: &Budget) -> Result<Ties, Stop> {
        let mut counts = vec![BigUint::ZERO; self.entries];
        let mut lists: Vec<Vec<Bits>> = vec![Vec::new(); self.entries];
        let mut meter = Meter::new(budget);
        let (mut stored, mut next_check) = (0usize, WAYS_PER_CHECK);
        for &(entry, ref way) in self.ways.iter().rev() {
            let mut plans = std::mem::take(&mut lists[entry]);
            stored -= plans.len();
            if let Way::Join(a, b) = *way {
                let product = &counts[a] * &counts[b];
                counts[entry] += product;
                for (before, left) in lists[a].iter().enumerate() {
                    // The i-th plan of one side with the j-th of the other is at best the ij-th.
                    for right in lists[b].iter().take(listed / (before + 1)) {
                        let words = left.words().iter().zip(right.words()).map(|(a, b)| a | b);
                        plans.push(Bits::from_words(words.collect(), self.buttons));
                        meter.add(64 + left.words().len())?;
                    }
                    if stored + plans.len() >= next_check {
                        next_check = 2 * (stored + plans.len());
                        budget.check_memory(list_bytes(next_check, self.buttons / 8 + 8))?;
                    }
                }
            } else {
                counts[entry] += 1u8;
                plans.push(Bits::zeros(self.buttons));
                if let Way::Press(button) = *way {
                    plans[0].flip(button);
                }
            }
            plans.sort_unstable_by(|a, b| as_numbers(a).cmp(as_numbers(b)));
            plans.truncate(listed);
            stored += plans.len();
            lists[entry] = plans;
        }
        let first = lists.swap_remove(0).into_iter().map(Presses::Bits).collect();
        Ok(Ties { count: counts.swap_remove(0), first })
    }
}

/// Each number whose bits are among those of `mask`.
fn subsets(mask: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
}

/// Numbers that compare as plans do in reading order.
fn as_numbers(plan: &Bits) -> impl Iterator<Item = u64> {
    plan.words().iter().map(|word| word.reverse_bits())
}
