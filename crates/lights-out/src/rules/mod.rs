//! The rules of a variant. They also carry the [`Notation`] that its texts are read with.

mod check;
mod per_button;
mod queries;

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use grid_core::Error;
use grid_core::text::{Scanner, escaped};

use crate::buttons::Buttons;
use crate::graph::Graph;
use crate::notation::Notation;
use crate::pattern::Pattern;
use crate::picture::Picture;
use crate::symbols::Symbols;
pub(crate) use per_button::PerButton;

/// The most cells in a picture that is not the plain board.
pub(crate) const MAX_CELLS: usize = 250_000;
/// The most states of one light, and the largest least common multiple of those of all lights.
const MAX_STATES: u16 = 256;
const MAX_MODULUS: u32 = u16::MAX as u32;

/// The least common multiple of two positive numbers.
pub(crate) fn lcm(a: u32, b: u32) -> u32 {
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    a / divisor * b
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
    /// The states of each light, or the most states of any if `sizes` lists them.
    pub(crate) states: u16,
    pub(crate) sizes: Option<Arc<[u16]>>,
    pub(crate) torus: bool,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) graph: Option<Arc<Graph>>,
    pub(crate) buttons: Option<Arc<Buttons>>,
    pub(crate) subtract: bool,
    pub(crate) two_way: bool,
    pub(crate) no_wrap: bool,
    pub(crate) lit_only: bool,
    pub(crate) counters: bool,
    pub(crate) costs: Option<Arc<PerButton>>,
    pub(crate) locked: Option<Arc<PerButton>>,
    pub(crate) goal: Goal,
    pub(crate) free: Option<Arc<Picture>>,
    pub(crate) notation: Notation,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            states: 2,
            torus: false,
            pattern: None,
            graph: None,
            sizes: None,
            buttons: None,
            subtract: false,
            two_way: false,
            no_wrap: false,
            lit_only: false,
            counters: false,
            costs: None,
            locked: None,
            free: None,
            goal: Goal::State(0),
            notation: Notation::default(),
        }
    }
}

impl Rules {
    /// The number of states of every light, from 2. For 256, see [`Self::sizes`].
    pub fn states(self, states: u8) -> Self {
        self.sizes(&[states.into()])
    }

    /// The number of states of each light in reading order, or one number for all. Each is from 2 to
    /// 256, and their least common multiple is at most 65,535.
    pub fn sizes(mut self, sizes: &[u16]) -> Self {
        let states = sizes.iter().copied().max().unwrap_or(0);
        if let Some(symbols) = &mut self.notation.symbols
            && !self.notation.has_labels
        {
            *symbols = Symbols::new(&symbols.0.concat(), states);
        }
        Self { states, sizes: (sizes.len() > 1).then(|| sizes.into()), ..self }
    }

    /// A word for each state, in the order in which a press passes them. Like [symbols](Self::symbols),
    /// they replace the digits in a text. Steps show them too.
    pub fn labels(mut self, labels: &[impl AsRef<str>]) -> Self {
        let symbols = Symbols::of_labels(labels);
        (self.notation.has_labels, self.notation.has_long_symbols) = (true, symbols.are_words());
        self.notation.symbols = Some(symbols);
        self
    }

    /// The symbols of states 0, 1, … in a text, in place of the digits and the default symbols.
    /// Each is one character or one emoji.
    pub fn symbols(mut self, symbols: &str) -> Self {
        self.notation.symbols = Some(Symbols::new(symbols, self.states));
        (self.notation.has_labels, self.notation.has_long_symbols) = (false, false);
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

    /// The wiring, with amounts. A board is then one row, with a state for each light.
    pub fn buttons(self, buttons: Buttons) -> Self {
        Self { buttons: Some(Arc::new(buttons)), ..self }
    }

    /// Whether a button can also be pressed backwards, at the same cost.
    pub fn two_way(self, two_way: bool) -> Self {
        Self { two_way, ..self }
    }

    /// Whether a press is forbidden if it would take a light past its first or its last state.
    pub fn no_wrap(self, no_wrap: bool) -> Self {
        Self { no_wrap, ..self }
    }

    /// Whether a button works only while its own light is on, that is, not in state 0.
    pub fn lit_only(self, lit_only: bool) -> Self {
        Self { lit_only, ..self }
    }

    /// Whether the lights of a button list are counters, which must rise from zero to the numbers in
    /// its `{…}`. The board then holds what is left to add to each.
    pub fn counters(self, counters: bool) -> Self {
        Self { counters, ..self }
    }

    /// The cost of each button in reading order, from 1 to 1,000. The total cost is then minimised.
    pub fn costs(self, costs: &[u16]) -> Self {
        Self { costs: Some(Arc::new(PerButton::of_row(costs.iter().copied()))), ..self }
    }

    /// For each button in reading order, whether it can't be pressed. Its light still changes.
    pub fn locked(self, locked: &[bool]) -> Self {
        Self { locked: Some(Arc::new(PerButton::of_row(locked.iter().copied()))), ..self }
    }

    /// A picture of the puzzle's shape, with a 1 for each light that may end in any state.
    pub fn free(self, free: Picture) -> Self {
        Self { free: Some(Arc::new(free)), ..self }
    }

    /// Whether a plan is written as numbered steps. It always is if digits can't show it: with more
    /// than ten states, two-way buttons, counters, or presses whose order matters.
    pub fn steps(mut self, steps: bool) -> Self {
        self.notation.steps = steps;
        self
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

    /// The number of states, or the most of any light. 256 is given as 255; see [`Puzzle::size_of`](crate::Puzzle::size_of).
    pub fn get_states(&self) -> u8 {
        u8::try_from(self.states).unwrap_or(u8::MAX)
    }

    /// The text that stands for `state` in a text: its symbol, or else its number.
    ///
    /// # Panics
    /// If there is no such state.
    pub fn get_symbol(&self, state: u8) -> &str {
        static NUMBERS: LazyLock<[String; 256]> =
            LazyLock::new(|| std::array::from_fn(|number| number.to_string()));
        assert!(u16::from(state) < self.states, "there is no state {state}");
        match &self.notation.symbols {
            Some(symbols) => &symbols.0[usize::from(state)],
            None => &NUMBERS[usize::from(state)],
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

    /// The buttons, if they were given with amounts.
    pub fn get_buttons(&self) -> Option<&Buttons> {
        self.buttons.as_deref()
    }

    /// The lights that may end in any state, if any were given.
    pub fn get_free(&self) -> Option<&Picture> {
        self.free.as_deref()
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
}
