//! Naming what a refused text looks like, and how to read it.
//!
//! A hint must be true. So each suggestion is first tried on the text, and is given only if the text
//! then reads. A rule that the text does not determine, such as an order of symbols, is asked for.
//! The kinds are in order: an edge list would also read with seven states, but that is
//! not what it means.

mod forms;
mod input;
mod layout;
mod states;

use grid_core::{Error, Suggestion};

use crate::rules::Rules;
use input::{Input, MAX_TEXT_BYTES};

/// `error`, with the first hint that fits `text`. The hints know only boards of single symbols.
pub(super) fn advise(error: Error, text: &str, rules: &Rules, is_batch: bool) -> Error {
    if text.len() > MAX_TEXT_BYTES
        || rules.have_words()
        || rules.buttons.is_some()
        || rules.counters
        || rules.sizes.is_some()
        || !matches!(error, Error::Input(_))
    {
        return error;
    }
    let input = Input { text, rules: rules.clone(), is_batch };
    let kinds = [
        forms::seed,
        forms::markup,
        layout::blank_cells,
        states::minus_ones,
        forms::buttons,
        layout::boards,
        forms::graph,
        layout::one_a_line,
        layout::honeycomb,
        layout::row_numbers,
        states::symbols,
        states::states,
        layout::short_rows,
    ];
    let Some((help, suggestions)) = kinds.iter().find_map(|kind| kind(&input)) else {
        return error;
    };
    suggestions.into_iter().fold(error.without_advice().with_help(help), Error::with_suggestion)
}

/// The settings that cut `text` into the boards that its layout suggests, unless that is the
/// shape that it was read with.
pub(super) fn shape(
    text: &str,
    rules: &Rules,
    is_batch: bool,
    as_read: (usize, usize),
) -> Option<Suggestion> {
    let input = Input { text, rules: rules.clone(), is_batch };
    let whole = || {
        let rows = input.rows(text)?.rows;
        let shape = (rows.len(), rows.first()?.len());
        if shape == as_read { None } else { input.cut(shape) }
    };
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }
    layout::boards(&input).and_then(|mut hint| hint.1.pop()).or_else(whole)
}
