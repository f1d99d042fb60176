//! Geometries: how the buttons of a puzzle are wired to its cells, and where they are drawn.
//!
//! The rest of the crate sees a geometry only through [`Geometry`], so a new one is one file here.
//!
//! Cells are numbered in the reading order of the board. A button is numbered by its *place*, in
//! the reading order of a plan. A missing cell keeps its number, and has no button.

pub(crate) mod flip;
pub(crate) mod hex;
pub(crate) mod list;
pub(crate) mod row_column;
pub(crate) mod stencil;
pub(crate) mod symmetry;
pub(crate) mod vertices;

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::RefUnwindSafe;

use grid_core::{BitGrid, DigitGrid, Error};
use itertools::Itertools;

use crate::picture::Picture;
use crate::rules::Rules;
use symmetry::Symmetry;

/// A way to wire buttons to cells. Each method gets the board, for its size and its missing cells,
/// so one geometry can serve many boards.
pub(crate) trait Geometry: Comparable + Debug + Send + Sync + RefUnwindSafe {
    /// Checks that this geometry suits `board` and `rules`.
    fn check(&self, board: &Picture, rules: &Rules) -> Result<(), Error>;

    /// The board of a size that a user gives as `HxW`, with every cell in state 0. The size must
    /// have passed [`Rules::check_size`].
    fn blank_board(&self, rows: usize, cols: usize) -> Picture {
        BitGrid::new(rows, cols).into()
    }

    /// The cells that the button at `place` changes, in rising order.
    fn reach(&self, board: &Picture, place: usize) -> Vec<usize>;

    /// The end of the sentence "A press reaches…".
    fn reach_in_words(&self) -> &'static str;

    /// An upper bound on the lengths of all reaches together, for a check of the memory.
    fn wires(&self, board: &Picture) -> usize;

    /// Whether a button's row and column, modulo the number of states, give its class for the class
    /// search. That is so if all buttons reach the same pattern. A wrong answer costs only time.
    fn has_classes(&self) -> bool {
        false
    }

    /// Every way to move the board's cells onto each other that may keep the wiring.
    fn symmetries<'a>(&self, board: &'a Picture) -> Box<dyn Iterator<Item = Symmetry> + 'a>;

    /// The number of buttons, if they are drawn in a row of their own and not on the cells.
    fn separate_buttons(&self) -> Option<usize> {
        None
    }

    /// Whether a press reaches a cell and its four neighbours, with no wrap.
    fn is_plus(&self) -> bool {
        false
    }

    /// Writes the puzzle as text that reads back under the same `rules`.
    fn write(
        &self,
        board: &Picture,
        rules: &Rules,
        is_one_line: bool,
        out: &mut dyn Write,
    ) -> io::Result<()>;
}

/// `==` for values whose type is known only at run time. Every type with `Eq` has it.
pub(crate) trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Eq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other| std::ptr::eq(self, other) || self == other)
    }
}

/// Checks that `rules` say nothing about the reach of a press, for a wiring that is given in full.
fn check_no_pattern(rules: &Rules) -> Result<(), Error> {
    grid_core::require!(
        !rules.torus && rules.pattern.is_none(),
        "a torus and a pattern apply to pictures only, and this puzzle gives its own buttons"
    );
    grid_core::require!(
        rules.graph.is_none(),
        "this puzzle gives its own buttons, so it takes no graph"
    );
    Ok(())
}

/// Writes a line for each row, or all rows on one line with `/` between them.
fn write_picture(
    board: &Picture,
    rules: &Rules,
    is_one_line: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if rules.symbols.is_none() && !is_one_line {
        return board.write(out);
    }
    writeln!(out, "{}", rows_text(board, rules, if is_one_line { "/" } else { "\n" }))
}

/// The rows of `board` in the symbols of `rules`, with `separator` between them.
fn rows_text(board: &Picture, rules: &Rules, separator: &str) -> String {
    let (rows, cols) = board.size();
    let symbol = |row, col| board.digit(row, col).map_or("_", |state| rules.get_symbol(state));
    (0..rows).map(|row| (0..cols).map(|col| symbol(row, col)).collect::<String>()).join(separator)
}
