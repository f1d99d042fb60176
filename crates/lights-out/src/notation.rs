//! How to read a text. Unlike the rules, none of this changes which plans solve a puzzle.

use crate::symbols::Symbols;

#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Notation {
    /// The symbol of each state, in place of the digits and the default symbols.
    pub(crate) symbols: Option<Symbols>,
    /// The rows and columns that the cells are cut to, whatever the line breaks.
    pub(crate) shape: Option<(usize, usize)>,
    /// The goal's state, if it was given as a number. That number may have been meant as a symbol.
    pub(crate) numbered_goal: Option<u8>,
}

/// Notations are equal if they read every text as the same board. The goal's number can only add a
/// warning.
impl PartialEq for Notation {
    fn eq(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.shape == other.shape
    }
}
