//! What follows from the rules.

use std::borrow::Cow;

use grid_core::text::escaped;
use grid_core::{BitGrid, Bits, Error, memory, require};

use super::{Goal, MAX_CELLS, Rules, lcm};
use crate::pattern::Pattern;
use crate::symbols::{bare, default_state};
use crate::syntax::whole_number;

/// The most states that are written as one digit each.
const MAX_DIGIT_STATES: u16 = 10;

impl Rules {
    /// The state that `symbol` stands for in a text.
    #[inline]
    pub fn state_of(&self, symbol: &str) -> Option<u8> {
        let state = match (&self.notation.symbols, bare(symbol).as_bytes()) {
            (Some(symbols), _) => symbols.state(symbol),
            (None, &[byte]) => default_state(byte.into()),
            (None, _) if self.have_words() => whole_number(symbol).and_then(|n| n.try_into().ok()),
            (None, _) => None,
        };
        let wildcard = || self.notation.wildcard.filter(|_| symbol == "?");
        state.or_else(wildcard).filter(|&state| u16::from(state) < self.states)
    }

    /// `state` in a sentence: by the user's symbol, as "off" or "on", or as its number.
    pub(crate) fn state_name(&self, state: u8) -> String {
        match self.notation.symbols {
            None if self.states == 2 => ["off", "on"][usize::from(state)].into(),
            _ => escaped(bare(self.get_symbol(state))),
        }
    }

    /// What a light in state 0 is, in a sentence: "off", or at the user's symbol.
    pub(crate) fn unlit(&self) -> String {
        match self.notation.symbols {
            None => "off".into(),
            Some(_) => format!("at {}", self.state_name(0)),
        }
    }

    /// Whether the rules alone give the size of a board.
    pub(crate) fn has_size(&self) -> bool {
        self.notation.shape.is_some() || self.have_one_row() || matches!(self.goal, Goal::Board(_))
    }

    /// Whether the rules give all the lights, as one row.
    pub(crate) fn have_one_row(&self) -> bool {
        self.graph.is_some() || self.buttons.is_some()
    }

    /// Whether a state is written as a word or a longer number, so that cells need gaps between them.
    pub(crate) fn have_words(&self) -> bool {
        self.notation.has_long_symbols
            || (self.notation.symbols.is_none() && self.states > MAX_DIGIT_STATES)
    }

    /// Whether a plan may press a button ten times or more.
    pub(crate) fn have_long_plans(&self) -> bool {
        self.counters || self.modulus() > MAX_DIGIT_STATES
    }

    /// Whether a plan is written as steps.
    pub(crate) fn have_steps(&self) -> bool {
        self.notation.steps || self.two_way || self.are_ordered() || self.have_long_plans()
    }

    /// Whether the order of the presses matters.
    pub(crate) fn are_ordered(&self) -> bool {
        self.no_wrap || self.lit_only
    }

    /// Whether every button can be pressed at any time, costs 1, and moves its lights by one of at most
    /// ten states, and every light has a goal. A plan is then just a digit for each button.
    pub(crate) fn are_classic(&self) -> bool {
        let has_lists = self.sizes.is_some() || self.costs.is_some() || self.locked.is_some();
        !(has_lists
            || self.buttons.is_some()
            || self.free.is_some()
            || self.two_way
            || self.are_ordered()
            || self.have_long_plans())
    }

    /// The least number of presses of one button that is sure to change nothing.
    pub fn modulus(&self) -> u16 {
        let Some(sizes) = &self.sizes else { return self.states };
        sizes.iter().fold(1, |multiple, &size| lcm(multiple, size.into())) as u16
    }

    pub(crate) fn is_free(&self, cell: usize) -> bool {
        self.free.as_ref().is_some_and(|free| free.at(cell) > Some(0))
    }

    /// Whether a full picture under these rules is the plain board.
    pub(crate) fn are_plain(&self) -> bool {
        let is_plus = self.graph.is_none() && self.pattern.as_ref().is_none_or(Pattern::is_plus);
        self.states == 2 && !self.torus && is_plus && self.are_classic()
    }

    /// Whether a picture is a hex board.
    pub(crate) fn are_hex(&self) -> bool {
        self.pattern.as_ref().is_some_and(Pattern::is_hex)
    }

    /// What the amounts of the wiring are multiplied by.
    pub(crate) fn sign(&self) -> i32 {
        if self.subtract || self.counters { -1 } else { 1 }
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
    pub(crate) fn goals(&self) -> u16 {
        if self.goal == Goal::Uniform { self.states } else { 1 }
    }

    pub(crate) fn goal_numbers(&self) -> impl Iterator<Item = u8> + use<> {
        (0..self.goals()).map(|number| number as u8)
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
}
