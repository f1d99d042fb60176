//! How to read and write a text. Unlike the rules, none of this changes which plans solve a puzzle.

use crate::symbols::Symbols;

#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Notation {
    /// The symbol of each state, in place of the digits and the default symbols.
    pub(crate) symbols: Option<Symbols>,
    /// The rows and columns that the cells are cut to, whatever the line breaks.
    pub(crate) shape: Option<(usize, usize)>,
    /// The goal's state, if it was given as a number. That number may have been meant as a symbol.
    pub(crate) numbered_goal: Option<u8>,
    /// Whether the symbols are labels, which a step shows too.
    pub(crate) has_labels: bool,
    /// Whether some symbol is longer than one character.
    pub(crate) has_long_symbols: bool,
    /// The state that `?` is read as, in a goal.
    pub(crate) wildcard: Option<u8>,
    /// Whether a plan is written as steps, even if digits could show it.
    pub(crate) steps: bool,
}

/// Notations are equal if they read every text as the same board, and write the same text. The goal's
/// number can only add a warning.
impl PartialEq for Notation {
    fn eq(&self, other: &Self) -> bool {
        (&self.symbols, self.shape, self.has_labels, self.steps)
            == (&other.symbols, other.shape, other.has_labels, other.steps)
    }
}
