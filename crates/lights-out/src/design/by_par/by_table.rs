//! Counting by a table, for a part with few positions.
//!
//! The table has the par of each position, and allows the buttons one after another, as in the
//! knapsack problem. In coding theory it is the table of the weights of the coset leaders.
//!
//! A position's index has a digit for each row of the press matrix in echelon form. So there are
//! K^rank entries, however many cells there are.

use std::collections::BTreeMap;
use std::sync::Mutex;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::{Itertools, iproduct};

use super::census::Census;
use crate::design::space::Space;

/// Two tables of this size take 2 GiB, and a pass over them takes a second.
const MAX_ENTRIES: usize = 1 << 30;
/// The most entries in one job. Their sources stay in the second-level cache.
const JOB_ENTRIES: usize = 1 << 16;
/// The rough time for one entry in one pass, in nanoseconds.
const ENTRY_NANOS: f64 = 1.0;
/// Above every par, which is at most (K − 1) · rank.
const UNREACHED: u8 = u8::MAX;

/// A count by a table that is ready to run.
pub(super) struct ByTable {
    states: u8,
    rank: usize,
    /// Each different change that a press makes to the digits of an index, with a button for it.
    changes: BTreeMap<Vec<u8>, usize>,
}

impl ByTable {
    /// The count for `buttons`, which must be whole parts. `None` if the table would be too large.
    pub(super) fn new(space: &Space, buttons: &[usize]) -> Option<Self> {
        let rows = echelon_rows(space, buttons)?;
        let change = |column: usize| rows.iter().map(|row| row[column]).collect();
        let changes = (0..buttons.len()).map(|column| (change(column), buttons[column])).collect();
        Some(Self { states: space.states, rank: rows.len(), changes })
    }

    fn entries(&self) -> usize {
        usize::from(self.states).pow(self.rank as u32)
    }

    /// The presses of one button that each pass allows: 1, 2, 4 and so on. Their sums give any digit.
    fn passes(&self) -> impl Iterator<Item = u8> {
        (0..=(self.states - 1).ilog2()).map(|power| 1 << power)
    }

    /// An estimate of the time on one thread.
    pub(super) fn nanos(&self) -> f64 {
        self.entries() as f64 * (self.changes.len() * self.passes().count()) as f64 * ENTRY_NANOS
    }

    /// The memory for the tables before and after a pass.
    pub(super) fn bytes(&self) -> usize {
        self.entries().saturating_mul(2)
    }

    pub(super) fn run(&self, budget: &Budget) -> Result<Census, Stop> {
        let mut pars = vec![UNREACHED; self.entries()];
        pars[0] = 0;
        let mut next = vec![0; pars.len()];
        for change in self.changes.keys() {
            for presses in self.passes() {
                self.pass(change, presses, &pars, &mut next, budget)?;
                std::mem::swap(&mut pars, &mut next);
            }
        }

        let mut counts = [0u64; UNREACHED as usize + 1];
        for chunk in pars.chunks(JOB_ENTRIES) {
            budget.check()?;
            for &par in chunk {
                counts[usize::from(par)] += 1;
            }
        }
        // Part of a best plan is a best plan, so the pars have no gaps.
        let counts = counts.into_iter().take_while(|&count| count > 0).map_into().collect_vec();
        let hardest = self.plan_of_par((counts.len() - 1) as u8, &pars);
        Ok(Census { counts, hardest })
    }

