//! Many boards of one size, with the polynomial algebra done once.

use super::algebra::Algebra;
use super::plans::FirstRows;
use super::tall::TallBoard;
use crate::search::{Plans, Presses};
use crate::{BitGrid, DigitGrid, Error, Stop, memory, require};

/// A press toggles its own cell and at most four neighbours.
const MAX_LIGHTS_PER_PRESS: u64 = 5;

/// Solves plain boards of one size.
#[derive(Debug)]
pub struct Solver {
    size: (usize, usize),
    algebra: Algebra,
}

impl Solver {
    /// Does the algebra for this size, in O(W² / 64), where W is the shorter side.
    ///
    /// # Errors
    /// If the size is 0 or past the limits of [`BitGrid`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        BitGrid::check_size(rows, cols)?;
        Ok(Self { size: (rows, cols), algebra: Algebra::new(rows.max(cols), rows.min(cols)) })
    }

    /// The dimension of the kernel.
    pub fn nullity(&self) -> usize {
        self.algebra.nullity()
    }

    /// All the plans that put out every light, or `None` if no presses do. With `any`, only the first
    /// is prepared for a search.
    ///
    /// # Errors
    /// If the board has another size, or the work does not fit in memory.
    pub fn plans<'a>(&'a self, board: &'a BitGrid, any: bool) -> Result<Option<Plans<'a>>, Error> {
        let tall = self.tall(board)?;
        let Some(first) = self.algebra.first_row(&tall.leftover()) else { return Ok(None) };
        let only_first = || Plans::new(Presses::Bits(tall.plan(&first).into_bits()));
        if self.nullity() == 0 {
            return Ok(Some(only_first()));
        }
        let lit = board.count_ones();
        let plans = if any || lit == 0 {
            only_first().leaving_out(Stop::NotSought)
        } else {
            Plans::of_bits(FirstRows::new(tall, first))
        };
        Ok(Some(plans.at_least(lit.div_ceil(MAX_LIGHTS_PER_PRESS))))
    }

    /// The proof that `board` can't be solved: cells of which every press toggles an even number,
    /// and of which an odd number is lit.
    ///
    /// # Errors
    /// If the board can be solved or has another size, or the work does not fit in memory.
    pub fn witness(&self, board: &BitGrid) -> Result<BitGrid, Error> {
        let tall = self.tall(board)?;
        let witness = tall.witness(&tall.leftover());
        witness.ok_or_else(|| Error::Invalid("a board that can be solved has no witness".into()))
    }

    fn tall<'a>(&'a self, board: &'a BitGrid) -> Result<TallBoard<'a>, Error> {
        let (rows, cols) = self.size;
        require!(board.size() == self.size, "this solver is for boards of {rows}x{cols}");
        memory::ensure(TallBoard::bytes(board))?;
        Ok(TallBoard::new(board, &self.algebra))
    }
}
