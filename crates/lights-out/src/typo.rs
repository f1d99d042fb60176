//! Mistyped cells. A game's levels can be solved, so an unsolvable one was usually copied wrongly.

use grid_core::text::escaped;
use grid_core::{DigitGrid, Error, memory};
use itertools::{Either, Itertools};
use problem_kit::trace::{Cell, Mark, Outline, Trace, Window};

use crate::fast::repair;
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The most cells that an explanation names in words. More would be hard to read.
const MAX_NAMED: usize = 8;

/// A cell whose change alone makes an unsolvable board solvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Typo {
    /// The cell's row, counted from 0.
    pub row: usize,
    /// The cell's column, counted from 0.
    pub col: usize,
    /// A state of this cell with which the board can be solved. If there are several, it is the
    /// first that follows the cell's own state, counting up and on from 0.
    pub state: u8,
}

impl Puzzle {
    /// The cells whose change alone would make the board solvable, in reading order. There are
    /// none if it is solvable already, or if no single change is enough.
    ///
    /// ```
    /// // Pressing the corner gives 11000/10000/…, but one light was left out.
    /// let puzzle: lights_out::Puzzle = "11000/00000/00000/00000/00000".parse()?;
    /// let typos = puzzle.likely_typos()?;
    /// assert!(typos.iter().any(|typo| (typo.row, typo.col, typo.state) == (1, 0, 1)));
    /// # Ok::<(), lights_out::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// One elimination, and a back-substitution for each generator of its kernel and each goal. On
    /// a plain board, O(cells / 64) times log cells + the lesser of the nullity and the cells found.
    pub fn likely_typos(&self) -> Result<Vec<Typo>, Error> {
        let amounts = repair::amounts(self)?;
        let mut typos = Vec::new();
        memory::reserve(&mut typos, self.typos_of(&amounts).count())?;
        typos.extend(self.typos_of(&amounts));
        Ok(typos)
    }

    /// The typos for the `amounts` that repair each cell.
    fn typos_of<'a>(&'a self, amounts: &'a Picture) -> impl Iterator<Item = Typo> + 'a {
        let cells = match amounts.as_bits() {
            Some(grid) => Either::Left(grid.bits().ones()),
            None => Either::Right(amounts.cells().positions(|amount| amount > Some(0))),
        };
        cells.map(|cell| {
            let (row, col) = self.board.place(cell);
            let sum = self.board.at(cell).unwrap_or(0) + amounts.at(cell).unwrap_or(0);
            Typo { row, col, state: sum % self.rules.states }
        })
    }
}

/// Adds the step that names the likely typos of an unsolvable puzzle. `look` draws a state.
pub(crate) fn explain(
    trace: &mut Trace,
    puzzle: &Puzzle,
    look: &dyn Fn(Option<u8>) -> Cell,
) -> Result<(), Error> {
    const OPENING: &str = "The last step proves that this board can't be solved.";
    let amounts = repair::amounts(puzzle)?;
    let named = puzzle.typos_of(&amounts).take(MAX_NAMED).collect_vec();
    let Some(first) = named.first() else {
        let advice = "If it comes from a game, check the rules as well as the cells.";
        trace.step(format!("{OPENING} No change to a single cell makes it solvable. {advice}"), []);
        return Ok(());
    };

    let count = puzzle.typos_of(&amounts).count();
    let cells = match count {
        1 => "the marked cell".into(),
        _ => format!("any one of these {count} cells"),
    };
    let mut names = named.iter().map(|typo| describe(puzzle, typo)).join("; ");
    if count > named.len() {
        names += &format!("; and {} more", count - named.len());
    }
    let window = Window::near(amounts.size(), (first.row, first.col));
    let scene = window.scene("Cells to check", |row, col| {
        let is_typo = amounts.digit(row, col) > Some(0);
        look(puzzle.board.digit(row, col)).marked(is_typo, Mark(Outline::Cross, "may be mistyped"))
    });
    trace.step(
        format!("{OPENING} A cell may be mistyped. Changing {cells} makes it solvable: {names}."),
        [scene],
    );
    Ok(())
}

/// The cell's name, and its new state unless there is only one other.
fn describe(puzzle: &Puzzle, typo: &Typo) -> String {
    let name = if puzzle.is_list() {
        format!("light {}", typo.col + 1)
    } else {
        puzzle.cell_name((typo.row, typo.col))
    };
    if puzzle.rules.states == 2 {
        return name;
    }
    format!("{name} to {}", escaped(puzzle.rules.get_symbol(typo.state)))
}
