//! The cells that a press reaches on a picture.

use std::str::FromStr;

use grid_core::{Error, require};
use itertools::Itertools;

/// The longest side of a stencil.
const MAX_SIDE: usize = 9;

const PLUS: [(isize, isize); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

/// The cells that a press reaches on a picture. It parses from `plus`, `x`, `square`, or a stencil
/// with odd sides of at most 9, centred on the pressed cell, such as `010/101/010`.
///
/// The default is `plus`: the cell and its four neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Rows down and columns right of the pressed cell, in reading order.
    pub(crate) offsets: Vec<(isize, isize)>,
}

impl Pattern {
    pub(crate) fn is_plus(&self) -> bool {
        self.offsets == PLUS
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self { offsets: PLUS.into() }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stencil = match text {
            "plus" => "010/111/010",
            "x" => "101/010/101",
            "square" => "111/111/111",
            stencil => stencil,
        };
        let rows = stencil.split(['/', '|']).collect_vec();
        let (height, width) = (rows.len(), rows[0].len());
        require!(
            rows.iter()
                .all(|row| row.len() == width && row.bytes().all(|b| b == b'0' || b == b'1')),
            "expected plus, x, square, or equal rows of 0 and 1 such as 010/101/010"
        );
        require!(
            [height, width].iter().all(|side| side % 2 == 1 && *side <= MAX_SIDE),
            "a stencil's sides must be odd and at most {MAX_SIDE}, not {height}x{width}"
        );
        let mut offsets = Vec::new();
        for (row, text) in rows.iter().enumerate() {
            for col in text.bytes().positions(|b| b == b'1') {
                let down = row as isize - height as isize / 2;
                let right = col as isize - width as isize / 2;
                offsets.push((down, right));
            }
        }
        Ok(Self { offsets })
    }
}
