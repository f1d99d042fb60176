//! What a choice of row patterns costs, once each column has taken its best pattern.
//!
//! A *sum* has an entry for each column and each of its patterns: the cost of that column's buttons
//! in some rows. The sums of rows add up.

use itertools::{Itertools, iproduct};

use super::lines::Sides;
use crate::Stop;
use crate::search::budget::Budget;
use crate::search::code::Coset;
use crate::search::listing::product;
use crate::search::memory::Reservation;
use crate::search::presses::Presses;
use crate::search::ties::Ties;

/// The entries of one pattern in eight columns.
pub(super) type Vector = [u32; 8];

pub(super) struct Sums {
    pub(super) coset: Coset,
    pub(super) sides: Sides,
    /// The vectors for each eight columns. A column with fewer patterns repeats them.
    patterns: usize,
    /// The vectors in one sum.
    pub(super) len: usize,
    /// For each row, the sum with each of its patterns.
    of_rows: Vec<Vec<Vector>>,
    _memory: Reservation,
}

impl Sums {
    pub(super) fn new(coset: &Coset, sides: Sides, budget: &Budget) -> Result<Self, Stop> {
        let Coset { code, base } = coset;
        let patterns = sides.columns.iter().map(|line| line.patterns.len()).fold(1, usize::max);
        let len = sides.columns.len().div_ceil(8) * patterns;
        let count: usize = sides.rows.iter().map(|row| row.patterns.len()).sum();
        let memory = budget.reserve(count.saturating_mul(len * size_of::<Vector>()))?;
        let mut places = vec![(0, 0); code.len()];
        for (column, line) in sides.columns.iter().enumerate() {
            line.buttons
                .iter()
                .enumerate()
                .for_each(|(at, &button)| places[button as usize] = (column, at));
        }
        let mut of_rows = Vec::new();
        for row in &sides.rows {
            budget.check()?;
            let mut sums = vec![Vector::default(); row.patterns.len() * len];
            for (sum, digits) in sums.chunks_mut(len).zip(&row.patterns) {
                for ((&button, digit), pattern) in
                    iproduct!(row.buttons.iter().zip(digits), 0..patterns)
                {
                    let (column, at) = places[button as usize];
                    let of_column = &sides.columns[column].patterns;
                    let digit =
                        base[button as usize] + digit + of_column[pattern % of_column.len()][at];
                    let cost = code.costs.price(button as usize).of(digit % code.states());
                    sum[column / 8 * patterns + pattern][column % 8] += cost as u32;
                }
            }
            of_rows.push(sums);
        }
        Ok(Self { coset: coset.clone(), sides, patterns, len, of_rows, _memory: memory })
    }

    #[inline(always)]
    fn of(&self, row: usize, pattern: usize) -> &[Vector] {
        &self.of_rows[row][pattern * self.len..][..self.len]
    }

    /// The cost of the rows in `sum` together with `row` under `pattern`.
    #[inline(always)]
    pub(super) fn cost_with(&self, sum: &[Vector], row: usize, pattern: usize) -> u32 {
        let mut total = Vector::default();
        let added = self.of(row, pattern).chunks_exact(self.patterns);
        for (sum, added) in sum.chunks_exact(self.patterns).zip(added) {
            let mut least = [u32::MAX; 8];
            for (sum, added) in sum.iter().zip(added) {
                least = std::array::from_fn(|lane| {
                    least[lane].min(sum[lane].wrapping_add(added[lane]))
                });
            }
            total = std::array::from_fn(|lane| total[lane].wrapping_add(least[lane]));
        }
        total.iter().sum()
    }

    /// Adds `row` under `pattern` to `sum`, or with `u32::wrapping_sub` takes it out.
    #[inline(always)]
    pub(super) fn change(
        &self,
        sum: &mut [Vector],
        (row, pattern): (usize, usize),
        by: impl Fn(u32, u32) -> u32,
    ) {
        for (sum, added) in sum.iter_mut().zip(self.of(row, pattern)) {
            *sum = std::array::from_fn(|lane| by(sum[lane], added[lane]));
        }
    }

    /// The cheapest plans that have this `choice` of a pattern for each row.
    pub(super) fn ties(
        &self,
        choice: &[usize],
        listed: usize,
        budget: &Budget,
    ) -> Result<Ties, Stop> {
        let Coset { code, base } = &self.coset;
        let added = |plan: &[u8], buttons: &[u32], pattern: &[u8]| {
            let digit = |(&button, digit)| (plan[button as usize] + digit) % code.states();
            buttons.iter().zip(pattern).map(digit).collect_vec()
        };
        let set = |plan: &mut [u8], buttons: &[u32], digits: &[u8]| {
            buttons.iter().zip(digits).for_each(|(&button, &digit)| plan[button as usize] = digit);
        };
        let mut plan = base.clone();
        for (row, &pattern) in self.sides.rows.iter().zip(choice) {
            set(&mut plan, &row.buttons, &added(base, &row.buttons, &row.patterns[pattern]));
        }
        let mut parts = Vec::new();
        for column in &self.sides.columns {
            let buttons = &column.buttons[..];
            let cost = |digits: &Vec<u8>| -> u64 {
                buttons
                    .iter()
                    .zip(digits)
                    .map(|(&at, &digit)| code.costs.price(at as usize).of(digit))
                    .sum()
            };
            let all = column.patterns.iter().map(|pattern| added(&plan, buttons, pattern));
            let cheapest = all.min_set_by_key(cost).into_iter().sorted().collect_vec();
            set(&mut plan, buttons, &cheapest[0]);
            let count = cheapest.len().into();
            let first = cheapest.into_iter().take(listed).map(Presses::Digits).collect();
            parts.push((buttons, Ties { count, first }));
        }
        product(plan, parts, listed, budget)
    }
}
