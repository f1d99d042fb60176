//! The rules of a variant. They also carry the [`Notation`] that its texts are read with.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use grid_core::text::{Scanner, escaped};
use grid_core::{BitGrid, Bits, Error, memory, require};

use crate::graph::Graph;
use crate::notation::Notation;
use crate::pattern::Pattern;
use crate::picture::Picture;
use crate::symbols::{Symbols, bare, default_state};

/// The most cells in a picture that is not the plain board.
pub(crate) const MAX_CELLS: usize = 250_000;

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

/// Reads `off`, `on`, a digit, or `uniform`.
impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.as_bytes() {
            b"off" => Ok(Self::State(0)),
            b"on" => Ok(Self::State(1)),
            [digit @ b'0'..=b'9'] => Ok(Self::State(digit - b'0')),
            b"uniform" => Ok(Self::Uniform),
            _ => Err(Error::Invalid("expected off, on, a digit, or uniform".into())),
        }
    }
}

/// The rules of a variant. The default is the classic game: two states, `plus`, no wrap, all off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(crate) states: u8,
    pub(crate) torus: bool,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) graph: Option<Arc<Graph>>,
    pub(crate) subtract: bool,
    pub(crate) goal: Goal,
    pub(crate) notation: Notation,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            states: 2,
            torus: false,
            pattern: None,
            graph: None,
            subtract: false,
            goal: Goal::State(0),
            notation: Notation::default(),
        }
    }
}

impl Rules {
    /// The number of states, from 2 to 10.
    pub fn states(mut self, states: u8) -> Self {
        if let Some(symbols) = &mut self.notation.symbols {
            *symbols = Symbols::new(&symbols.0.concat(), states);
        }
        Self { states, ..self }
    }

    /// The symbols of states 0, 1, … in a text, in place of the digits and the default symbols.
    /// Each is one character or one emoji.
    pub fn symbols(mut self, symbols: &str) -> Self {
        self.notation.symbols = Some(Symbols::new(symbols, self.states));
        self
    }

    /// Whether the edges of a picture wrap around.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// The cells that a press reaches on a picture.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// The wiring, in place of a pattern. A board is then one row, with a state for each vertex.
    pub fn graph(self, graph: Graph) -> Self {
        Self { graph: Some(Arc::new(graph)), ..self }
    }

    /// Whether a press takes 1 away from each cell that it reaches, and does not add 1.
    pub fn subtract(self, subtract: bool) -> Self {
        Self { subtract, ..self }
    }

