//! What a word of cells means under the rules. Every grammar but the streaming one asks here.

use grid_core::text::escaped;
use unicode_segmentation::UnicodeSegmentation;

use crate::rules::Rules;
use crate::symbols::VARIATION_SELECTORS;
use crate::syntax::{Fault, whole_number};

/// A state, or `None` for a missing cell.
pub(super) type Cell = Option<u8>;

pub(super) enum Word<'a> {
    /// One cell, such as `True` or `1.0`.
    Value(Cell),
    /// A cell for each of its [`symbols`].
    Symbols,
    /// The digits of a row such as `0b0101`.
    Binary(&'a str),
    /// The digits of a whole board, such as `0x1f_ffUL`.
    Mask(&'a str),
}

pub(super) fn meaning<'a>(word: &'a str, rules: &Rules) -> Result<Word<'a>, Fault<'a>> {
    if rules.have_words() {
        return cell(word, rules).map(Word::Value).ok_or_else(|| not_a_cell(word, rules));
    }
    let unknown = symbols(word).find(|symbol| cell(symbol, rules).is_none());
    // With the symbols `o` and `n`, `on` is two cells.
    if unknown.is_none() && (word.len() == 1 || rules.notation.symbols.is_some()) {
        return Ok(Word::Symbols);
    }
    let bold = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let bold = bold.filter(|inner| inner.starts_with(|c: char| c.is_ascii_digit()));
    if let Some(state) = bold.and_then(|inner| rules.state_of(inner)) {
        return Ok(Word::Value(Some(state)));
    }
    let number = word.contains(['.', 'e', 'E']).then(|| whole_number(word)).flatten();
    let truths = [("false", 0), ("true", 1), ("off", 0), ("on", 1)];
    let truth = truths.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    if let Some(state) = number.and_then(|number| rules.state_of(&number.to_string())) {
        Ok(Word::Value(Some(state)))
    } else if let Some(&(_, state)) = truth {
        Ok(Word::Value(Some(state)))
    } else if let Some(digits) = digits_after("0b", 2, word) {
        Ok(Word::Binary(digits))
    } else if let Some(digits) = digits_after("0x", 16, word) {
        Ok(Word::Mask(digits))
    } else {
        unknown.map_or(Ok(Word::Symbols), |symbol| Err(not_a_cell(symbol, rules)))
    }
}

/// The characters of `word`, with each emoji whole.
pub(super) fn symbols(mut word: &str) -> impl Iterator<Item = &str> {
    let is_ascii = word.is_ascii();
    let next = move || {
        let symbol = if is_ascii { word.get(..1) } else { word.graphemes(true).next() }?;
        word = &word[symbol.len()..];
        Some(symbol)
    };
    std::iter::from_fn(next).filter(|symbol| !symbol.starts_with(VARIATION_SELECTORS))
}

pub(super) fn cell(symbol: &str, rules: &Rules) -> Option<Cell> {
    rules.state_of(symbol).map(Some).or((symbol == "_").then_some(None))
}

pub(super) fn is_cell(c: char, rules: &Rules) -> bool {
    cell(c.encode_utf8(&mut [0; 4]), rules).is_some()
}

fn digits_after<'a>(prefix: &str, radix: u32, word: &'a str) -> Option<&'a str> {
    let (_, digits) =
        word.split_at_checked(2).filter(|split| split.0.eq_ignore_ascii_case(prefix))?;
    let digits = digits.trim_end_matches(['u', 'U', 'l', 'L', 'n']);
    let is_digit = |c: char| c.is_digit(radix);
    (digits.contains(is_digit) && digits.chars().all(|c| is_digit(c) || c == '_')).then_some(digits)
}

pub(super) fn not_a_cell<'a>(place: &'a str, rules: &Rules) -> Fault<'a> {
    Fault::Expected(place, expected_cell(rules))
}

/// What a cell may be, for an error message.
pub(super) fn expected_cell(rules: &Rules) -> String {
    match &rules.notation.symbols {
        Some(labels) if rules.have_words() => {
            format!("one of the labels `{}`", escaped(&labels.0.join(",")))
        }
        None if rules.have_words() => format!("a state from 0 to {}", rules.states - 1),
        Some(symbols) => format!("one of the symbols `{}`", escaped(&symbols.0.concat())),
        None => format!(
            "a cell (a digit up to {}, `.` or `-` for off, `#`, `*` or `x` for on, `_` for none)",
            rules.states - 1
        ),
    }
}
