//! A valid puzzle.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use grid_core::text::plural;
use grid_core::{BitGrid, DigitGrid, Error, InputError, memory, require};
use itertools::{Itertools, iproduct};

use crate::buttons;
use crate::geometry::{Geometry, Layout};
use crate::picture::Picture;
use crate::rules::{self, Goal, PerButton, Rules};

/// The highest cost of a button.
const MAX_COST: u32 = 1000;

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
    pub const MAX_BUTTONS: usize = buttons::MAX_BUTTONS;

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
        require!(
            u16::from(state) < rules.states,
            "there is no state {state} among {} states",
            rules.states
        );
        let blank = match (&rules.goal, rules.notation.shape) {
            (Goal::Board(goal), _) => goal.clone(),
            (_, Some((rows, cols))) => rules.blank_board(rows, cols)?,
            _ if rules.have_one_row() => rules.blank_board(1, 1)?,
            _ => {
                return Err(Error::Invalid(
                    "a board to fill needs a shape, a graph or buttons".into(),
                ));
            }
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

    /// The puzzle in which each button adds 1 to the counters that it lists, and they must rise from
    /// zero to `numbers`. The rules get [`Rules::counters`].
    ///
    /// # Errors
    /// As for [`Self::from_buttons`], and if a number is above 10⁹.
    pub fn from_counters(
        numbers: &[u32],
        buttons: Vec<Vec<usize>>,
        rules: Rules,
    ) -> Result<Self, Error> {
        require!(!numbers.is_empty(), "there must be at least one counter");
        let cells = numbers.iter().map(|&number| Some(number.min(u32::MAX - 1))).collect_vec();
        Self::from_buttons(
            Picture::from_numbers((1, numbers.len()), &cells),
            buttons,
            rules.counters(true),
        )
    }

    /// Checks that the board, the geometry and the rules agree. The rules alone are already checked.
    pub(crate) fn new(
        board: Picture,
        geometry: Arc<Geometry>,
        rules: Arc<Rules>,
    ) -> Result<Self, Error> {
        let board = geometry.in_shape(board);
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
        let puzzle = Self { board, geometry, rules, notes: None };
        if !puzzle.rules.are_classic() {
            require!(
                puzzle.rules.free.as_ref().is_none_or(|free| free.has_shape_of(&puzzle.board)),
                "the picture of the free lights must have the puzzle's shape"
            );
            puzzle.check_lists()?;
        }
        puzzle.check_states(&puzzle.board, "")?;
        Ok(puzzle)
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
        self.check_states(board, "")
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

    /// The number of states of the light in `row` and `col`. `None` for a missing cell or a counter.
    ///
    /// # Panics
    /// If there is no such row or column.
    pub fn size_of(&self, row: usize, col: usize) -> Option<u16> {
        self.board.digit(row, col).filter(|_| !self.rules.counters)?;
        let Some(sizes) = &self.rules.sizes else { return Some(self.rules.states) };
        Some(sizes[self.board.cells().take(row * self.board.size().1 + col).flatten().count()])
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

    /// The rows and columns of a plan.
    pub(crate) fn plan_size(&self) -> (usize, usize) {
        self.geometry.plan_size(&self.board)
    }

    /// One of `numbers` for each button, if they fit the plan.
    pub(crate) fn per_button(&self, numbers: &PerButton) -> Option<Vec<u32>> {
        let mut in_row = vec![0; self.plan_size().0];
        self.buttons().for_each(|(row, _)| in_row[row] += 1);
        numbers.fitted(&in_row)
    }

    /// Checks the rules that say something about each light or each button.
    fn check_lists(&self) -> Result<(), Error> {
        let Self { board, rules, .. } = self;
        if let Some(sizes) = &rules.sizes {
            let lights = board.len() - board.missing().count();
            require!(
                sizes.len() == lights,
                "`states` lists {} sizes, but the puzzle has {}",
                sizes.len(),
                plural(lights, "light")
            );
            let goal = board.with_digits(|cell| rules.goal_state(0, cell));
            self.check_states(&goal, "the goal for ")?;
        }
        for (name, numbers) in [("costs", &rules.costs), ("locked", &rules.locked)] {
            let Some(numbers) = numbers else { continue };
            let Some(numbers) = self.per_button(numbers) else {
                return Err(Error::Invalid(format!(
                    "`{name}` needs one value for each of the {}, laid out like a plan or in one row",
                    plural(self.buttons().count(), "button")
                )));
            };
            let is_cost = |number| (1..=MAX_COST).contains(number);
            require!(
                name != "costs" || numbers.iter().all(is_cost),
                "a cost is from 1 to {MAX_COST}"
            );
        }
        require!(
            !rules.lit_only || self.buttons().all(|at| self.geometry.light_of(board, at).is_some()),
            "`lit-only` needs a light for each button: on a picture, in a graph, or of the same name"
        );
        Ok(())
    }

    /// Checks that `board` has only states that exist. `whose` comes before the name of a light.
    fn check_states(&self, board: &Picture, whose: &str) -> Result<(), Error> {
        if self.rules.sizes.is_none() {
            let states = u32::from(self.rules.states);
            require!(
                self.rules.counters || board.highest() < states,
                "a cell is past state {}",
                states - 1
            );
            return Ok(());
        }
        for (cell, size) in self.sizes().into_iter().enumerate() {
            require!(
                board.number_at(cell) < Some(size) || self.rules.is_free(cell) && !whose.is_empty(),
                "{whose}{} is past its last state, which is {}",
                self.geometry.light_name(board, board.place(cell)),
                self.rules.state_name((size - 1) as u8)
            );
        }
        Ok(())
    }

    /// The number of the only goal that `board` could be. A uniform one has the first cell's state.
    pub(crate) fn goal_number(&self, board: &Picture) -> u8 {
        let mut counted = (0..board.len()).filter(|&cell| !self.rules.is_free(cell));
        if self.rules.goals() == 1 {
            0
        } else {
            counted.find_map(|cell| board.at(cell)).unwrap_or(0)
        }
    }

    /// The first cell of `board` that is not as the goal wants it.
    pub(crate) fn wrong_cell(&self, board: &Picture) -> Option<usize> {
        let goal = self.goal_number(board);
        let is_wrong = |&cell: &usize| {
            self.wanted(goal, cell).is_some_and(|state| board.at(cell) != Some(state))
        };
        (0..board.len()).find(is_wrong)
    }

    /// The lit cells, if the puzzle is the plain board.
    pub(crate) fn plain_board(&self) -> Option<&BitGrid> {
        if self.rules.states == 2 && self.geometry.wiring.is_plus() && self.rules.are_classic() {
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
