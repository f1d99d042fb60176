//! Many positions of a small two-state shape, where a board and a plan each fit in one number.
//!
//! Solving is linear: a board's solution is the sum of its lit cells' solutions. So one
//! elimination fills a table with an entry for each cell, and a position costs a few additions.

use std::ops::BitXor;

use grid_core::Error;
use grid_core::SearchOptions;
use grid_core::search::{Plans, Presses};
use itertools::Itertools;

use super::Method;
use crate::model::Model;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most cells, and the most buttons.
const BITS: usize = u128::BITS as usize;
/// Up to this nullity, trying every plan is quicker than starting a search.
const MAX_NULLITY: usize = 10;

/// Some presses, and the cells that are still to be toggled after them. The first button is the
/// highest bit, so that plans compare in reading order.
#[derive(Clone, Copy, Default)]
struct Entry {
    presses: u128,
    remainder: u128,
}

impl BitXor for Entry {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { presses: self.presses ^ other.presses, remainder: self.remainder ^ other.remainder }
    }
}

impl Entry {
    /// Adds each of the `pivots` whose highest cell is in the remainder, which clears that cell.
    fn reduced(mut self, pivots: &[Entry]) -> Self {
        for &pivot in pivots {
            if self.remainder ^ pivot.remainder < self.remainder {
                self = self ^ pivot;
            }
        }
        self
    }
}

pub(crate) struct Table {
    buttons: usize,
    /// The entry of each cell.
    cells: Vec<Entry>,
    /// Every set of presses that changes nothing.
    kernel: Vec<u128>,
    /// The method for a single position. It gives the witnesses and the ties.
    general: Box<dyn Method>,
}

impl Table {
    /// A table for this puzzle's shape if that is small enough, and `general` itself if not.
    pub(crate) fn over(
        general: Box<dyn Method>,
        puzzle: &Puzzle,
    ) -> Result<Box<dyn Method>, Error> {
        let (rows, cols) = puzzle.plan_size();
        let has_few_plans = general.nullity().is_some_and(|nullity| nullity <= MAX_NULLITY);
        if !has_few_plans || puzzle.board.len() > BITS || rows * cols > BITS {
            return Ok(general);
        }
        let reach = Model::new(puzzle)?.reach;
        let mut pivots = Vec::new();
        let mut kernel = vec![0];
        for (button, cells) in reach.iter().enumerate() {
            let remainder = cells.iter().map(|cell| 1 << cell).sum();
            let entry = Entry { presses: 1 << (BITS - 1 - button), remainder }.reduced(&pivots);
            if entry.remainder == 0 {
                kernel.extend(kernel.iter().map(|presses| presses ^ entry.presses).collect_vec());
            } else {
                pivots.push(entry);
            }
        }
        let entry = |cell: usize| Entry { presses: 0, remainder: 1u128 << cell }.reduced(&pivots);
        let cells = (0..puzzle.board.len()).map(entry).collect();
        Ok(Box::new(Self { buttons: reach.len(), cells, kernel, general }))
    }
}

impl Method for Table {
    fn nullity(&self) -> Option<usize> {
        self.general.nullity()
    }

    fn plans<'a>(
        &'a self,
        change: &'a Picture,
        _: &SearchOptions,
    ) -> Result<Option<Plans<'a>>, Error> {
        let add = |sum: Entry, cell: usize| sum ^ self.cells[cell];
        let sum = match change.as_bits() {
            Some(grid) => grid.bits().ones().fold(Entry::default(), add),
            None => change.cells().positions(|cell| cell == Some(1)).fold(Entry::default(), add),
        };
        if sum.remainder != 0 {
            return Ok(None);
        }
        let plans = self.kernel.iter().map(|quiet| quiet ^ sum.presses);
        let best = plans.min_by_key(|&plan| (plan.count_ones(), plan)).unwrap_or(sum.presses);
        let digit = |button| (best >> (BITS - 1 - button)) as u8 & 1;
        let digits = (0..self.buttons).map(digit).collect_vec();
        Ok(Some(Plans::new(Presses::Digits(digits))))
    }

    fn general(&self) -> Option<&dyn Method> {
        Some(&*self.general)
    }

    fn witness(&self, change: &Picture, options: &SearchOptions) -> Result<Picture, Error> {
        self.general.witness(change, options)
    }
}
