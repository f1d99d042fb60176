//! A refused text, and trying settings on it.

use std::sync::Arc;

use grid_core::Suggestion;
use grid_core::text::escaped;

use crate::parse::decorated::rows::Rows;
use crate::parse::decorated::{self};
use crate::rules::Rules;

/// A longer text gets no hint, since each try reads all of it.
pub(super) const MAX_TEXT_BYTES: usize = 1 << 22;
/// A corrected text is shown if it is no longer than this.
pub(super) const MAX_SHOWN_BYTES: usize = 200;
/// The sides of the square boards that a mask may stand for. The classic game comes first.
pub(super) const MASK_SIDES: [usize; 4] = [5, 6, 7, 8];

/// What the text looks like, and the alternatives to try.
pub(super) type Hint = (String, Vec<Suggestion>);

/// A text, and the settings that it was given.
pub(super) struct Input<'a> {
    pub(super) text: &'a str,
    pub(super) rules: Rules,
    pub(super) is_batch: bool,
}

impl Input<'_> {
    pub(super) fn reads(&self, text: &str, rules: Rules, is_batch: bool) -> bool {
        rules.check().is_ok() && decorated::read(text, &Arc::new(rules), is_batch).is_ok()
    }

    /// The rows from `start` on, if they are all cells.
    pub(super) fn rows(&self, start: usize) -> Option<Rows> {
        let mut rows = Rows::default();
        rows.read(self.text, start, &self.rules, None).ok()?;
        Some(rows)
    }

    /// The settings for boards of this shape, if the text reads with them.
    pub(super) fn cut(&self, (height, width): (usize, usize)) -> Option<Suggestion> {
        let rules = self.rules.clone().shape(height, width);
        let mut suggestion = Suggestion::default();
        if !self.reads(self.text, rules.clone(), self.is_batch) {
            if !self.reads(self.text, rules, true) {
                return None;
            }
            suggestion = suggestion.turn_on("batch");
        }
        Some(suggestion.set("shape", format!("{height}x{width}")))
    }
}

pub(super) fn with_text(help: &str, corrected: &str) -> String {
    if corrected.len() > MAX_SHOWN_BYTES {
        return help.into();
    }
    format!("{help}: {}", escaped(corrected))
}
