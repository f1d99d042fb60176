//! The cells that a press reaches on a picture.

use std::str::FromStr;

use grid_core::{Error, require};
use itertools::Itertools;

/// The longest side of a stencil.
const MAX_SIDE: usize = 9;

/// The name of a stencil, its rows, and what it reaches.
const NAMED: [(&str, &str, &str); 4] = [
    ("plus", "010/111/010", "its cell and the four next to it"),
    ("x", "101/010/101", "its cell and the four diagonally next to it"),
    ("square", "111/111/111", "its cell and the eight around it"),
    ("knight", "01010/10001/00100/10001/01010", "its cell and those a knight's move away"),
];

pub(crate) const PLUS: [(isize, isize); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];
/// A cell and its six neighbours, in doubled columns.
pub(crate) const HEX: [(isize, isize); 7] =
    [(-1, -1), (-1, 1), (0, -2), (0, 0), (0, 2), (1, -1), (1, 1)];

/// The cells that a press reaches on a picture. It parses from a name, or from a stencil with odd
/// sides of at most 9, centred on the pressed cell, such as `010/101/010`.
///
/// | Name | The pressed cell, and |
/// |---|---|
/// | `plus`, the default | its four neighbours |
/// | `x` | its four diagonal neighbours |
/// | `square` | all eight neighbours |
/// | `knight` | the cells a knight's move away |
/// | `row-column` | its whole row and column, past any missing cells |
/// | `hex` | its six neighbours on a [hex board](Self::is_hex) |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Rows down and columns right of the pressed cell, in reading order.
    Stencil(Vec<(isize, isize)>),
    RowColumn,
    Hex,
}

impl Pattern {
    /// Whether this is `hex`. The [`Picture`](crate::Picture) of a hex board has doubled columns:
    /// its cells stand in every second column, alternating from row to row, and the rest is
    /// missing. `_1_1_/1_1_1/_1_1_` is a hexagon of seven cells.
    pub fn is_hex(&self) -> bool {
        self.0 == Kind::Hex
    }

    pub(crate) fn is_plus(&self) -> bool {
        matches!(&self.0, Kind::Stencil(offsets) if *offsets == PLUS)
    }
}

/// The name of the stencil with these offsets, and what it reaches.
pub(crate) fn in_words(offsets: &[(isize, isize)]) -> (&'static str, &'static str) {
    if offsets == HEX {
        return ("hex", "its cell and the six around it");
    }
    let stencil = Pattern(Kind::Stencil(offsets.into()));
    let named = NAMED.iter().find(|named| named.0.parse().ok().as_ref() == Some(&stencil));
    named
        .map_or(("a drawn", "the same pattern of cells around each button"), |&(name, _, words)| {
            (name, words)
        })
}

impl Default for Pattern {
    fn default() -> Self {
        Self(Kind::Stencil(PLUS.into()))
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stencil = match text {
            "row-column" => return Ok(Self(Kind::RowColumn)),
            "hex" => return Ok(Self(Kind::Hex)),
            _ => NAMED.iter().find(|named| named.0 == text).map_or(text, |named| named.1),
        };
        let rows = stencil.split(['/', '|']).collect_vec();
        let (height, width) = (rows.len(), rows[0].len());
        require!(
            rows.iter()
                .all(|row| row.len() == width && row.bytes().all(|b| b == b'0' || b == b'1')),
            "expected plus, x, square, knight, row-column, hex, or equal rows of 0 and 1 such as \
             010/101/010"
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
        Ok(Self(Kind::Stencil(offsets)))
    }
}