    /// Fills `next` with the pars if `change` may also be made `presses` times.
    fn pass(
        &self,
        change: &[u8],
        presses: u8,
        pars: &[u8],
        next: &mut [u8],
        budget: &Budget,
    ) -> Result<(), Stop> {
        // The high digits of an index choose a chunk, and the low digits an entry in it.
        let low_digits = self.rank.min(JOB_ENTRIES.ilog(self.states.into()) as usize);
        let (high, low) = change.split_at(self.rank - low_digits);
        let chunk_sources = self.sources(high, presses);
        let entry_sources = self.sources(low, presses);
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
                *new = old.min(new.saturating_add(presses));
            }
            Ok(())
        })
    }

    /// For each index with as many digits as `change`, the index from which `presses` lead to it.
    fn sources(&self, change: &[u8], presses: u8) -> Vec<u32> {
        let mut sources = vec![0];
        for &step in change {
            let digits = (0..self.states).map(|digit| self.before(digit, step * presses));
            let digits = digits.map(u32::from).collect_vec();
            let base = u32::from(self.states);
            sources = iproduct!(&sources, &digits).map(|(high, low)| high * base + low).collect();
        }
        sources
    }

    /// `digit` − `step`, modulo the number of states.
    fn before(&self, digit: u8, step: u8) -> u8 {
        (digit + self.states - step % self.states) % self.states
    }

    /// A plan for the first position that has this `par`, found by walking back to the goal.
    fn plan_of_par(&self, par: u8, pars: &[u8]) -> Vec<(usize, u8)> {
        let base = usize::from(self.states);
        let mut index = pars.iter().position(|&found| found == par).expect("this par was counted");
        let mut plan = BTreeMap::new();
        while index != 0 {
            let mut steps_back = self.changes.iter().map(|(change, &button)| {
                let mut source = 0;
                for (place, &step) in (0..self.rank as u32).rev().zip(change) {
                    let digit = (index / base.pow(place) % base) as u8;
                    source = source * base + usize::from(self.before(digit, step));
                }
                (source, button)
            });
            let step = steps_back.find(|&(source, _)| pars[source] < pars[index]);
            let (source, button) = step.expect("a best plan has a last press");
            *plan.entry(button).or_default() += 1;
            index = source;
        }
        plan.into_iter().collect()
    }
}

/// The press matrix of `buttons` in echelon form, or `None` if it has too many rows for a table.
/// Two plans solve the same position exactly if they have the same product with each row.
fn echelon_rows(space: &Space, buttons: &[usize]) -> Option<Vec<Vec<u8>>> {
    let states = space.states;
    let mut columns_by_cell = BTreeMap::<u32, Vec<usize>>::new();
    for (column, &button) in buttons.iter().enumerate() {
        for &cell in space.matrix.rows_of(button) {
            columns_by_cell.entry(cell).or_default().push(column);
        }
    }
    let row_of = |columns: &Vec<usize>| {
        let mut row = vec![0; buttons.len()];
        for &column in columns {
            row[column] = 1;
        }
        row
    };
    // For a uniform goal only the differences between cells matter. So one cell's row is taken
    // from all others. If some cell is out of reach, that is the one, and its row is 0.
    let cells = space.matrix.rows() - space.puzzle.board.missing().count();
    let mut reference = vec![0; buttons.len()];
    if space.puzzle.rules.goals() > 1 && columns_by_cell.len() == cells {
        reference = row_of(columns_by_cell.values().next()?);
    }

    let mut pivots = BTreeMap::<usize, Vec<u8>>::new();
    for columns in columns_by_cell.values() {
        let mut row = row_of(columns);
        subtract(&mut row, &reference, 1, states);
        while let Some(column) = row.iter().position(|&digit| digit > 0) {
            // Euclid's algorithm on the leading coefficients, which needs no inverses.
            let pivot = pivots.entry(column).or_insert_with(|| vec![0; buttons.len()]);
            while row[column] > 0 {
                let times = pivot[column] / row[column];
                subtract(pivot, &row, times, states);
                std::mem::swap(pivot, &mut row);
            }
        }
        if pivots.len() > MAX_ENTRIES.ilog(states.into()) as usize {
            return None;
        }
    }
    Some(pivots.into_values().collect())
}

fn subtract(row: &mut [u8], other: &[u8], times: u8, states: u8) {
    for (digit, &other) in row.iter_mut().zip(other) {
        *digit = (*digit + (states - times) * other) % states;
    }
}
