//! A valid puzzle, and playing it.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use decoder::Matrix;
use grid_core::{BitGrid, DigitGrid, Error, InputError, memory, require};
use itertools::{Itertools, iproduct};

use crate::geometry::symmetry::Symmetry;
use crate::geometry::{self, Geometry, Layout};
use crate::picture::Picture;
use crate::rules::{self, Goal, Rules};

/// The memory for one entry of the matrix: in its row, in its column, and room for those to grow.
const WIRE_BYTES: usize = 16;
/// The memory for one button: its lists, and its rows at the start of the elimination.
const BUTTON_BYTES: usize = 512;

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
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) rules: Arc<Rules>,
    /// Behind one pointer, since a batch holds millions of puzzles that have none.
    pub(crate) notes: Option<Arc<Notes>>,
}

/// What the reader noticed about a text. The first puzzle of the text holds it.
#[derive(Debug)]
pub(crate) struct Notes {
    pub(crate) warnings: Vec<InputError>,
    pub(crate) is_plain_picture: bool,
}

impl Rules {
    /// The board of this size with every cell in state 0.
    pub(crate) fn blank_board(&self, rows: usize, cols: usize) -> Result<Picture, Error> {
        self.check_size(rows, cols, false)?;
        memory::ensure((rows * cols).div_ceil(8))?;
        Ok(Geometry::of_picture(self).blank_board(rows, cols))
    }
}

impl Puzzle {
    /// The most cells in a picture, unless it is a plain board: that has the limits of [`BitGrid`].
    pub const MAX_CELLS: usize = rules::MAX_CELLS;
    /// The most buttons in a list, and the most lights.
    pub const MAX_BUTTONS: usize = geometry::MAX_BUTTONS;

    /// The puzzle in which each cell of `board` is a button.
    ///
    /// # Errors
    /// If the board is empty or past the limits, or it and the rules don't agree.
    pub fn from_picture(board: Picture, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Self::new(board, Arc::new(Geometry::of_picture(&rules)), Arc::new(rules))
    }

