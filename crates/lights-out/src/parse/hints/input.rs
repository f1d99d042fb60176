//! A refused text, and trying settings on it.

use std::sync::Arc;

use grid_core::Suggestion;
use grid_core::text::escaped;

use crate::parse::grammars::GRAMMARS;
use crate::parse::rows::Rows;
use crate::parse::{titles, whole};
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
        let source = rules.check().and_then(|()| whole::source(text.into(), &rules));
        source.is_ok_and(|source| whole::read(&source, &Arc::new(rules), is_batch).is_ok())
    }

    /// The rows that the first grammar to fit finds in `text`, whatever their lengths.
    pub(super) fn rows<'a>(&'a self, text: &'a str) -> Option<Rows<'a>> {
        GRAMMARS.iter().filter(|grammar| (grammar.may_apply)(text)).find_map(|grammar| {
            let mut rows = Rows::new(text, &self.rules);
            (grammar.read)(&mut rows, text).and_then(|()| rows.finish()).ok().map(|()| rows)
        })
    }

    /// The numbers on the first line, if it holds only a size or a count, and the text below it.
    pub(super) fn first_numbers(&self) -> Option<(Vec<usize>, &str)> {
        let (first, below) = self.text.trim_start().split_once('\n')?;
        Some((titles::numbers(first)?, below))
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
