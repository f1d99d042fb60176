//! The rules of a variant.

use std::str::FromStr;

use grid_core::text::Scanner;
use grid_core::{BitGrid, Error, plus, require};
use itertools::Itertools;

use crate::{Picture, Puzzle, fast};

/// The cells that a press reaches on a picture. It parses from `plus`, `x`, `square`, or a stencil
/// with odd sides of at most 9, centred on the pressed cell, such as `010/101/010`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Rows down and columns right of the pressed cell, in reading order.
    pub(crate) offsets: Vec<(isize, isize)>,
}

const PLUS: [(isize, isize); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let stencil = match text {
            "plus" => "010/111/010",
            "x" => "101/010/101",
            "square" => "111/111/111",
            stencil => stencil,
        };
        let rows = stencil.split(['/', '|']).collect_vec();
        let (height, width) = (rows.len(), rows[0].len());
        require!(
            rows.iter()
                .all(|row| row.len() == width && row.bytes().all(|b| b == b'0' || b == b'1')),
            "expected plus, x, square, or equal rows of 0 and 1 such as 010/101/010"
        );
        require!(
            [height, width].iter().all(|side| side % 2 == 1 && *side <= 9),
            "a stencil's sides must be odd and at most 9, not {height}x{width}"
        );
        let offset = |index: usize| {
            (
                (index / width) as isize - height as isize / 2,
                (index % width) as isize - width as isize / 2,
            )
        };
        Ok(Self { offsets: rows.concat().bytes().positions(|b| b == b'1').map(offset).collect() })
    }
}

/// What the presses must reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Every cell in this state. 0 is off.
    State(u8),
    /// All cells alike, in whichever state is cheapest.
    Uniform,
    /// This picture, which has the puzzle's shape.
    Board(Picture),
}

/// The rules of a variant. The default is the classic game: two states, `plus`, no wrap, all off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) states: u8,
    pub(crate) symbols: Option<Vec<char>>,
    pub(crate) torus: bool,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) goal: Goal,
}

impl Default for Rules {
    fn default() -> Self {
        Self { states: 2, symbols: None, torus: false, pattern: None, goal: Goal::State(0) }
    }
}

impl Rules {
    /// The number of states, from 2 to 10.
    pub fn states(self, states: u8) -> Self {
        Self { states, ..self }
    }

    /// The symbols of states 0, 1, … in a text, in place of the digits and the default symbols.
    pub fn symbols(self, symbols: &str) -> Self {
        Self { symbols: Some(symbols.chars().map(Scanner::plain).collect()), ..self }
    }

    /// Whether the edges of a picture wrap around.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// The cells that a press reaches on a picture.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// What the presses must reach.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The dimension of the presses that change nothing on a full board of this size.
    ///
    /// # Errors
    /// Unless there are two states, and the size is within the limits of a [`Puzzle`].
    pub fn nullity(&self, rows: usize, cols: usize) -> Result<usize, Error> {
        require!(self.states == 2, "the nullity is defined for two states only");
        self.check_size(rows, cols, false)?;
        if self.are_plain() {
            return plus::nullity(rows, cols);
        }
        fast::nullity(&Puzzle::from_picture(BitGrid::new(rows, cols).into(), self.clone())?)
    }

    pub(crate) fn offsets(&self) -> &[(isize, isize)] {
        self.pattern.as_ref().map_or(&PLUS, |pattern| &pattern.offsets)
    }

    /// Whether a full picture under these rules is the plain board.
    pub(crate) fn are_plain(&self) -> bool {
        self.states == 2 && !self.torus && self.offsets() == PLUS
    }

    /// The most cells in a picture.
    pub(crate) fn max_cells(&self, has_missing: bool) -> u64 {
        if self.are_plain() && !has_missing { BitGrid::MAX_CELLS } else { Puzzle::MAX_CELLS as u64 }
    }

    pub(crate) fn check_size(
        &self,
        rows: usize,
        cols: usize,
        has_missing: bool,
    ) -> Result<(), Error> {
        BitGrid::check_size(rows, cols)?;
        require!(
            rows as u64 * cols as u64 <= self.max_cells(has_missing),
            "the board is past the limit of {} cells; only a plain one may be larger",
            Puzzle::MAX_CELLS
        );
        Ok(())
    }

    /// Checks that the rules agree with each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let states = self.states;
        require!((2..=10).contains(&states), "there are from 2 to 10 states, not {states}");
        if let Some(symbols) = &self.symbols {
            require!(
                symbols.len() == usize::from(states) && symbols.iter().all_unique(),
                "--symbols needs {states} different symbols, one for each state; see also --states"
            );
            let reserved =
                |&c: &char| c.is_whitespace() || c.is_control() || ",;/|[]\u{fffd}".contains(c);
            require!(
                !symbols.iter().any(reserved),
                "a symbol can't be a space, a separator or a bracket"
            );
        }
        let highest = match &self.goal {
            Goal::State(state) => *state,
            Goal::Uniform => 0,
            Goal::Board(board) => highest_digit(board),
        };
        require!(
            highest < states,
            "the goal has state {highest}, but the states are 0 to {}",
            states - 1
        );
        Ok(())
    }
}

/// The highest digit in `picture`, or 1 if none is higher.
pub(crate) fn highest_digit(picture: &Picture) -> u8 {
    if picture.as_bits().is_some() { 1 } else { picture.cells().flatten().fold(1, u8::max) }
}
