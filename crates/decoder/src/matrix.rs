//! What each button adds to each light.

use base::{Error, require};

use crate::ring::{Ring, gcd};

/// The most that one press may cost.
const MAX_COST: u16 = 1000;

/// A sparse matrix modulo some number, stored by columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub(crate) ring: Ring,
    rows: usize,
    /// Where each column starts among the entries, and where the last one ends.
    starts: Vec<usize>,
    /// The row of each entry.
    entry_rows: Vec<u32>,
    /// The amounts up to the last one that is not 1. Most wirings therefore store none.
    amounts: Vec<u16>,
    pub(crate) places: Option<Vec<(u32, u32)>>,
    /// The cost of one press of each column, unless all are 1.
    pub(crate) weights: Option<Vec<u16>>,
    pub(crate) two_way: bool,
}

impl Matrix {
    /// A matrix with no column yet.
    ///
    /// # Panics
    /// If `modulus` is 0.
    pub fn new(modulus: u16, rows: usize) -> Self {
        assert!(modulus > 0, "a modulus must be positive");
        let ring = Ring::new(modulus);
        Self {
            ring,
            rows,
            starts: vec![0],
            entry_rows: vec![],
            amounts: vec![],
            places: None,
            weights: None,
            two_way: false,
        }
    }

    /// Appends a column, given as rows with their amounts in any order. The amounts are reduced
    /// modulo the modulus, those of a repeated row add up, and zeros are dropped.
    ///
    /// # Panics
    /// If the matrix has no such row.
    pub fn push_column(&mut self, entries: impl IntoIterator<Item = (u32, u16)>) {
        self.push_entries(entries.into_iter().collect());
    }

    fn push_entries(&mut self, mut entries: Vec<(u32, u16)>) {
        let ring = self.ring;
        entries.sort_unstable();
        for repeats in entries.chunk_by(|a, b| a.0 == b.0) {
            let row = repeats[0].0;
            assert!((row as usize) < self.rows, "there is no row {row}");
            let amount = match repeats {
                &[(_, amount)] if amount < ring.modulus => amount,
                _ => repeats.iter().fold(0, |sum, entry| ring.plus(sum, entry.1 % ring.modulus)),
            };
            if amount > 1 {
                self.amounts.resize(self.entry_rows.len(), 1);
                self.amounts.push(amount);
            }
            if amount > 0 {
                self.entry_rows.push(row);
            }
        }
        self.starts.push(self.entry_rows.len());
    }

    /// Gives each column two coordinates, if the buttons lie on a grid of any kind.
    ///
    /// They never change a proven plan, but they make some searches much faster. They also say that
    /// the matrix has a band. Without them, a matrix of over 10,000 columns whose band is wide is
    /// eliminated in another order, which suits a tree. That gives other generators and witnesses.
    ///
    /// [`Decoder::new`](crate::Decoder::new) refuses a matrix that has more or fewer places than columns.
    pub fn set_places(&mut self, places: Vec<(u32, u32)>) {
        self.places = Some(places);
    }

    /// Gives each column the cost of taking it once, in the place of 1.
    ///
    /// [`Decoder::new`](crate::Decoder::new) refuses a matrix that has more or fewer costs than
    /// columns, or a cost that is not from 1 to 1,000.
    pub fn set_costs(&mut self, costs: Vec<u16>) {
        self.weights = Some(costs);
    }

    /// Says whether a column can also be subtracted, at the same cost. If its [order](Self::order)
    /// is t, the entry v of a plan then costs as much as the lesser of v and t − v.
    pub fn set_two_way(&mut self, two_way: bool) {
        self.two_way = two_way;
    }

    /// The least t ≥ 1 for which t times `column` is 0. It divides the modulus.
    pub fn order(&self, column: usize) -> u16 {
        let amounts = self.column(column).map(|entry| entry.1);
        self.modulus() / amounts.fold(self.modulus(), gcd)
    }

    /// The number K, modulo which everything is counted.
    #[inline]
    pub fn modulus(&self) -> u16 {
        self.ring.modulus
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.starts.len() - 1
    }

    /// The rows in which `column` is not 0, in rising order.
    #[inline]
    pub fn rows_of(&self, column: usize) -> &[u32] {
        &self.entry_rows[self.starts[column]..self.starts[column + 1]]
    }

    /// The same rows, each with its amount.
    #[inline]
    pub fn column(&self, column: usize) -> impl Iterator<Item = (u32, u16)> + Clone {
        let amounts = self.amounts.get(self.starts[column]..).unwrap_or_default();
        let entry = |(index, &row): (usize, &u32)| (row, amounts.get(index).copied().unwrap_or(1));
        self.rows_of(column).iter().enumerate().map(entry)
    }

    /// The number of entries that are not 0.
    pub(crate) fn entries(&self) -> usize {
        self.entry_rows.len()
    }

    /// Whether any amount is more than 1.
    pub(crate) fn has_amounts(&self) -> bool {
        !self.amounts.is_empty()
    }

    /// The matrix whose columns are the rows of this one, by a counting sort.
    pub(crate) fn transposed(&self) -> Self {
        let mut starts = vec![0; self.rows + 1];
        for &row in &self.entry_rows {
            starts[row as usize + 1] += 1;
        }
        for row in 0..self.rows {
            starts[row + 1] += starts[row];
        }
        let mut next = starts.clone();
        let mut entry_rows = vec![0; self.entries()];
        let mut amounts = vec![1; if self.has_amounts() { self.entries() } else { 0 }];
        for column in 0..self.columns() {
            for (row, amount) in self.column(column) {
                let entry = &mut next[row as usize];
                entry_rows[*entry] = column as u32;
                if amount > 1 {
                    amounts[*entry] = amount;
                }
                *entry += 1;
            }
        }
        amounts.truncate(amounts.iter().rposition(|&amount| amount > 1).map_or(0, |last| last + 1));
        Self { starts, entry_rows, amounts, ..Self::new(self.modulus(), self.columns()) }
    }

    /// Checks that the decoder can take this matrix.
    pub(crate) fn check(&self) -> Result<(), Error> {
        require!(self.modulus() >= 2, "the modulus must be at least 2");
        if let Some(weights) = &self.weights {
            require!(weights.len() == self.columns(), "there must be one cost for each column");
            require!(
                weights.iter().all(|weight| (1..=MAX_COST).contains(weight)),
                "a cost must be from 1 to {MAX_COST}"
            );
        }
        require!(
            u32::try_from(self.rows.max(self.columns())).is_ok(),
            "a matrix must have fewer than 2^32 rows and columns"
        );
        require!(
            self.places.as_ref().is_none_or(|places| places.len() == self.columns()),
            "there must be one place for each column"
        );
        Ok(())
    }

    /// Checks that `vector` has a value below the modulus for each row.
    pub(crate) fn check_vector(&self, vector: &[u16]) -> Result<(), Error> {
        let (rows, modulus) = (self.rows, self.modulus());
        require!(vector.len() == rows, "expected {rows} values, found {}", vector.len());
        let largest = vector.iter().copied().fold(0, u16::max);
        require!(largest < modulus, "expected values below {modulus}, found {largest}");
        Ok(())
    }
}
