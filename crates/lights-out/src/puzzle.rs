//! A valid puzzle, and playing it.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use grid_core::text::{escaped, place};
use grid_core::{BitGrid, DigitGrid, Error, InputError, memory, require};
use itertools::{Itertools, iproduct};

use crate::geometry::Geometry;
use crate::geometry::hex::{self, Hex};
use crate::geometry::list::{self, ButtonList};
use crate::geometry::row_column::RowColumn;
use crate::geometry::stencil::Stencil;
use crate::geometry::vertices::Vertices;
use crate::pattern::Kind;
use crate::picture::Picture;
use crate::rules::{self, Goal, Rules};

/// A board, its buttons and its rules.
///
/// A button is named by its row and column in a plan, counted from 0. On a picture, that is its
/// cell. The buttons of a list, and the vertices of a graph, are the columns of row 0.
///
/// ```
/// let mut puzzle: lights_out::Puzzle = "110/100/000".parse()?;
/// assert_eq!(puzzle.reach(0, 0)?, [(0, 0), (0, 1), (1, 0)]);
/// puzzle.press(0, 0)?;
/// assert!(puzzle.is_solved());
/// assert_eq!(puzzle.to_string(), "000\n000\n000\n");
/// # Ok::<(), lights_out::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Picture,
    pub(crate) geometry: Arc<dyn Geometry>,
    pub(crate) rules: Arc<Rules>,
    /// Behind one pointer, since a batch holds millions of puzzles that have none.
    pub(crate) warnings: Option<Arc<Vec<InputError>>>,
}

/// The geometry that `rules` give a picture.
pub(crate) fn picture_geometry(rules: &Rules) -> Arc<dyn Geometry> {
    if let Some(graph) = &rules.graph {
        return Arc::new(Vertices(graph.clone()));
    }
    match rules.pattern.clone().unwrap_or_default().0 {
        Kind::Stencil(offsets) => Arc::new(Stencil { offsets, torus: rules.torus }),
        Kind::RowColumn => Arc::new(RowColumn),
        Kind::Hex => Arc::new(Hex::new()),
    }
}

impl Rules {
    /// The board of this size with every cell in state 0.
    pub(crate) fn blank_board(&self, rows: usize, cols: usize) -> Result<Picture, Error> {
        self.check_size(rows, cols, false)?;
        memory::ensure((rows * cols).div_ceil(8))?;
        Ok(picture_geometry(self).blank_board(rows, cols))
    }
}

impl Puzzle {
    /// The most cells in a picture, unless it is a plain board: that has the limits of [`BitGrid`].
    pub const MAX_CELLS: usize = rules::MAX_CELLS;
    /// The most buttons in a list, and the most lights.
    pub const MAX_BUTTONS: usize = list::MAX_BUTTONS;

    /// The puzzle in which each cell of `board` is a button.
    ///
    /// # Errors
    /// If the board is empty or past the limits, or it and the rules don't agree.
    pub fn from_picture(board: Picture, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Self::new(board, picture_geometry(&rules), Arc::new(rules))
    }

    /// The puzzle with every cell in `state`. Its size comes from the rules: from their shape, their
    /// graph or their goal board.
    ///
    /// # Errors
    /// If the rules give no size or don't agree with each other, or there is no such state.
    pub fn filled(state: u8, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        require!(state < rules.states, "there is no state {state} among {} states", rules.states);
        let blank = match (&rules.goal, rules.shape) {
            (Goal::Board(goal), _) => goal.clone(),
            (_, Some((rows, cols))) => rules.blank_board(rows, cols)?,
            _ if rules.graph.is_some() => rules.blank_board(1, 1)?,
            _ => return Err(Error::Invalid("a board to fill needs a shape or a graph".into())),
        };
        Self::from_picture(blank.filled(state)?, rules)
    }

    /// The puzzle in which each button changes the `lights` that it lists, counted from 0.
    ///
    /// # Errors
    /// Unless `lights` is one full row, there is a button, each lists different lights of that
    /// row, the limits hold, and the rules have no torus, pattern or graph.
    pub fn from_buttons(
        lights: Picture,
        buttons: Vec<Vec<usize>>,
        rules: Rules,
    ) -> Result<Self, Error> {
        rules.check()?;
        let is_valid = |button: &Vec<usize>| {
            button.iter().all_unique() && button.iter().all(|&light| light < lights.len())
        };
        require!(
            buttons.iter().all(is_valid),
            "a button lists a light twice, or one that is not there"
        );
        Self::new(lights, Arc::new(ButtonList(buttons)), Arc::new(rules))
    }

    /// Checks that the board, the geometry and the rules agree. The rules alone are already checked.
    pub(crate) fn new(
        board: Picture,
        geometry: Arc<dyn Geometry>,
        rules: Arc<Rules>,
    ) -> Result<Self, Error> {
        let (rows, cols) = board.size();
        let missing = board.missing().count();
        require!(
            !rules.are_hex() || board.len() as u64 <= rules.max_cells(true),
            "the hex board is past the limit of {} cells, with the gaps between them counted",
            rules.max_cells(true)
        );
        rules.check_size(rows, cols, missing > 0)?;
        require!(missing < board.len(), "every cell of the board is missing");
        geometry.check(&board, &rules)?;
        if let Goal::Board(goal) = &rules.goal {
            require!(
                goal.has_shape_of(&board),
                "the goal board must have the puzzle's shape: {rows}x{cols}, with the same cells \
                 missing"
            );
        }
        check_states(&board, &rules)?;
        Ok(Self { board, geometry, rules, warnings: None })
    }

