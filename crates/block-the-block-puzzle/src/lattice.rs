//! The cells where the block can stand, and the holes it takes to close each way between them.
//!
//! Tipping and rising again moves the block three cells. So it can reach the goal only from cells
//! a multiple of 3 away in both directions: the *spots*. Between two neighbouring spots, it
//! lies on two cells: a *pair*. The *cost* of a spot or pair is the number of new holes that closes
//! it.

use grid_core::{Error, memory};

use crate::{Cell, Puzzle};

/// The cost of a spot or a pair that can't be closed, because a start is part of it.
pub(crate) const UNCUTTABLE: u8 = 3;

/// The four directions. Opposite ones differ in the lowest bit.
pub(crate) const SOUTH: usize = 0;
pub(crate) const NORTH: usize = 1;
pub(crate) const EAST: usize = 2;
pub(crate) const WEST: usize = 3;
pub(crate) const DIRECTIONS: [usize; 4] = [SOUTH, NORTH, EAST, WEST];

#[inline]
pub(crate) fn opposite(direction: usize) -> usize {
    direction ^ 1
}

/// Spots are three cells apart, so one 64-bit word of a row covers this many.
const SPOTS_PER_WORD: usize = 21;

/// The spots of a board, numbered in reading order.
pub(crate) struct Lattice<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) cols: usize,
    pub(crate) goal: usize,
    /// One byte for each spot. Bits 0–1 are its own cost, bits 2–3 the cost of the pair to its
    /// south, and bits 4–5 the cost of the pair to its east.
    costs: Vec<u8>,
}

impl<'a> Lattice<'a> {
    /// Builds the lattice, after checking that there are `bytes_per_spot` of memory for each spot.
    pub(crate) fn new(puzzle: &'a Puzzle, bytes_per_spot: usize) -> Result<Self, Error> {
        let (top, left) = (puzzle.goal.0 % 3, puzzle.goal.1 % 3);
        let (rows, cols) = ((puzzle.rows - top).div_ceil(3), (puzzle.cols - left).div_ceil(3));
        memory::ensure((rows * cols).saturating_mul(bytes_per_spot))?;

        // The cost of the one or two cells that the mask `cells` selects.
        let cost = |holes: u64, starts: u64, cells: u64| {
            let floor = cells & !holes;
            if starts & cells != 0 { UNCUTTABLE } else { (floor & 1) as u8 + (floor >> 1) as u8 }
        };
        let mut costs = Vec::with_capacity(rows * cols);
        for row in (top..puzzle.rows).step_by(3) {
            // The last row of spots has no pair to its south.
            let south = if row + 3 < puzzle.rows { 0b11 } else { 0 };
            for col in (left..puzzle.cols).step_by(3 * SPOTS_PER_WORD) {
                // One word from the spots' own row, and one from each of the two rows below.
                let words = |plane: &grid_core::Bits| {
                    [0, 1, 2].map(|down| plane.word_at((row + down) * puzzle.cols + col))
                };
                let holes = words(&puzzle.holes);
                let starts = words(&puzzle.starts);
                let spot = |at: usize| {
                    let below = |words: [u64; 3]| words[1] >> at & 1 | (words[2] >> at & 1) << 1;
                    cost(holes[0] >> at, starts[0] >> at, 1)
                        | cost(below(holes), below(starts), south) << 2
                        | cost(holes[0] >> (at + 1), starts[0] >> (at + 1), 0b11) << 4
                };
                let spots = (puzzle.cols - col).div_ceil(3).min(SPOTS_PER_WORD);
                if holes == [0; 3] && starts == [0; 3] {
                    costs.resize(costs.len() + spots, spot(0));
                } else {
                    costs.extend((0..spots).map(|index| spot(3 * index)));
                }
            }
            // No pair leads east from the last spot of a row.
            *costs.last_mut().expect("the goal's column is in every row") &= 0b1111;
        }
        Ok(Self { puzzle, cols, goal: puzzle.goal.0 / 3 * cols + puzzle.goal.1 / 3, costs })
    }

    pub(crate) fn spots(&self) -> usize {
        self.costs.len()
    }

    /// The holes it takes to close a spot: 0 for a hole, 1 for floor, or [`UNCUTTABLE`].
    #[inline]
    pub(crate) fn spot_cost(&self, spot: usize) -> u8 {
        self.costs[spot] & 0b11
    }

    #[inline]
    pub(crate) fn is_start(&self, spot: usize) -> bool {
        self.spot_cost(spot) == UNCUTTABLE
    }

    /// The holes it takes to close the pair in `direction`. It is 0 at the edge of the board.
    #[inline]
    pub(crate) fn pair_cost(&self, spot: usize, direction: usize) -> u8 {
        // A pair is stored with the spot to its north or west. At the edge, that spot is out of
        // range, or it is the last of a row and has cost 0 to its east.
        let owner = if direction % 2 == 0 { spot } else { self.step(spot, direction) };
        let shift = 2 + (direction & 2); // 2 for south and north, 4 for east and west
        self.costs.get(owner).map_or(0, |costs| costs >> shift & 0b11)
    }

    /// The next spot in `direction`. It is valid only if the cost of that pair is not 0.
    #[inline]
    pub(crate) fn step(&self, spot: usize, direction: usize) -> usize {
        match direction {
            SOUTH => spot + self.cols,
            NORTH => spot.wrapping_sub(self.cols),
            EAST => spot + 1,
            _ => spot.wrapping_sub(1),
        }
    }

    /// The row and column of a spot on the board.
    pub(crate) fn cell(&self, spot: usize) -> (usize, usize) {
        (
            spot / self.cols * 3 + self.puzzle.goal.0 % 3,
            spot % self.cols * 3 + self.puzzle.goal.1 % 3,
        )
    }

    /// The floor cells of the pair in `direction`.
    pub(crate) fn pair_floor(
        &self,
        spot: usize,
        direction: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        between(self.cell(spot), self.cell(self.step(spot, direction)))
            .into_iter()
            .filter(|&(row, col)| self.puzzle.cell(row, col) == Cell::Floor)
    }
}

/// The two cells on which the block lies between two neighbouring spots.
fn between(from: (usize, usize), to: (usize, usize)) -> [(usize, usize); 2] {
    [(from, to), (to, from)].map(|(near, far)| ((2 * near.0 + far.0) / 3, (2 * near.1 + far.1) / 3))
}
