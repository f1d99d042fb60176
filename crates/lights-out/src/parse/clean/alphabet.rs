//! The cells of a picture, one character each.

use grid_core::Error;
use grid_core::text::{Alphabet, Mark, Scanner, Symbol};

use crate::parse::words::expected_cell;
use crate::rules::{MAX_CELLS, Rules};

pub(super) const ROWS_HELP: &str =
    "end each row with a new line or `/`, as in 101/010/101, or use brackets: [1 0 1; 0 1 0]";

/// Reads states 0 and 1 as bits, and notes the other cells on the side.
pub(super) struct Cells<'a> {
    pub(super) rules: &'a Rules,
    pub(super) in_brackets: bool,
    /// The number and the state of each cell that is missing or above state 1.
    pub(super) others: Vec<(usize, Option<u8>)>,
    /// Whether a digit was seen, and the first other default symbol with its number and its place.
    pub(super) has_digit: bool,
    pub(super) first_sign: Option<(char, usize, Mark)>,
    /// The last symbol of states 0 and 1. The reader takes more such cells without asking.
    spellings: [Option<char>; 2],
    /// The first places in this picture where it changed: from, to, the state and the cell's number.
    pub(super) changes: Vec<(char, char, u8, usize, Mark)>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            in_brackets: false,
            others: Vec::new(),
            has_digit: false,
            first_sign: None,
            spellings: [None; 2],
            changes: Vec::new(),
        }
    }
}

impl Alphabet for Cells<'_> {
    #[inline]
    fn decode(&mut self, c: char, index: usize, scanner: &Scanner) -> Result<Symbol, Error> {
        let state = self.rules.state_of(c.encode_utf8(&mut [0; 4]));
        if c.is_ascii_digit() {
            self.has_digit = true;
        } else if state.is_some() && self.rules.notation.symbols.is_none() {
            self.first_sign.get_or_insert((c, index, scanner.mark()));
        }
        match state {
            Some(state @ (0 | 1)) => {
                // Each state may change once between two pictures, so a third change is inside one.
                if let Some(last) = self.spellings[usize::from(state)].replace(c)
                    && last != c
                    && self.changes.len() < 3
                {
                    self.changes.push((last, c, state, index, scanner.mark()));
                }
                return Ok(Symbol::Common(state));
            }
            None if matches!(c, '/' | '|') => {
                let help = "`/` and `|` only stand between rows";
                return Err(scanner.expected(expected_cell(self.rules)).with_help(help));
            }
            None if c != '_' => return Err(scanner.expected(expected_cell(self.rules))),
            _ => {}
        }
        if index >= MAX_CELLS {
            self.rules.check_size(1, MAX_CELLS + 1, true).map_err(|error| scanner.error(error))?;
        }
        self.others.push((index, state));
        Ok(Symbol::Rare(0))
    }

    #[inline]
    fn ends_row(&self, c: char) -> bool {
        matches!(c, '/' | '|') || (self.in_brackets && matches!(c, ';' | ']'))
    }

    fn rows_help(&self) -> &'static str {
        ROWS_HELP
    }
}