    /// The same buttons and rules, with the cells in other states.
    ///
    /// # Errors
    /// Unless `board` has the size and the missing cells of this one, and only states that exist.
    pub fn with_board(&self, board: Picture) -> Result<Self, Error> {
        self.check_position(&board)?;
        Ok(Self { board, warnings: None, ..self.clone() })
    }

    /// Checks that `board` is a position of this puzzle.
    pub(crate) fn check_position(&self, board: &Picture) -> Result<(), Error> {
        let (rows, cols) = self.board.size();
        require!(
            board.has_shape_of(&self.board),
            "the board must have the puzzle's shape: {rows}x{cols}, with the same cells missing"
        );
        check_states(board, &self.rules)
    }

    /// The state of each cell or light.
    pub fn board(&self) -> &Picture {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The row and column of each button, in reading order.
    pub fn buttons(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let (rows, cols) = self.plan_size();
        iproduct!(0..rows, 0..cols).filter(|&(row, col)| self.has_button(row, col))
    }

    /// The row and column of each cell that a button changes, in reading order.
    ///
    /// # Errors
    /// If there is no such button.
    pub fn reach(&self, row: usize, col: usize) -> Result<Vec<(usize, usize)>, Error> {
        Ok(self.reached_cells(row, col)?.into_iter().map(|cell| self.board.place(cell)).collect())
    }

    /// Presses a button once.
    ///
    /// # Errors
    /// If there is no such button.
    ///
    /// # Complexity
    /// O(reach) on a full board of two states, and O(cells) on another.
    pub fn press(&mut self, row: usize, col: usize) -> Result<(), Error> {
        let cells = self.reached_cells(row, col)?;
        self.board.add(&cells, self.rules.step(), self.rules.states);
        Ok(())
    }

    /// Whether the goal is reached.
    pub fn is_solved(&self) -> bool {
        self.wrong_cell(&self.board).is_none()
    }

    /// Writes the puzzle as text that reads back under the same rules.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.geometry.write(&self.board, &self.rules, false, &mut out)
    }

    /// Writes the puzzle on one line, as a batch has it.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_line(&self, mut out: impl Write) -> io::Result<()> {
        self.geometry.write(&self.board, &self.rules, true, &mut out)
    }

    fn reached_cells(&self, row: usize, col: usize) -> Result<Vec<usize>, Error> {
        require!(self.has_button(row, col), "there is no button at ({row}, {col}), counted from 0");
        Ok(self.geometry.reach(&self.board, row * self.plan_size().1 + col))
    }

    /// The rows and columns of a plan.
    pub(crate) fn plan_size(&self) -> (usize, usize) {
        self.geometry.separate_buttons().map_or(self.board.size(), |buttons| (1, buttons))
    }

    pub(crate) fn has_button(&self, row: usize, col: usize) -> bool {
        let (rows, cols) = self.plan_size();
        row < rows && col < cols && (self.is_list() || self.board.digit(row, col).is_some())
    }

    /// Whether this is a button list, whose buttons are separate from the lights.
    pub fn is_list(&self) -> bool {
        self.geometry.separate_buttons().is_some()
    }

    /// The cell in `row` and `col`, as a message names it: by its place, or as a vertex.
    pub(crate) fn cell_name(&self, (row, col): (usize, usize)) -> String {
        if let Some(graph) = &self.rules.graph {
            return format!("vertex `{}`", escaped(&graph.names()[col]));
        }
        if self.rules.are_hex() {
            let before = hex::written_columns(&self.board, row).filter(|&other| other < col);
            return format!("row {}, cell {}", row + 1, before.count() + 1);
        }
        place((row, col)).to_string()
    }

    /// The plan that presses each button as often as `presses` says, in order.
    pub(crate) fn plan_of(&self, presses: &[u8]) -> Picture {
        if self.is_list() {
            return Picture::from_fn(1, presses.len(), |_, button| Some(presses[button]));
        }
        let mut next = presses.iter().copied();
        self.board.with_digits(|_| next.next().unwrap_or(0))
    }

    /// The number of the only goal that `board` could be. A uniform one has the first cell's state.
    pub(crate) fn goal_number(&self, board: &Picture) -> u8 {
        if self.rules.goals() == 1 { 0 } else { board.cells().flatten().next().unwrap_or(0) }
    }

    /// The first cell of `board` that is not as the goal wants it.
    pub(crate) fn wrong_cell(&self, board: &Picture) -> Option<usize> {
        let goal = self.goal_number(board);
        let is_wrong = |cell, state| state != self.rules.goal_state(goal, cell);
        (0..board.len()).find(|&cell| board.at(cell).is_some_and(|state| is_wrong(cell, state)))
    }

    /// The lit cells, if the puzzle is the plain board.
    pub(crate) fn plain_board(&self) -> Option<&BitGrid> {
        if self.rules.states == 2 && self.geometry.is_plus() { self.board.as_bits() } else { None }
    }

    /// Whether the two differ only in the states of their cells.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.board.has_shape_of(&other.board)
            && self.rules == other.rules
            && (*self.geometry).equals(&*other.geometry)
    }
}

fn check_states(board: &Picture, rules: &Rules) -> Result<(), Error> {
    require!(board.highest_digit() < rules.states, "a cell is past state {}", rules.states - 1);
    Ok(())
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.is_same_game(other)
    }
}

impl Eq for Puzzle {}

/// The text of [`Puzzle::write`].
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
