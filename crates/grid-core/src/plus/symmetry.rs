//! The classes of a rectangle's cells, and its mirrors and turns, as the search takes them.

use decoder::search::bit_plans::{CLASSES, Permutation};
use itertools::iproduct;

/// The class of a cell, by the parity of its row and column. On a plain board, each class usually
/// depends on only half of the kernel.
#[inline]
pub(super) fn class_of(row: usize, col: usize) -> u8 {
    (row % 2 * 2 + col % 2) as u8
}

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

    /// The mirrors that make all the motions: left to right, top to bottom, and a square's transpose.
    pub(super) fn mirrors(size: (usize, usize)) -> impl Iterator<Item = Self> {
        Self::all(size).filter(|motion| {
            u8::from(motion.transposes)
                + u8::from(motion.mirrors_rows)
                + u8::from(motion.mirrors_cols)
                == 1
        })
    }

    /// The cell whose value the motion brings to `cell`.
    pub(super) fn source(self, cell: (usize, usize)) -> (usize, usize) {
        let (rows, cols) = self.size;
        let (row, col) = if self.transposes { (cell.1, cell.0) } else { cell };
        let row = if self.mirrors_rows { rows - 1 - row } else { row };
        let col = if self.mirrors_cols { cols - 1 - col } else { col };
        (row, col)
    }

    /// [`Self::source`], for cells that are numbered in reading order.
    pub(super) fn permutation(self) -> Permutation {
        let cols = self.size.1;
        Box::new(move |cell| {
            let (row, col) = self.source((cell / cols, cell % cols));
            row * cols + col
        })
    }

    /// For each class, the class whose cells the motion brings there.
    pub(super) fn class_sources(self) -> [u8; CLASSES] {
        // Two more rows and columns change no parity, and give even a thin board every class.
        let padded = Self { size: (self.size.0 + 2, self.size.1 + 2), ..self };
        std::array::from_fn(|class| {
            let (row, col) = padded.source((class / 2, class % 2));
            class_of(row, col)
        })
    }
}
