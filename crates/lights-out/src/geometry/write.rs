//! Puzzles and plans as text, in the notation of their geometry.

use std::fmt::Display;
use std::io::{self, Write};

use grid_core::{Bits, DigitGrid};
use itertools::Itertools;

use super::wiring::Wiring;
use super::{Geometry, Layout, hex};
use crate::picture::Picture;
use crate::rules::Rules;

impl Geometry {
    /// Writes the puzzle as text that reads back under the same `rules`.
    pub(crate) fn write(
        &self,
        board: &Picture,
        rules: &Rules,
        is_one_line: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (rows, cols) = board.size();
        let symbol = |state| rules.get_symbol(state);
        let row_text = |row| {
            (0..cols)
                .map(|col| board.digit(row, col).map_or("_", symbol))
                .join(if rules.have_words() { " " } else { "" })
        };
        match &self.wiring {
            Wiring::List(buttons) => {
                write!(
                    out,
                    "[{}]",
                    if rules.counters { symbol(0).repeat(cols) } else { row_text(0) }
                )?;
                for button in buttons {
                    write!(out, " ({})", button.iter().format(","))?;
                }
                if rules.counters {
                    write!(out, " {{{}}}", board.position().iter().format(","))?;
                }
                writeln!(out)
            }
            Wiring::Bits(matrix) => {
                let lit = board.cells().map(|state| state == Some(1)).collect();
                writeln!(out, "{cols}x{rows}:{},{}", hexadecimal(matrix), hexadecimal(&lit))
            }
            _ if is_one_line
                || (self.is_indented()
                    && (rules.have_words() || !hex::can_be_indented(board, rules))) =>
            {
                writeln!(out, "{}", (0..rows).map(row_text).format("/"))
            }
            _ if self.is_indented() => {
                (0..rows).try_for_each(|row| writeln!(out, "{}", hex::indented(board, row, symbol)))
            }
            _ if rules.notation.symbols.is_none() && !rules.have_words() => board.write(out),
            _ => writeln!(out, "{}", (0..rows).map(row_text).format("\n")),
        }
    }

    /// Whether rows are written as people type a hex board, unless they share one line.
    pub(crate) fn is_indented(&self) -> bool {
        self.layout == Layout::Honeycomb
    }

    /// The function that gives one row of a plan or a witness.
    pub(crate) fn row_writer<'a>(&self) -> fn(&'a Picture, usize) -> Box<dyn Display + 'a> {
        if self.is_indented() {
            |digits, row| match digits.is_spaced() {
                true => Box::new(digits.row_text(row)),
                false => Box::new(hex::indented(digits, row, |digit| digit)),
            }
        } else {
            |digits, row| Box::new(digits.row_text(row))
        }
    }

    /// The rows of a plan or a witness.
    pub(crate) fn rows(&self, digits: &Picture) -> Vec<String> {
        (0..digits.size().0).map(|row| self.row_writer()(digits, row).to_string()).collect()
    }

    /// Writes a line for each row of a plan.
    pub(crate) fn write_plan(&self, presses: &Picture, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_indented() {
            return presses.write(out);
        }
        self.rows(presses).iter().try_for_each(|row| writeln!(out, "{row}"))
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
