//! Mistyped cells. A game's levels can be solved, so an unsolvable one was usually copied wrongly.

mod plain;

use std::sync::Arc;
use std::time::Duration;

use decoder::Decoder;
use grid_core::search::{Budget, Search};
use grid_core::{DigitGrid, Error, SearchOptions, Stop, memory};
use itertools::{Either, Itertools};
use problem_kit::trace::{Cell, Mark, Outline, Trace, Window};

use crate::method;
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
    /// none if it is solvable already, or if no single change is enough. They are not sought
    /// for counters, or if the order of the presses matters.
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
        let unlimited = SearchOptions::default().time_limit(Duration::MAX);
        self.likely_typos_within(&unlimited)?.ok_or(Error::OutOfMemory)
    }

    /// Like [`Self::likely_typos`], but `None` if the search must stop before it has them all.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn likely_typos_within(&self, options: &SearchOptions) -> Result<Option<Vec<Typo>>, Error> {
        let Ok(amounts) = self.repairs(options)? else { return Ok(None) };
        let mut typos = Vec::new();
        memory::reserve(&mut typos, self.typos_of(&amounts).count())?;
        typos.extend(self.typos_of(&amounts));
        Ok(Some(typos))
    }

    /// For each cell, the least amount whose addition makes the board solvable, or 0 if none does.
    fn repairs(&self, options: &SearchOptions) -> Result<Result<Picture, Stop>, Error> {
        let Self { board, rules, .. } = self;
        let search = Search::start(options);
        if self.plain_board().is_some() {
            // The all-on board can always be solved, so both uniform goals give the same result.
            let change = &method::toggles(self, board)?[0];
            return Ok(plain::repairs(change, &search.budget())?.map(Picture::from));
        }
        if rules.are_ordered() || rules.counters {
            return Ok(Ok(board.with_digits(|_| 0)));
        }
        if rules.sizes.is_some() || rules.have_long_plans() {
            return self.repairs_by_trial(&search.budget());
        }
        // Presses that subtract reach the same boards as presses that add.
        let adding =
            Self { rules: Arc::new(rules.as_ref().clone().subtract(false)), ..self.clone() };
        let targets = adding.targets(&self.scales(), &board.position());
        let is_cell = |cell| self.wanted(0, cell).is_some();
        let amounts = self.matrix()?.repairs(&targets, &is_cell, &search.budget())?;
        Ok(amounts.map(|amounts| board.with_digits(|cell| amounts[cell] as u8)))
    }

    /// The same, by trying each state of each light. This works for lights of any sizes.
    fn repairs_by_trial(&self, budget: &Budget) -> Result<Result<Picture, Stop>, Error> {
        let decoder = Decoder::new(Arc::new(self.matrix()?), budget)?;
        let scales = self.scales();
        let is_solvable = |position: &[u32]| {
            self.targets(&scales, position).iter().any(|target| decoder.any_plan(target).is_some())
        };
        let mut position = self.board.position();
        let mut amounts = vec![0; position.len()];
        let sizes = if is_solvable(&position) { Vec::new() } else { self.sizes() };
        for (cell, size) in sizes.into_iter().enumerate() {
            let state = position[cell];
            for amount in 1..size {
                if let Err(stop) = budget.check() {
                    return Ok(Err(stop));
                }
                position[cell] = (state + amount) % size;
                if is_solvable(&position) {
                    amounts[cell] = amount;
                    break;
                }
            }
            position[cell] = state;
        }
        Ok(Ok(self.board.with_numbers(|cell| amounts[cell])))
    }

    /// The typos for the `amounts` that repair each cell.
    fn typos_of<'a>(&'a self, amounts: &'a Picture) -> impl Iterator<Item = Typo> + 'a {
        let cells = match amounts.as_bits() {
            Some(grid) => Either::Left(grid.bits().ones()),
            None => Either::Right(amounts.cells().positions(|amount| amount > Some(0))),
        };
        cells.map(|cell| {
            let (row, col) = self.board.place(cell);
            let sum =
                self.board.number_at(cell).unwrap_or(0) + amounts.number_at(cell).unwrap_or(0);
            Typo { row, col, state: (sum % u32::from(self.size_of(row, col).unwrap_or(1))) as u8 }
        })
    }
}

/// Adds the step that names the likely typos of an unsolvable puzzle. `look` draws a state.
pub(crate) fn explain(
    trace: &mut Trace,
    puzzle: &Puzzle,
    look: &dyn Fn(Option<u8>) -> Cell,
    options: &SearchOptions,
) -> Result<(), Error> {
    const OPENING: &str = "The last step proves that this board can't be solved.";
    let amounts = match puzzle.repairs(options)? {
        Ok(amounts) => amounts,
        Err(stop) => {
            let reason = format!("The search for a mistyped cell did not finish: {stop}.");
            trace.step(format!("{OPENING} {reason}"), []);
            return Ok(());
        }
    };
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
    let name = puzzle.geometry.light_name(&puzzle.board, (typo.row, typo.col));
    if puzzle.rules.states == 2 {
        return name;
    }
    format!("{name} to {}", puzzle.rules.state_name(typo.state))
}
