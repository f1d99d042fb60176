//! What makes a reading doubtful. A doubtful text is still solved, and the user gets a warning.

use grid_core::text::{Scanner, escaped};
use grid_core::{DigitGrid, Error, Suggestion};

use crate::puzzle::Puzzle;
use crate::rules::Rules;

/// A row of 4 cells is a common puzzle, so a square number of cells is doubtful only from here up.
const LEAST_SQUARE: usize = 9;

pub(super) const ONE_BOARD: &str =
    "a blank line may separate boards here, but all the rows were read as one board";

/// The puzzles in a text, and the doubts about them.
pub(super) struct Reading {
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) doubts: Doubts,
    /// Whether the text shows the first board row for row.
    pub(super) is_plain_picture: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    BlankLine,
    SquareRow,
    MixedSymbols,
    Title,
    Header,
    Border,
    Spaces,
    Bits,
    OtherGrammar,
}

impl Doubt {
    /// Whether the other reading cuts the cells into boards in another way.
    pub(super) fn is_about_shape(self) -> bool {
        matches!(self, Self::BlankLine | Self::SquareRow | Self::MixedSymbols)
    }
}

/// The first warning of each kind.
#[derive(Default)]
pub(super) struct Doubts(pub(super) Vec<(Doubt, Error)>);

impl Doubts {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn add(&mut self, doubt: Doubt, warning: impl FnOnce() -> Error) {
        if self.0.iter().all(|(earlier, _)| *earlier != doubt) {
            self.0.push((doubt, warning()));
        }
    }

    /// Doubts a picture of one row whose cells would also make a square. `at` places a message.
    #[inline]
    pub(super) fn check_row(&mut self, puzzle: &Puzzle, at: impl FnOnce(String) -> Error) {
        let (rows, cols) = puzzle.board.size();
        if rows == 1
            && cols >= LEAST_SQUARE
            && cols.isqrt().pow(2) == cols
            && puzzle.rules.graph.is_none()
            && !puzzle.is_list()
        {
            self.add(Doubt::SquareRow, || {
                let side = cols.isqrt();
                at(format!("these {cols} cells were read as one row, not as a {side}x{side} board"))
            });
        }
    }
}

/// The warning for a board that has both digits and the default symbol `sign`.
pub(super) fn mixed_symbols(sign: char, is_mask: bool) -> String {
    let state = if matches!(sign, '.' | '-') { "an unlit" } else { "a lit" };
    if is_mask {
        format!(
            "this looks like a hexadecimal mask, but was read as cells, with `{sign}` as a lit one"
        )
    } else if sign == '*' {
        "digits and stars are mixed here, and the stars were read as lit cells".into()
    } else {
        format!("digits and symbols are mixed here, and each `{sign}` was read as {state} cell")
    }
}

/// The warning for a board that has two default symbols for one state.
pub(super) fn two_symbols(first: char, second: char, state: u8) -> String {
    let state = if state == 0 { "unlit" } else { "lit" };
    format!(
        "both `{first}` and `{second}` were read as {state} cells; if one is a frame, remove it"
    )
}

/// Notes the distances between the lines of rows. A board may have a blank line after every row,
/// but a blank line after only some of them suggests several boards.
#[derive(Default)]
pub(super) struct Spacing {
    last_line: Option<u64>,
    distance: Option<u64>,
}

impl Spacing {
    /// Notes `rows` more rows, of which the last is on `line`. Says whether the spacing is still even.
    #[inline]
    pub(super) fn add(&mut self, rows: u64, line: u64) -> bool {
        let Some(last_line) = self.last_line.replace(line) else { return true };
        let distance = if line - last_line <= rows { 1 } else { line - last_line };
        *self.distance.get_or_insert(distance) == distance
    }
}

/// The warning for a goal that is given by its number, when the symbols are other digits.
pub(super) fn about_goal(rules: &Rules) -> Option<Error> {
    let state = rules.notation.numbered_goal?;
    let shown = rules.get_symbol(state);
    let digit = state.to_string();
    let other = rules.notation.symbols.as_ref()?.state(&digit);
    if shown == digit || (other.is_none() && shown.parse::<u8>().is_err()) {
        return None;
    }
    let message = format!(
        "the goal is state {state}, counted from 0, which these symbols show as {}",
        escaped(shown)
    );
    let warning = Scanner::verbatim(&[][..], |start| Ok(start.error(message))).ok()?;
    let symbol = if other.is_some() { &digit } else { shown };
    let warning = warning.with_help("the goal can be named by its symbol, in place of its number");
    Some(warning.with_suggestion(Suggestion::default().set("goal-symbol", symbol)))
}
