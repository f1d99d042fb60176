//! Counting by a table, for a part with few positions.
//!
//! The table has the par of each position, and allows the buttons one after another, as in the
//! knapsack problem. In coding theory it is the table of the weights of the coset leaders.
//!
//! A position's index has a digit for each row of the press matrix in echelon form. So there are at
//! most K^rank entries, however many cells there are.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::{Itertools, iproduct};

use super::census::Census;
use crate::design::space::{Dial, Space};
use crate::rules::lcm;

/// Two tables of this many bytes take 2 GiB, and a pass over them takes a second.
const MAX_ENTRIES: usize = 1 << 30;
/// The most entries in one job. Their sources stay in the second-level cache.
const JOB_ENTRIES: usize = 1 << 16;
/// The rough time for one entry in one pass, in nanoseconds.
const ENTRY_NANOS: f64 = 1.0;
/// A count is kept for each par up to this one.
const MAX_PAR: u64 = 1 << 24;

/// An entry of the table. Bytes are faster, where they suffice.
trait Par: Copy + Ord + Send + Sync + Into<u64> + TryFrom<u64> {
    const UNREACHED: Self;
    fn plus(self, cost: Self) -> Self;

    fn of(cost: u64) -> Self {
        cost.try_into().unwrap_or(Self::UNREACHED)
    }
}

impl Par for u8 {
    const UNREACHED: Self = Self::MAX;
    fn plus(self, cost: Self) -> Self {
        self.saturating_add(cost)
    }
}

impl Par for u32 {
    const UNREACHED: Self = Self::MAX;
    fn plus(self, cost: Self) -> Self {
        self.saturating_add(cost)
    }
}

/// A button, pressed in one direction.
struct Press {
    button: usize,
    dial: Dial,
    is_backwards: bool,
}

/// A count by a table that is ready to run.
pub(super) struct ByTable {
    /// The base of each digit of an index, from the highest.
    bases: Vec<u32>,
    /// Each different change that a press makes to those digits, with the cheapest press for it.
    changes: BTreeMap<Vec<u32>, Press>,
    /// No par is higher, even while only some of the buttons are allowed.
    highest: u64,
}

impl ByTable {
    /// The count for `buttons`, which must be whole parts. `None` if the table would be too large.
    pub(super) fn new(space: &Space, buttons: &[usize]) -> Option<Self> {
        let modulus = u32::from(space.matrix.modulus());
        let rows = index_rows(space, buttons)?;
        let bases = rows.iter().map(|row| base(row, modulus)).collect_vec();
        let mut changes = BTreeMap::new();
        let dearest_first = (0..buttons.len())
            .sorted_by_cached_key(|&column| Reverse(space.dials[buttons[column]].cost));
        for (column, is_backwards) in iproduct!(dearest_first, [true, false]) {
            let (button, dial) = (buttons[column], space.dials[buttons[column]]);
            let step = |(row, &base): (&Vec<u32>, &u32)| {
                let step = row[column] / (modulus / base);
                if is_backwards { (base - step) % base } else { step }
            };
            if dial.is_two_way || !is_backwards {
                changes.insert(
                    rows.iter().zip(&bases).map(step).collect(),
                    Press { button, dial, is_backwards },
                );
            }
        }
        // A press that leads to new positions at least doubles their number.
        let costs = buttons
            .iter()
            .map(|&button| space.dials[button].highest_cost())
            .sorted_unstable()
            .rev();
        let doublings = bases.iter().map(|&base| base as usize).product::<usize>().ilog2() as usize;
        let highest = costs.take(doublings).sum();
        (highest <= MAX_PAR).then_some(Self { bases, changes, highest })
    }

    fn entries(&self) -> usize {
        self.bases.iter().map(|&base| base as usize).product()
    }

    fn fits_bytes(&self) -> bool {
        self.highest < u8::MAX.into()
    }

    /// Each change with the presses that a pass allows: 1, 2, 4 and so on. Their sums give any digit.
    fn passes(&self) -> impl Iterator<Item = (&[u32], u32, u64)> {
        self.changes.iter().flat_map(|(change, press)| {
            let powers = 0..press.dial.hardest().checked_ilog2().map_or(0, |highest| highest + 1);
            powers.map(|power| (&change[..], 1 << power, u64::from(press.dial.cost) << power))
        })
    }

