//! The classes and symmetries of a rectangle, for tests on plain boards.

use base::Bits;
use itertools::iproduct;

use super::symmetry::{Permutation, Symmetry};

pub(super) fn class_of(row: usize, col: usize) -> u8 {
    (row % 2 * 2 + col % 2) as u8
}

/// A rectangle's size, and three bits: whether to mirror its columns, to mirror its rows, and to
/// transpose it first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion((usize, usize), u8);

impl Motion {
    pub(super) fn all(size: (usize, usize)) -> impl Iterator<Item = Self> {
        (1..if size.0 == size.1 { 8 } else { 4 }).map(move |bits| Self(size, bits))
    }

    pub(super) fn source(self, (row, col): (usize, usize)) -> (usize, usize) {
        let Self((rows, cols), bits) = self;
        let (row, col) = if bits & 4 > 0 { (col, row) } else { (row, col) };
        (
            [row, rows - 1 - row][usize::from(bits / 2 % 2)],
            [col, cols - 1 - col][usize::from(bits % 2)],
        )
    }
}

impl Symmetry {
    /// The motions that keep the position whose lights are `is_lit`.
    pub(super) fn all(
        size @ (rows, cols): (usize, usize),
        is_lit: impl Fn((usize, usize)) -> bool,
        nullity: usize,
        plan: impl Fn(u128) -> Bits,
    ) -> Vec<Self> {
        let mut permutations = Vec::new();
        for motion in Motion::all(size) {
            if iproduct!(0..rows, 0..cols).all(|cell| is_lit(cell) == is_lit(motion.source(cell))) {
                let source = move |cell| motion.source((cell / cols, cell % cols));
                let number: Permutation =
                    Box::new(move |cell| source(cell).0 * cols + source(cell).1);
                let corners = [0, 1, cols, cols + 1].map(source);
                permutations.push((number, corners.map(|(row, col)| class_of(row, col))));
            }
        }
        Self::on_choices(permutations, nullity, plan)
    }
}
