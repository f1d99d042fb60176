//! The symbols of a picture.

use grid_core::text::{Alphabet, Scanner, Symbol, escaped};
use grid_core::{Error, Suggestion};

use crate::rules::{MAX_CELLS, Rules};

pub(super) const ROWS_HELP: &str =
    "end each row with a new line or `/`, as in 101/010/101, or use brackets: [1 0 1; 0 1 0]";

/// Reads states 0 and 1 as bits, and notes the other cells on the side.
pub(super) struct Symbols<'a> {
    pub(super) rules: &'a Rules,
    pub(super) in_brackets: bool,
    /// The number and the state of each cell that is missing or above state 1.
    pub(super) others: Vec<(usize, Option<u8>)>,
}

impl Symbols<'_> {
    /// The state that `c` stands for.
    #[inline]
    pub(super) fn state(&self, c: char) -> Option<u8> {
        let state = match (&self.rules.symbols, c) {
            (Some(symbols), _) => symbols.iter().position(|&symbol| symbol == c)? as u8,
            (None, '0'..='9') => c as u8 - b'0',
            (None, '.' | '-') => 0,
            (None, '#' | '*' | 'x' | 'X') => 1,
            _ => return None,
        };
        (state < self.rules.states).then_some(state)
    }

    #[cold]
    fn unknown(&self, c: char, scanner: &Scanner) -> Error {
        let highest = self.rules.states - 1;
        let error = match &self.rules.symbols {
            Some(symbols) => {
                return scanner.expected(format_args!(
                    "one of the symbols `{}`",
                    escaped(&String::from_iter(symbols))
                ));
            }
            None => scanner.expected(format_args!(
                "a cell (a digit up to {highest}, `.` or `-` for off, `#`, `*` or `x` for on, `_` \
                 for none)"
            )),
        };
        match c {
            '0'..='9' => error
                .with_help(format!("for more than {} states, give their number", highest + 1))
                .with_suggestion(Suggestion::default().set("states", c as u8 - b'0' + 1)),
            '/' | '|' => error.with_help("`/` and `|` only stand between rows; remove any border"),
            '\n' | '\0' | '\u{fffd}' | '[' | ']' | ';' => error,
            _ => error.with_help(
                "name the symbols of states 0, 1, ... in that order; or remove any title line",
            ),
        }
    }
}

impl Alphabet for Symbols<'_> {
    #[inline]
    fn decode(&mut self, c: char, index: usize, scanner: &Scanner) -> Result<Symbol, Error> {
        let cell = match self.state(c) {
            Some(state @ (0 | 1)) => return Ok(Symbol::Common(state)),
            None if c != '_' => return Err(self.unknown(c, scanner)),
            cell => cell,
        };
        if index >= MAX_CELLS {
            self.rules.check_size(1, MAX_CELLS + 1, true).map_err(|error| scanner.error(error))?;
        }
        self.others.push((index, cell));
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