    /// An estimate of the time on one thread.
    pub(super) fn nanos(&self) -> f64 {
        self.entries() as f64 * self.passes().count() as f64 * ENTRY_NANOS
    }

    /// The memory for the tables before and after a pass, and for the counts.
    pub(super) fn bytes(&self) -> usize {
        let tables = self.entries().saturating_mul(if self.fits_bytes() { 2 } else { 8 });
        tables.saturating_add(32 * self.highest as usize)
    }

    pub(super) fn run(&self, budget: &Budget) -> Result<Census, Stop> {
        if self.fits_bytes() { self.run_with::<u8>(budget) } else { self.run_with::<u32>(budget) }
    }

    fn run_with<P: Par>(&self, budget: &Budget) -> Result<Census, Stop> {
        let mut pars = vec![P::UNREACHED; self.entries()];
        pars[0] = P::of(0);
        let mut next = vec![P::of(0); pars.len()];
        for (change, presses, cost) in self.passes() {
            self.pass(change, presses, P::of(cost), &pars, &mut next, budget)?;
            std::mem::swap(&mut pars, &mut next);
        }

        // The last count is for the entries that are no position.
        let mut counts = vec![0u64; self.highest as usize + 2];
        for chunk in pars.chunks(JOB_ENTRIES) {
            budget.check()?;
            for &par in chunk {
                counts[par.into().min(self.highest + 1) as usize] += 1;
            }
        }
        counts.pop();
        let par = counts.iter().rposition(|&count| count > 0).expect("the goal has par 0");
        let counts = counts[..=par].iter().copied().map_into().collect();
        Ok(Census { counts, hardest: self.plan_of_par(P::of(par as u64), &pars) })
    }

    /// Fills `next` with the pars if `change` may also be made `presses` times, at this `cost`.
    fn pass<P: Par>(
        &self,
        change: &[u32],
        presses: u32,
        cost: P,
        pars: &[P],
        next: &mut [P],
        budget: &Budget,
    ) -> Result<(), Stop> {
        // The high digits of an index choose a chunk, and the low digits an entry in it.
        let entries = |first: &usize| {
            self.bases[*first..].iter().map(|&base| base as usize).product::<usize>()
        };
        let split = (0..change.len()).find(|first| entries(first) <= JOB_ENTRIES).unwrap_or(0);
        let chunk_sources = sources(&self.bases[..split], &change[..split], presses);
        let entry_sources = sources(&self.bases[split..], &change[split..], presses);
        let old_chunks = pars.chunks(entry_sources.len()).collect_vec();
        let new_chunks = next.chunks_mut(entry_sources.len()).map(Mutex::new).collect_vec();
        budget.run(new_chunks.len() as u64, |job| {
            let chunk = job as usize;
            let from = old_chunks[chunk_sources[chunk] as usize];
            let mut new = new_chunks[chunk].lock().expect("no job panics");
            for (new, &source) in new.iter_mut().zip(&entry_sources) {
                *new = from[source as usize];
            }
            for (new, &old) in new.iter_mut().zip(old_chunks[chunk]) {
                *new = old.min(new.plus(cost));
            }
            Ok(())
        })
    }

    /// A plan for the first position that has this `par`, found by walking back to the goal.
    fn plan_of_par<P: Par>(&self, par: P, pars: &[P]) -> Vec<(usize, u16)> {
        let mut index = pars.iter().position(|&found| found == par).expect("this par was counted");
        let mut plan = BTreeMap::new();
        while index != 0 {
            let mut steps_back = self.changes.iter().map(|(change, press)| {
                let (mut source, mut place) = (0, 1);
                for (&base, &step) in self.bases.iter().zip(change).rev() {
                    source += place * before((index / place) as u32 % base, step, base) as usize;
                    place *= base as usize;
                }
                (source, press)
            });
            let step = steps_back.find(|&(source, _)| pars[source] < pars[index]);
            let (source, Press { button, dial, is_backwards }) =
                step.expect("a best plan has a last press");
            let (times, order) = (plan.entry(*button).or_default(), u32::from(dial.order));
            *times =
                ((u32::from(*times) + if *is_backwards { order - 1 } else { 1 }) % order) as u16;
            index = source;
        }
        plan.into_iter().collect()
    }
}

