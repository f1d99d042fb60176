//! The symbols that stand for the states in a text.

use grid_core::text::Scanner;
use grid_core::{Error, require};
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

/// These only choose how an emoji is drawn, so a symbol is the same with and without them.
pub(crate) const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The symbol of each state, as a user named them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbols(pub(crate) Vec<String>);

impl Symbols {
    /// Splits `text` into a symbol for each of the `states`. A symbol is one character, or else one
    /// grapheme cluster, such as an emoji with its variation selector.
    pub(crate) fn new(text: &str, states: u16) -> Self {
        let text: String = text.chars().map(Scanner::plain).collect();
        if text.chars().count() == usize::from(states) {
            Self(text.chars().map(String::from).collect())
        } else {
            Self(text.graphemes(true).map(String::from).collect())
        }
    }

    /// Words such as `north`, in place of single symbols.
    pub(crate) fn of_labels(labels: &[impl AsRef<str>]) -> Self {
        Self(
            labels
                .iter()
                .map(|label| label.as_ref().trim().chars().map(Scanner::plain).collect())
                .collect(),
        )
    }

    /// Whether some symbol is a longer word, so that cells need gaps between them.
    pub(crate) fn are_words(&self) -> bool {
        self.0.iter().any(|symbol| symbol.len() > 1 && symbol.graphemes(true).nth(1).is_some())
    }

    /// The state that `symbol` stands for.
    pub(crate) fn state(&self, symbol: &str) -> Option<u8> {
        let state = self.0.iter().position(|known| bare(known) == bare(symbol))?;
        Some(state as u8)
    }

    pub(crate) fn check(&self, states: u16) -> Result<(), Error> {
        require!(
            self.0.len() == usize::from(states)
                && self.0.iter().map(|known| bare(known)).all_unique(),
            "{states} states need {states} different symbols or labels, one for each state"
        );
        let is_reserved =
            |c: char| c.is_whitespace() || c.is_control() || ",;/|[]\u{fffd}".contains(c);
        require!(
            !self.0.iter().any(|symbol| symbol.is_empty() || symbol.contains(is_reserved)),
            "a symbol can't be a space, a separator or a bracket, and a label can't be empty or hold one"
        );
        Ok(())
    }
}

/// `symbol` without a variation selector at its end.
pub(crate) fn bare(symbol: &str) -> &str {
    match symbol.strip_suffix(VARIATION_SELECTORS) {
        Some(bare) if !bare.is_empty() => bare,
        _ => symbol,
    }
}

/// The state that `c` stands for when no symbols are named.
#[inline]
pub(crate) fn default_state(c: char) -> Option<u8> {
    match c {
        '0'..='9' => Some(c as u8 - b'0'),
        '.' | '-' => Some(0),
        '#' | '*' | 'x' | 'X' => Some(1),
        _ => None,
    }
}
