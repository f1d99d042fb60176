//! The mirrors and turns that keep a position, as maps of its choices.
//!
//! A *symmetry* of a position takes each plan to a plan with the same number of presses, its
//! *image*. A plan and its images form an *orbit*. A search may visit just one plan of each orbit,
//! if it offers all the images of its best plans. That is exact, whereas trying only the symmetric
//! plans is not.

use base::Bits;
use itertools::{Itertools, iproduct};

/// A square has this many symmetries, the identity included. So no orbit is longer.
pub(super) const MAX_ORBIT: usize = 8;

/// A mirror or turn of a rectangle: an optional transpose, and then up to two mirrors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    size: (usize, usize),
    transposes: bool,
    mirrors_rows: bool,
    mirrors_cols: bool,
}

impl Motion {
    /// The seven motions of a square, or the three of another rectangle, without the identity.
    pub(super) fn all(size: (usize, usize)) -> impl Iterator<Item = Self> {
        iproduct!([false, true], [false, true], [false, true])
            .skip(1)
            .map(move |(transposes, mirrors_rows, mirrors_cols)| Self {
                size,
                transposes,
                mirrors_rows,
                mirrors_cols,
            })
            .filter(move |motion| !motion.transposes || size.0 == size.1)
    }

    /// The cell whose value the motion brings to `cell`.
    pub(super) fn source(self, cell: (usize, usize)) -> (usize, usize) {
        let (rows, cols) = self.size;
        let (row, col) = if self.transposes { (cell.1, cell.0) } else { cell };
        let row = if self.mirrors_rows { rows - 1 - row } else { row };
        let col = if self.mirrors_cols { cols - 1 - col } else { col };
        (row, col)
    }
}

/// A motion that keeps the position. On choices it is an affine map.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    pub(super) motion: Motion,
    /// The image of choice 0.
    offset: u128,
    /// What each bit of a choice adds to the image.
    columns: Vec<u128>,
}

impl Symmetry {
    /// The symmetries of the position whose lights are `is_lit`, without the identity.
    ///
    /// `plan` gives the plan for a choice. Each direction must be the only one that changes its
    /// first cell, its *pivot*, and plan 0 must press no pivot. A plan's choice can then be read
    /// from the pivots.
    pub(super) fn all(
        (rows, cols): (usize, usize),
        is_lit: impl Fn((usize, usize)) -> bool,
        nullity: usize,
        plan: impl Fn(u128) -> Bits,
    ) -> Vec<Self> {
        let keeps_position = |motion: &Motion| {
            iproduct!(0..rows, 0..cols).all(|cell| is_lit(cell) == is_lit(motion.source(cell)))
        };
        let motions = Motion::all((rows, cols)).filter(keeps_position).collect_vec();
        if motions.is_empty() {
            return Vec::new();
        }
        let base = plan(0);
        let mut directions = (0..nullity).map(|index| plan(1 << index)).collect_vec();
        for direction in &mut directions {
            *direction ^= &base;
        }
        let pivots = directions.iter().filter_map(Bits::first_one).collect_vec();
        let choice_of_image = |motion: Motion, presses: &Bits| {
            let mut choice = 0;
            for (index, pivot) in pivots.iter().enumerate() {
                let (row, col) = motion.source((pivot / cols, pivot % cols));
                choice |= u128::from(presses.get(row * cols + col)) << index;
            }
            choice
        };
        let symmetry = |motion| Self {
            motion,
            offset: choice_of_image(motion, &base),
            columns: directions.iter().map(|presses| choice_of_image(motion, presses)).collect(),
        };
        motions.into_iter().map(symmetry).collect()
    }

    /// The choice of the image of plan `choice`.
    pub(super) fn image(&self, choice: u128) -> u128 {
        let mut image = self.offset;
        for (index, column) in self.columns.iter().enumerate() {
            if choice >> index & 1 == 1 {
                image ^= column;
            }
        }
        image
    }

    /// The signature of the source of a cell that has `signature`: the transpose of the linear map.
    pub(super) fn source_signature(&self, signature: u128) -> u128 {
        let mut source = 0;
        for (index, column) in self.columns.iter().enumerate() {
            source |= u128::from((signature & column).count_ones() % 2) << index;
        }
        source
    }
}
