//! Elimination modulo any number, within the band.
//!
//! Each equation is reduced by the pivot rows that it meets, until it leads in a column that has
//! none. Rows are stored from their first block to their last, so a banded system stays banded.
//!
//! Modulo 4, 6, 8, 9 or 10 a lead may have no inverse. A pivot then leads with a divisor g of the
//! modulus K, two rows that lead in one column are combined into their greatest common divisor,
//! and K/g times each pivot row, which has lost its lead, is inserted too. That is the Howell form:
//! back-substitution never gets stuck, and a pivot g leaves its unknown exactly g values.

use std::collections::BTreeSet;

use grid_core::simd::Simd;
use grid_core::{Error, memory, vectorize};

use super::ring::{Block, Ring};

/// The memory that the rows may grow by between two checks.
const CHECK_BYTES: usize = 1 << 23;

/// An equation. Its right side is a combination of several, chosen only when it is solved.
#[derive(Clone)]
struct Row {
    first_block: usize,
    left: Vec<Block>,
    right: Vec<Block>,
}

pub(super) struct Echelon {
    pub(super) ring: Ring,
    /// For each unknown: the row that leads there, after its lead.
    pivots: Vec<Option<(u8, Row)>>,
    /// The right sides of equations whose left side vanished.
    conditions: BTreeSet<Vec<Block>>,
    /// The most blocks in a row.
    widest: usize,
    unchecked_bytes: usize,
}

impl Echelon {
    pub(super) fn new(ring: Ring, unknowns: usize) -> Self {
        Self {
            ring,
            pivots: vec![None; unknowns],
            conditions: BTreeSet::new(),
            widest: 0,
            unchecked_bytes: 0,
        }
    }

    /// Adds the equation with these unknowns and coefficients.
    pub(super) fn insert(&mut self, terms: &[(usize, u8)], right: Vec<Block>) -> Result<(), Error> {
        let first_block = self.ring.block_of(terms.iter().map(|term| term.0).min().unwrap_or(0));
        let start = self.ring.start_of(first_block);
        let mut left =
            self.ring.zeros(terms.iter().map(|term| term.0 + 1 - start).max().unwrap_or(0));
        terms.iter().for_each(|&(unknown, value)| self.ring.set(&mut left, unknown - start, value));

        let mut pending = vec![Row { first_block, left, right }];
        while let Some(row) = pending.pop() {
            vectorize!(simd => self.place(simd, row, &mut pending));
        }
        if self.unchecked_bytes >= CHECK_BYTES {
            memory::ensure(2 * std::mem::take(&mut self.unchecked_bytes))?;
        }
        Ok(())
    }

    /// Reduces `row` until it vanishes or becomes a pivot.
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, mut row: Row, pending: &mut Vec<Row>) {
        let ring = &self.ring;
        let mut at = 0;
        while let Some(block) = row.left.get(at) {
            let Some((place, mut value)) = ring.lead(simd, block) else {
                at += 1;
                continue;
            };
            let column = ring.start_of(row.first_block + at) + place;
            if let Some((lead, pivot)) = &self.pivots[column] {
                let cancels = ring.divide(ring.modulus - value, *lead);
                let lowest_gcd = || {
                    (0..ring.modulus)
                        .min_by_key(|&factor| ring.gcd(value + ring.times(factor, *lead)))
                };
                let factor = cancels.or_else(lowest_gcd).unwrap_or(0);
                if row.left.len() < at + pivot.left.len() {
                    row.left.resize(at + pivot.left.len(), [0; 64]);
                }
                ring.add(simd, &mut row.left[at..], &pivot.left, factor);
                ring.add(simd, &mut row.right, &pivot.right, factor);
                if cancels.is_some() {
                    continue;
                }
                value = (value + ring.times(factor, *lead)) % ring.modulus;
            }

            let end = row.left.iter().rposition(|block| *block != [0; 64]).unwrap_or(at) + 1;
            let multiple = |factor: u8| {
                let mut multiple = Row {
                    first_block: row.first_block + at,
                    left: vec![[0; 64]; end - at],
                    right: vec![[0; 64]; row.right.len()],
                };
                vectorize!(simd => {
                    ring.add(simd, &mut multiple.left, &row.left[at..], factor);
                    ring.add(simd, &mut multiple.right, &row.right, factor);
                });
                multiple
            };
            let lead = ring.gcd(value);
            let unit = (1..ring.modulus)
                .find(|&unit| ring.times(unit, value) == lead && ring.gcd(unit) == 1);
            let pivot =
                multiple(unit.expect("every residue is a unit times a divisor of the modulus"));
            pending.extend((lead > 1).then(|| multiple(ring.modulus / lead)));
            pending
                .extend(self.pivots[column].replace((lead, pivot)).map(|(_, displaced)| displaced));
            self.widest = self.widest.max(end - at);
            self.unchecked_bytes += 64 * (end - at + row.right.len() + 1);
            return;
        }
        self.conditions.insert(row.right);
    }

    /// How many values an unknown may take once the later ones are fixed.
    pub(super) fn choices(&self, unknown: usize) -> u8 {
        self.pivots[unknown].as_ref().map_or(self.ring.modulus, |pivot| pivot.0)
    }

    /// A solution for this combination of the right sides, with 0 for each unknown that is free.
    pub(super) fn solve(&self, combination: &[Block]) -> Option<Vec<Block>> {
        vectorize!(_ => {
            if self.conditions.iter().any(|condition| self.ring.dot(condition, combination) != 0) {
                return None;
            }
            let mut values = self.ring.zeros(self.pivots.len());
            for unknown in (0..self.pivots.len()).rev() {
                self.substitute(unknown, combination, &mut values);
            }
            Some(values)
        })
    }

    /// The solution with no right side whose last entry, at `last`, is the least that it can be.
    /// `scratch` is a zero for each unknown, before and after.
    pub(super) fn quiet(&self, last: usize, scratch: &mut [Block]) -> Vec<(usize, u8)> {
        let ring = &self.ring;
        let mut entries = vec![(last, ring.modulus / self.choices(last))];
        ring.set(scratch, last, entries[0].1);
        vectorize!(_ => for unknown in (0..last).rev() {
            // No row reaches from here to an entry, so the rest are 0.
            if ring.block_of(unknown) + self.widest <= ring.block_of(entries[entries.len() - 1].0) {
                break;
            }
            let value = self.substitute(unknown, &[], scratch);
            entries.extend((value > 0).then_some((unknown, value)));
        });
        entries.iter().for_each(|entry| ring.set(scratch, entry.0, 0));
        entries
    }

    /// Sets one unknown from the later ones.
    #[inline(always)]
    fn substitute(&self, unknown: usize, combination: &[Block], values: &mut [Block]) -> u8 {
        let (ring, Some((lead, row))) = (&self.ring, &self.pivots[unknown]) else { return 0 };
        let rest = ring.dot(&row.right, combination) + ring.modulus
            - ring.dot(&row.left, &values[row.first_block..]);
        let value =
            ring.divide(rest % ring.modulus, *lead).expect("the Howell form leaves no pivot stuck");
        ring.set(values, unknown, value);
        value
    }
}
