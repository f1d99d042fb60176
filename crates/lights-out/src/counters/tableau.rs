//! The same problem with fractions of presses allowed, solved exactly by the dual simplex method.
//!
//! Each row writes one quantity as its value plus multiples of the *free* variables, which are at
//! least 0. The rows are the cost, and then the presses of each button. Every column is kept
//! lexicographically positive. So with all free variables at 0, the values are the least in the very
//! order in which plans are compared, and the method can't cycle (Gomory, 1958).
//!
//! All entries are integers over one denominator, and each division is exact (Bareiss, 1968).

use decoder::Budget;
use grid_core::Stop;

use crate::machine::Machine;

/// No entry grows past this, so that a difference of two products fits in 128 bits.
const MAX_ENTRY: u128 = i64::MAX as u128;

#[derive(Clone)]
pub(super) struct Tableau {
    /// The value of each row.
    values: Vec<i64>,
    columns: Vec<Vec<i64>>,
    /// The rows after those of the buttons are bounds, which must not be negative.
    buttons: usize,
    pub(super) denominator: i64,
}

/// A quantity that must be at least 0: its value, and its entry in each column.
type Row = (i64, Vec<i64>);

impl Tableau {
    /// `None` if not even fractions of presses reach the goal. Numbers that grow too large count as
    /// a lack of memory.
    pub(super) fn new(
        machine: &Machine,
        start: &[u32],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let buttons = machine.buttons.len();
        let rows = 1 + buttons + start.len();
        budget.check_memory(rows.saturating_mul(buttons + 1).saturating_mul(size_of::<i64>()))?;
        // At first, each counter has a row too, for what it still lacks.
        let mut tableau =
            Self { values: vec![0; 1 + buttons], columns: Vec::new(), buttons, denominator: 1 };
        tableau.values.extend(start.iter().map(|&lacking| i64::from(lacking)));
        // A button that does nothing is in no cheapest plan, and nothing would bound its presses.
        for (index, button) in
            machine.buttons.iter().enumerate().filter(|(_, it)| !it.effect.is_empty())
        {
            let mut column = vec![0; rows];
            (column[0], column[1 + index]) = (button.cost.into(), 1);
            for &(counter, amount) in &button.effect {
                column[1 + buttons + counter] = amount.into();
            }
            tableau.columns.push(column);
        }
        // A pivot makes such a row a free variable, and dropping its column holds it at 0.
        for last in (1 + buttons..rows).rev() {
            let (value, entries) = tableau.row(last, 1);
            let is_raised = value < 0 || value == 0 && entries.iter().any(|&entry| entry > 0);
            let row = tableau.row(last, if is_raised { 1 } else { -1 });
            match tableau.pivot(&row, budget)? {
                Some(column) => drop(tableau.columns.remove(column)),
                None if value != 0 => return Ok(None),
                None => {}
            }
            for column in tableau.columns.iter_mut().chain([&mut tableau.values]) {
                column.pop();
            }
        }
        tableau.optimised(budget)
    }

    pub(super) fn bytes(&self) -> usize {
        (self.columns.len() + 2) * (size_of_val(&self.values[..]) + size_of::<Self>())
    }

    /// The least cost and the presses that give it, each times the denominator.
    pub(super) fn values(&self) -> &[i64] {
        &self.values[..=self.buttons]
    }

    /// The *reduced cost* of each button, times the denominator: every plan costs the least cost plus
    /// these for its presses. This holds until a bound is added.
    pub(super) fn reduced_costs(&self) -> Vec<u128> {
        let mut costs = vec![0; self.buttons];
        for (index, column) in self.columns.iter().enumerate() {
            // Each free variable is the presses of some button, whose row says just that.
            let is_own = |&row: &usize| {
                let is_alone =
                    |(other, entries): (usize, &Vec<i64>)| other == index || entries[row] == 0;
                column[row] == self.denominator
                    && self.values[row] == 0
                    && self.columns.iter().enumerate().all(is_alone)
            };
            let row = (1..column.len()).find(is_own).expect("a free variable has a row");
            costs[row - 1] = column[0] as u128;
        }
        costs
    }

    /// The same problem, with the value of `row` rounded up or down as a bound on it.
    pub(super) fn rounded(
        &self,
        row: usize,
        is_up: bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let fraction = self.values[row] % self.denominator;
        let (value, entries) = match is_up {
            true => (fraction - self.denominator, self.row(row, 1).1),
            false => (-fraction, self.row(row, -1).1),
        };
        let mut tableau = self.clone();
        tableau.values.push(value);
        for (column, entry) in tableau.columns.iter_mut().zip(entries) {
            column.push(entry);
        }
        tableau.optimised(budget)
    }

    fn row(&self, row: usize, sign: i64) -> Row {
        (sign * self.values[row], self.columns.iter().map(|column| sign * column[row]).collect())
    }

    /// Pivots until no value is negative. `None` if that can't be.
    fn optimised(mut self, budget: &Budget) -> Result<Option<Self>, Stop> {
        while let Some(row) = (1..self.values.len())
            .min_by_key(|&row| self.values[row])
            .filter(|&row| self.values[row] < 0)
        {
            if self.pivot(&self.row(row, 1), budget)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(self))
    }

    /// Raises a quantity to 0 by the column that does so most cheaply, and makes it that column's
    /// variable. `None` if no column raises it.
    fn pivot(&mut self, (value, entries): &Row, budget: &Budget) -> Result<Option<usize>, Stop> {
        budget.check()?;
        let scaled = |column: usize, by: usize| {
            self.columns[column]
                .iter()
                .map(move |&entry| i128::from(entry) * i128::from(entries[by]))
        };
        let raising = (0..entries.len()).filter(|&column| entries[column] > 0);
        let Some(chosen) = raising.min_by(|&a, &b| scaled(a, b).cmp(scaled(b, a))) else {
            return Ok(None);
        };
        let pivot_column = std::mem::take(&mut self.columns[chosen]);
        let (pivot, old) = (i128::from(entries[chosen]), i128::from(self.denominator));
        for (column, &factor) in
            self.columns.iter_mut().zip(entries).chain([(&mut self.values, value)])
        {
            if factor == 0 && pivot == old {
                continue;
            }
            for (entry, &other) in column.iter_mut().zip(&pivot_column) {
                let product = i128::from(*entry) * pivot - i128::from(other) * i128::from(factor);
                let new = if old == 1 { product } else { product / old };
                if new.unsigned_abs() > MAX_ENTRY {
                    return Err(Stop::Memory);
                }
                *entry = new as i64;
            }
        }
        self.columns[chosen] = pivot_column;
        self.denominator = entries[chosen];
        Ok(Some(chosen))
    }
}