    /// The puzzle with every cell in `state`. Its size comes from the rules: from their shape, their
    /// graph or their goal board.
    ///
    /// # Errors
    /// If the rules give no size or don't agree with each other, or there is no such state.
    pub fn filled(state: u8, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        require!(state < rules.states, "there is no state {state} among {} states", rules.states);
        let blank = match (&rules.goal, rules.notation.shape) {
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
        Self::new(lights, Arc::new(Geometry::of_list(buttons)), Arc::new(rules))
    }

    /// Checks that the board, the geometry and the rules agree. The rules alone are already checked.
    pub(crate) fn new(
        board: Picture,
        geometry: Arc<Geometry>,
        rules: Arc<Rules>,
    ) -> Result<Self, Error> {
        let (rows, cols) = board.size();
        geometry.check(&board, &rules)?;
        require!(board.missing().count() < board.len(), "every cell of the board is missing");
        if let Goal::Board(goal) = &rules.goal {
            require!(
                goal.has_shape_of(&board),
                "the goal board must have the puzzle's shape: {rows}x{cols}, with the same cells \
                 missing"
            );
        }
        check_states(&board, &rules)?;
        Ok(Self { board, geometry, rules, notes: None })
    }

    /// The same buttons and rules, with the cells in other states.
    ///
    /// # Errors
    /// Unless `board` has the size and the missing cells of this one, and only states that exist.
    pub fn with_board(&self, board: Picture) -> Result<Self, Error> {
        self.check_position(&board)?;
        Ok(Self { board, notes: None, ..self.clone() })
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

    /// Whether the board stood in its text as a plain picture, row for row, so that drawing it would
    /// tell the user nothing. In a batch, only the first puzzle knows. True if there was no text.
    pub(crate) fn was_plain_picture(&self) -> bool {
        self.notes.as_ref().is_none_or(|notes| notes.is_plain_picture)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The row and column of each button, in reading order.
    pub fn buttons(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let (rows, cols) = self.plan_size();
        iproduct!(0..rows, 0..cols).filter(|&at| self.geometry.has_button(&self.board, at))
    }

    /// The row and column of each cell that a button changes, in reading order.
    ///
    /// # Errors
    /// If there is no such button.
    pub fn reach(&self, row: usize, col: usize) -> Result<Vec<(usize, usize)>, Error> {
        Ok(self.effect(row, col)?.into_iter().map(|(cell, _)| self.board.place(cell)).collect())
    }

    /// Presses a button once.
    ///
    /// # Errors
    /// If there is no such button.
    ///
    /// # Complexity
    /// O(reach) on a full board of two states, and O(cells) on another.
    pub fn press(&mut self, row: usize, col: usize) -> Result<(), Error> {
        let (states, step) = (self.rules.states, self.rules.step());
        let effect = self.effect(row, col)?.into_iter();
        self.board.add(effect.map(|(cell, amount)| (cell, amount as u8 * step % states)), states);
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

    /// Where the lights and the buttons are drawn.
    pub fn layout(&self) -> Layout {
        self.geometry.layout
    }

    /// Whether this is a button list, whose buttons are separate from the lights.
    pub fn is_list(&self) -> bool {
        self.layout() == Layout::List
    }

    /// The different boards that this one becomes under the symmetries that keep the puzzle's
    /// shape, wiring and goal, starting with itself. All of them take equally many presses.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(cells · log cells) for each mirror, turn and shift of the board.
    pub fn symmetric_boards(&self) -> Result<Vec<Picture>, Error> {
        let matrix = self.matrix()?;
        let mut boards = Vec::new();
        for symmetry in self.kept(self.geometry.symmetries(&self.board), &matrix) {
            let board = symmetry.apply(&self.board);
            if !boards.contains(&board) {
                memory::ensure(board.len())?;
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// Those of `symmetries` that keep the goal, and move the buttons of `matrix` onto each other.
    pub(crate) fn kept(
        &self,
        symmetries: impl Iterator<Item = Symmetry>,
        matrix: &Matrix,
    ) -> impl Iterator<Item = Symmetry> {
        let effects = (0..matrix.columns()).map(|button| matrix.column(button).collect_vec());
        let effects = effects.sorted_unstable().collect_vec();
        symmetries.filter(move |symmetry| {
            if let Goal::Board(goal) = &self.rules.goal
                && symmetry.apply(goal) != *goal
            {
                return false;
            }
            let moved = effects.iter().map(|effect| symmetry.moved_effect(effect.iter().copied()));
            moved.sorted_unstable().zip(&effects).all(|(moved, effect)| moved == *effect)
        })
    }

    /// What the button in `row` and `col` adds to each cell that it reaches.
    fn effect(&self, row: usize, col: usize) -> Result<Vec<(usize, u16)>, Error> {
        require!(
            self.geometry.has_button(&self.board, (row, col)),
            "there is no button at ({row}, {col}), counted from 0"
        );
        Ok(self.geometry.wiring.effect(&self.board, row * self.plan_size().1 + col))
    }

    /// The wiring, written out: a row for each cell, and a column for each of [`Self::buttons`].
    pub(crate) fn matrix(&self) -> Result<Matrix, Error> {
        let (rows, cols) = self.plan_size();
        let wire_bytes = self.geometry.wiring.wires(&self.board).saturating_mul(WIRE_BYTES);
        memory::ensure(wire_bytes.saturating_add((rows * cols).saturating_mul(BUTTON_BYTES)))?;
        if u32::try_from(self.board.len()).is_err() {
            return Err(Error::OutOfMemory);
        }
        let mut matrix = Matrix::new(self.rules.states.into(), self.board.len());
        for (row, col) in self.buttons() {
            let effect = self.geometry.wiring.effect(&self.board, row * cols + col);
            matrix.push_column(effect.into_iter().map(|(cell, amount)| (cell as u32, amount)));
        }
        if self.geometry.is_regular() {
            matrix.set_places(self.buttons().map(|(row, col)| (row as u32, col as u32)).collect());
        }
        Ok(matrix)
    }

    /// `board`, after each button of `matrix` is pressed as often as `presses` says.
    pub(crate) fn played(
        &self,
        matrix: &Matrix,
        board: &Picture,
        presses: impl Iterator<Item = u8>,
    ) -> Picture {
        let (modulus, step) = (u32::from(self.rules.states), u32::from(self.rules.step()));
        let mut states = board.cells().map(|state| u32::from(state.unwrap_or(0))).collect_vec();
        for (button, times) in presses.enumerate().filter(|&(_, times)| times > 0) {
            for (cell, amount) in matrix.column(button) {
                states[cell as usize] += u32::from(times) * u32::from(amount) * step;
            }
        }
        board.with_digits(|cell| (states[cell] % modulus) as u8)
    }

    /// The rows and columns of a plan.
    pub(crate) fn plan_size(&self) -> (usize, usize) {
        self.geometry.plan_size(&self.board)
    }

    /// The plan that presses each button as often as `presses` says, in order.
    pub(crate) fn plan_of(&self, presses: &[u8]) -> Picture {
        let (rows, cols) = self.plan_size();
        if presses.len() == rows * cols {
            return Picture::from_digits((rows, cols), presses);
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
        if self.rules.states == 2 && self.geometry.wiring.is_plus() {
            self.board.as_bits()
        } else {
            None
        }
    }

    /// Whether the two differ only in the states of their cells.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.board.has_shape_of(&other.board)
            && self.rules == other.rules
            && self.geometry == other.geometry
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
