//! A valid input.

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::Scanner;
use grid_core::{BitGrid, DigitGrid, Error, SearchOptions, plus, require};
use itertools::Itertools;

use crate::rules::highest_digit;
use crate::{Goal, Picture, Rules, Solution, fast, parse};

/// Which cells each button reaches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wiring {
    /// Each cell is a button, and reaches what the rules' pattern says.
    Stencil,
    /// The buttons stand apart from the lights.
    List(Arc<Vec<Vec<usize>>>),
    /// Each cell is a button, with a list of its own: a game of Flip.
    Matrix(Arc<Vec<Vec<usize>>>),
}

/// A board, its buttons and its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Picture,
    pub(crate) wiring: Wiring,
    pub(crate) rules: Arc<Rules>,
}

impl Puzzle {
    /// The most cells in a picture, unless it is a plain board: that has the limits of [`BitGrid`].
    pub const MAX_CELLS: usize = 250_000;
    /// The most buttons in a list, and the most lights.
    pub const MAX_BUTTONS: usize = 10_000;

    /// The puzzle in which each cell of `board` is a button.
    ///
    /// # Errors
    /// If the board is empty or past the limits, or it and the rules don't agree.
    pub fn from_picture(board: Picture, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Self::new(board, Wiring::Stencil, Arc::new(rules))
    }

    /// The puzzle in which each button changes the `lights` that it lists, counted from 0.
    ///
    /// # Errors
    /// Unless `lights` is one full row, there is a button, each lists different lights of that
    /// row, the limits hold, and the rules have neither a torus nor a pattern.
    pub fn from_buttons(
        lights: Picture,
        buttons: Vec<Vec<usize>>,
        rules: Rules,
    ) -> Result<Self, Error> {
        rules.check()?;
        let is_sound = |button: &Vec<usize>| {
            button.iter().all_unique() && button.iter().all(|&light| light < lights.len())
        };
        require!(
            buttons.iter().all(is_sound),
            "a button lists a light twice, or one that is not there"
        );
        Self::new(lights, Wiring::List(Arc::new(buttons)), Arc::new(rules))
    }

    /// Checks that the board agrees with rules that are sound in themselves.
    pub(crate) fn new(board: Picture, wiring: Wiring, rules: Arc<Rules>) -> Result<Self, Error> {
        let ((rows, cols), missing) = (board.size(), board.missing().count());
        rules.check_size(rows, cols, missing > 0)?;
        require!(missing < board.len(), "every cell of the board is missing");
        require!(highest_digit(&board) < rules.states, "a cell is past state {}", rules.states - 1);
        require!(
            wiring == Wiring::Stencil || (!rules.torus && rules.pattern.is_none()),
            "--torus and --pattern apply to pictures only"
        );
        if let Wiring::List(buttons) = &wiring {
            require!(
                rows == 1 && missing == 0,
                "the lights of a button list are one row, with none missing"
            );
            require!(
                (1..=Self::MAX_BUTTONS).contains(&buttons.len()) && cols <= Self::MAX_BUTTONS,
                "a list has at least one button, and the limit is {} buttons and as many lights",
                Self::MAX_BUTTONS
            );
        }
        if let Goal::Board(goal) = &rules.goal {
            require!(
                goal.has_shape_of(&board),
                "the goal board must have the puzzle's shape: {rows}x{cols}, with the same cells \
                 missing"
            );
        }
        Ok(Self { board, wiring, rules })
    }

    /// Reads a picture, a bracketed matrix, a button list or a game ID of Simon Tatham's Flip.
    ///
    /// # Errors
    /// If the text can't be read, has a doubtful shape, or is not a puzzle within the limits.
    pub fn read(source: impl Read, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        Scanner::decode(source, |scanner| parse::puzzle(scanner, &Arc::new(rules)))
    }

    /// The state of each cell or light.
    pub fn board(&self) -> &Picture {
        &self.board
    }

    /// Finds the fewest presses, or a witness that no presses will do.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// Some plan takes O(cells / 64) on a plain board, and O(cells · width²) on another. The search
    /// for the fewest is exponential in the largest independent part of the kernel.
    pub fn solve(&self, options: &SearchOptions) -> Result<Solution, Error> {
        fast::solve(self, options)
    }

    /// Gives the same solution by trying every first row.
    ///
    /// # Errors
    /// Unless the board is plain, and 2^columns · rows is at most 2²⁹.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        require!(
            self.plain_board().is_some(),
            "the textbook method takes plain boards only: two states, plus, no wrap, no missing \
             cell"
        );
        fast::solve_plain(self, |board, _| plus::solve_textbook(board))
    }

    /// The lit cells, if the puzzle is the plain board.
    pub(crate) fn plain_board(&self) -> Option<&BitGrid> {
        self.board.as_bits().filter(|_| self.wiring == Wiring::Stencil && self.rules.are_plain())
    }

    /// The amounts that may be added to every cell of the goal.
    pub(crate) fn shifts(&self) -> std::ops::Range<u8> {
        0..if self.rules.goal == Goal::Uniform { self.rules.states } else { 1 }
    }

    /// What the presses must add to a cell to reach the goal plus `shift`; 0 for a missing cell.
    pub(crate) fn change(&self, cell: usize, shift: u8) -> u8 {
        let states = self.rules.states;
        self.board
            .at(cell)
            .map_or(0, |state| (self.goal_state(cell) + shift + states - state) % states)
    }

    /// The goal's state of a cell; 0 if any uniform state will do.
    pub(crate) fn goal_state(&self, cell: usize) -> u8 {
        match &self.rules.goal {
            Goal::State(state) => *state,
            Goal::Uniform => 0,
            Goal::Board(goal) => goal.at(cell).unwrap_or(0),
        }
    }

    /// The plan that presses each button as often as `presses` says, in order.
    pub(crate) fn plan_of(&self, presses: &[u8]) -> Picture {
        let mut next = presses.iter().copied();
        match &self.wiring {
            Wiring::List(_) => Picture::from_fn(1, presses.len(), |_, _| next.next()),
            _ => self.board.with_digits(|_| next.next().unwrap_or(0)),
        }
    }
}

/// Reads with the default rules.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes(), Rules::default())
    }
}