/// For each index with digits of these `bases`, the index from which `presses` of `change` lead to it.
fn sources(bases: &[u32], change: &[u32], presses: u32) -> Vec<u32> {
    let mut sources = vec![0];
    for (&base, &step) in bases.iter().zip(change) {
        let digits = (0..base).map(|digit| before(digit, step * presses, base)).collect_vec();
        sources = iproduct!(&sources, &digits).map(|(high, low)| high * base + low).collect();
    }
    sources
}

/// `digit` − `step`, modulo `base`.
fn before(digit: u32, step: u32, base: u32) -> u32 {
    (digit + base - step % base) % base
}

/// The number of values that the product of `row` with a plan can have.
fn base(row: &[u32], modulus: u32) -> u32 {
    row.iter()
        .filter(|&&entry| entry > 0)
        .fold(1, |base, &entry| lcm(base, lcm(entry, modulus) / entry))
}

/// Rows such that two plans of `buttons` solve the same position exactly if they have the same product
/// with each. `None` if their table would be too large.
fn index_rows(space: &Space, buttons: &[usize]) -> Option<Vec<Vec<u32>>> {
    let modulus = u32::from(space.matrix.modulus());
    let mut entries_by_cell = BTreeMap::<u32, Vec<(usize, u16)>>::new();
    for (column, &button) in buttons.iter().enumerate() {
        for (cell, amount) in space.matrix.column(button) {
            entries_by_cell.entry(cell).or_default().push((column, amount));
        }
    }
    let row_of = |entries: &Vec<(usize, u16)>| {
        let mut row = vec![0; buttons.len()];
        for &(column, amount) in entries {
            row[column] = amount.into();
        }
        row
    };
    // For a uniform goal only the differences between cells matter. So one cell's row is taken
    // from all others. If some cell is out of reach, that is the one, and its row is 0.
    let mut reference = vec![0; buttons.len()];
    if space.goals > 1 && entries_by_cell.len() == space.machine.goals[0].iter().flatten().count() {
        reference = row_of(entries_by_cell.values().next()?);
    }
    let rows = entries_by_cell.values().map(|entries| {
        let mut row = row_of(entries);
        subtract(&mut row, &reference, 1, modulus);
        row
    });

    let entries = |rows: &Vec<Vec<u32>>| {
        rows.iter().map(|row| base(row, modulus) as usize).fold(1, usize::saturating_mul)
    };
    // Eliminating mixes the rows of lights of different sizes, which can make the table larger.
    let is_mixed = space.puzzle.rules.sizes.is_some() && rows.len() <= MAX_ENTRIES.ilog2() as usize;
    let as_they_are = is_mixed.then(|| rows.clone().collect());
    let smallest = echelon(rows, modulus).into_iter().chain(as_they_are).min_by_key(entries);
    smallest.filter(|rows| entries(rows) <= MAX_ENTRIES)
}

/// `None` if there are too many rows for a table.
fn echelon(rows: impl Iterator<Item = Vec<u32>>, modulus: u32) -> Option<Vec<Vec<u32>>> {
    let least_factor = (2..=modulus).find(|factor| modulus % factor == 0)?;
    let mut pivots = BTreeMap::<usize, Vec<u32>>::new();
    for mut row in rows {
        while let Some(column) = row.iter().position(|&digit| digit > 0) {
            // Euclid's algorithm on the leading coefficients, which needs no inverses.
            let pivot = pivots.entry(column).or_insert_with(|| vec![0; row.len()]);
            while row[column] > 0 {
                let times = pivot[column] / row[column];
                subtract(pivot, &row, times, modulus);
                std::mem::swap(pivot, &mut row);
            }
        }
        if pivots.len() > MAX_ENTRIES.ilog(least_factor as usize) as usize {
            return None;
        }
    }
    Some(pivots.into_values().collect())
}

fn subtract(row: &mut [u32], other: &[u32], times: u32, modulus: u32) {
    for (digit, &other) in row.iter_mut().zip(other) {
        *digit = (*digit + (modulus - times) * other) % modulus;
    }
}
