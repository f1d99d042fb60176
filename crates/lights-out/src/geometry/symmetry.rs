//! Mirrors, turns and shifts of a board.

use grid_core::DigitGrid;
use itertools::{Itertools, iproduct};

use crate::picture::Picture;

/// A permutation of a board's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// For each cell, the cell that it moves to.
    images: Vec<usize>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The identity is one too.
    Turn,
    Mirror,
    /// Either of those, followed by a shift around a torus. These come after all others.
    Shift,
}

impl Symmetry {
    pub(crate) fn image(&self, cell: usize) -> usize {
        self.images[cell]
    }

    /// The cells of `picture` in reading order, after each has moved.
    pub(crate) fn moved_cells(&self, picture: &Picture) -> Vec<Option<u8>> {
        let mut cells = vec![None; picture.len()];
        for (cell, state) in picture.cells().enumerate() {
            if state.is_some() {
                cells[self.images[cell]] = state;
            }
        }
        cells
    }

    /// `picture`, with each cell moved.
    pub(crate) fn apply(&self, picture: &Picture) -> Picture {
        let mut cells = vec![None; picture.len()];
        for (cell, &image) in self.images.iter().enumerate() {
            cells[image] = picture.number_at(cell);
        }
        Picture::from_numbers(picture.size(), &cells)
    }
}

/// The mirrors and turns that map the cells of `board` onto each other, the identity first. On a
/// `torus`, each of them is also combined with every shift.
pub(super) fn of_grid(board: &Picture, torus: bool) -> impl Iterator<Item = Symmetry> + '_ {
    let (rows, cols) = board.size();
    let present = || board.cells().positions(|state| state.is_some()).map(|cell| board.place(cell));
    // Missing cells may pad a board on one side, so the mirrors are those of the bounding box.
    let ((top, bottom), (left, right)) = if torus {
        ((0, rows - 1), (0, cols - 1))
    } else {
        let ends = |lines: Vec<usize>| lines.into_iter().minmax().into_option().unwrap_or_default();
        let (rows, cols) = present().unzip();
        (ends(rows), ends(cols))
    };
    let (height, width) = (bottom + 1 - top, right + 1 - left);
    let shifts = if torus { iproduct!(0..rows, 0..cols) } else { iproduct!(0..1, 0..1) };

    let choices = iproduct!(shifts, [false, true], [false, true], [false, true]);
    choices.filter_map(move |((down, across), transposes, flips_rows, flips_cols)| {
        let is_possible = (!transposes || (height == width && height > 1))
            && (!flips_rows || height > 1)
            && (!flips_cols || width > 1);
        if !is_possible {
            return None;
        }
        let mut images = (0..board.len()).collect_vec();
        for cell in board.cells().positions(|state| state.is_some()) {
            let (row, col) = board.place(cell);
            let (mut row, mut col) = (row - top, col - left);
            if transposes {
                (row, col) = (col, row);
            }
            if flips_rows {
                row = height - 1 - row;
            }
            if flips_cols {
                col = width - 1 - col;
            }
            images[cell] = (top + (row + down) % height) * cols + left + (col + across) % width;
            // A cell may not land on a missing one.
            board.at(images[cell])?;
        }
        let kind = if down + across > 0 {
            Kind::Shift
        } else if transposes == (flips_rows == flips_cols) {
            Kind::Mirror
        } else {
            Kind::Turn
        };
        Some(Symmetry { images, kind })
    })
}

/// Those of the six turns of a honeycomb, each with and without a mirror, that map the cells of a
/// hex `board` onto each other. The identity comes first.
pub(super) fn of_honeycomb(board: &Picture) -> impl Iterator<Item = Symmetry> + '_ {
    let cells = board.cells().positions(|state| state.is_some()).collect_vec();
    let places = cells.iter().map(|&cell| board.place(cell));
    let places = places.map(|(row, col)| (row as isize, col as isize)).collect_vec();

    iproduct!([false, true], 0..6).filter_map(move |(mirrors, turns)| {
        let &(first_row, first_col) = places.first()?;
        let turned = |&(row, col): &(isize, isize)| {
            let (mut down, mut right) = (row - first_row, col - first_col);
            if mirrors {
                right = -right;
            }
            for _ in 0..turns {
                // A turn by 60 degrees, which takes (0, 2) to (1, 1), and (1, 1) to (1, −1).
                (down, right) = ((down + right) / 2, (right - 3 * down) / 2);
            }
            (down, right)
        };
        // If the shape is the same, its first cell in reading order belongs on the board's first.
        let (first_down, first_right) = places.iter().map(turned).min()?;
        let mut images = (0..board.len()).collect_vec();
        for (&cell, (down, right)) in cells.iter().zip(places.iter().map(turned)) {
            let image = (first_row + down - first_down, first_col + right - first_right);
            images[cell] = cells[places.binary_search(&image).ok()?];
        }
        Some(Symmetry { images, kind: if mirrors { Kind::Mirror } else { Kind::Turn } })
    })
}