    /// What the presses must reach.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.notation.numbered_goal =
            if let Goal::State(state) = goal { Some(state) } else { None };
        Self { goal, ..self }
    }

    /// Makes the goal the state that `symbol` stands for. Give the states and the symbols first.
    ///
    /// # Errors
    /// If it stands for no state.
    pub fn goal_symbol(mut self, symbol: &str) -> Result<Self, Error> {
        let plain: String = symbol.chars().map(Scanner::plain).collect();
        let Some(state) = self.state_of(&plain) else {
            return Err(Error::Invalid(format!(
                "`{}` is not the symbol of a state",
                escaped(symbol)
            )));
        };
        self.notation.numbered_goal = None;
        Ok(Self { goal: Goal::State(state), ..self })
    }

    /// Cuts the cells of a text into boards of this size, whatever its line breaks. A mask such as
    /// `0x1f` is then a whole board, with bit 0 at the top left.
    pub fn shape(mut self, rows: usize, cols: usize) -> Self {
        self.notation.shape = Some((rows, cols));
        self
    }

    /// The number of states.
    pub fn get_states(&self) -> u8 {
        self.states
    }

    /// The text that stands for `state` in a text: its symbol, or else its digit.
    ///
    /// # Panics
    /// If there is no such state.
    pub fn get_symbol(&self, state: u8) -> &str {
        assert!(state < self.states, "there is no state {state}");
        match &self.notation.symbols {
            Some(symbols) => &symbols.0[usize::from(state)],
            None => &"0123456789"[usize::from(state)..=usize::from(state)],
        }
    }

    /// Whether the edges of a picture wrap around.
    pub fn get_torus(&self) -> bool {
        self.torus
    }

    /// The pattern, if one was given.
    pub fn get_pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref()
    }

    /// The graph, if one was given.
    pub fn get_graph(&self) -> Option<&Graph> {
        self.graph.as_deref()
    }

    /// Whether a press takes 1 away.
    pub fn get_subtract(&self) -> bool {
        self.subtract
    }

    /// What the presses must reach.
    pub fn get_goal(&self) -> &Goal {
        &self.goal
    }

    /// The rows and columns that a text is cut to, if they were given.
    pub fn get_shape(&self) -> Option<(usize, usize)> {
        self.notation.shape
    }

    /// The state that `symbol` stands for in a text.
    #[inline]
    pub(crate) fn state_of(&self, symbol: &str) -> Option<u8> {
        let state = match (&self.notation.symbols, bare(symbol).as_bytes()) {
            (Some(symbols), _) => symbols.state(symbol)?,
            (None, &[byte]) => default_state(byte.into())?,
            (None, _) => return None,
        };
        (state < self.states).then_some(state)
    }

    /// `state` in a sentence: by the user's symbol, as "off" or "on", or as its number.
    pub(crate) fn state_name(&self, state: u8) -> String {
        match self.notation.symbols {
            None if self.states == 2 => ["off", "on"][usize::from(state)].into(),
            _ => escaped(bare(self.get_symbol(state))),
        }
    }

    /// Whether the rules alone give the size of a board.
    pub(crate) fn has_size(&self) -> bool {
        self.notation.shape.is_some() || self.graph.is_some() || matches!(self.goal, Goal::Board(_))
    }

    /// Whether a full picture under these rules is the plain board.
    pub(crate) fn are_plain(&self) -> bool {
        let is_plus = self.graph.is_none() && self.pattern.as_ref().is_none_or(Pattern::is_plus);
        self.states == 2 && !self.torus && is_plus
    }

    /// Whether a picture is a hex board.
    pub(crate) fn are_hex(&self) -> bool {
        self.pattern.as_ref().is_some_and(Pattern::is_hex)
    }

    /// What one press adds to a cell, modulo the number of states.
    pub(crate) fn step(&self) -> u8 {
        if self.subtract { self.states - 1 } else { 1 }
    }

    /// The most cells in a picture.
    pub(crate) fn max_cells(&self, has_missing: bool) -> u64 {
        if self.are_plain() && !has_missing { BitGrid::MAX_CELLS } else { MAX_CELLS as u64 }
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
            "the board is past the limit of {MAX_CELLS} cells; only a plain one may be larger"
        );
        Ok(())
    }

    /// The number of boards that count as the goal. Only a uniform goal has several, and they are
    /// numbered by their state.
    pub(crate) fn goals(&self) -> u8 {
        if self.goal == Goal::Uniform { self.states } else { 1 }
    }

    /// The state of `cell` in the goal with this `number`.
    pub(crate) fn goal_state(&self, number: u8, cell: usize) -> u8 {
        match &self.goal {
            Goal::State(state) => *state,
            Goal::Uniform => number,
            Goal::Board(goal) => goal.at(cell).unwrap_or(0),
        }
    }

    /// The cells of a two-state board that differ from the goal with this `number`.
    pub(crate) fn toggles<'a>(
        &self,
        lit: &'a BitGrid,
        number: u8,
    ) -> Result<Cow<'a, BitGrid>, Error> {
        let goal = match &self.goal {
            Goal::Board(goal) => goal.as_bits(),
            _ if self.goal_state(number, 0) == 0 => return Ok(Cow::Borrowed(lit)),
            _ => None,
        };
        memory::ensure(lit.bytes())?;
        let mut change = match goal {
            Some(goal) => goal.bits().clone(),
            None => Bits::from_words(vec![u64::MAX; lit.bits().words().len()], lit.bits().len()),
        };
        change ^= lit.bits();
        Ok(Cow::Owned(BitGrid::from_bits(lit.rows(), lit.cols(), change)))
    }

    /// Checks that the rules agree with each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let states = self.states;
        require!((2..=10).contains(&states), "there are from 2 to 10 states, not {states}");
        if let Some(symbols) = &self.notation.symbols {
            symbols.check(states)?;
        }
        if let Some((rows, cols)) = self.notation.shape {
            require!(self.graph.is_none(), "a graph has its own shape, so it takes no other");
            self.check_size(rows, cols, false)?;
        }
        let highest = match &self.goal {
            Goal::State(state) => *state,
            Goal::Uniform => 0,
            Goal::Board(board) => board.highest_digit(),
        };
        require!(
            highest < states,
            "the goal has state {highest}, but the states are 0 to {}",
            states - 1
        );
        Ok(())
    }
}
