//! A game of Simon Tatham's Flip: every cell of a grid is a button, with a reach of its own.

use std::io::{self, Write};

use grid_core::{Bits, DigitGrid, Error};

use super::symmetry::{self, Symmetry};
use super::{Geometry, check_no_pattern};
use crate::picture::Picture;
use crate::rules::Rules;

/// A square matrix, row by row: bit `cell` of row `button` is set if the button reaches the cell.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FlipMatrix(pub(crate) Bits);

impl Geometry for FlipMatrix {
    fn check(&self, board: &Picture, rules: &Rules) -> Result<(), Error> {
        grid_core::require!(
            board.len().checked_pow(2) == Some(self.0.len()),
            "the board does not have the size of the game ID's matrix"
        );
        check_no_pattern(rules)
    }

    fn reach(&self, board: &Picture, place: usize) -> Vec<usize> {
        self.0.slice(place * board.len(), board.len()).ones().collect()
    }

    fn reach_in_words(&self) -> &'static str {
        "the cells that the game ID gives for its button"
    }

    fn wires(&self, _: &Picture) -> usize {
        self.0.count_ones() as usize
    }

    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a> {
        Box::new(symmetry::of_grid(board, false))
    }

    fn write(&self, board: &Picture, _: &Rules, _: bool, out: &mut dyn Write) -> io::Result<()> {
        let (height, width) = board.size();
        let lit = board.cells().map(|state| state == Some(1)).collect();
        writeln!(out, "{width}x{height}:{},{}", hexadecimal(&self.0), hexadecimal(&lit))
    }
}

/// Four bits a digit, with the first bit as the most significant.
fn hexadecimal(bits: &Bits) -> String {
    let digit = |start| {
        let nibble = bits.word_at(start).reverse_bits() >> 60;
        char::from(b"0123456789abcdef"[nibble as usize])
    };
    (0..bits.len()).step_by(4).map(digit).collect()
}
