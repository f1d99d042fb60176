//! The syntax that boards, goal boards and graphs share. It knows none of them.
//!
//! A [`Source`] is a whole text without its frame. The grammars of a [`table`] and of a [`literal`]
//! in code cut it into pieces. Each piece is a slice of the source, so it is also a *place* for an
//! error or a warning.

pub(crate) mod literal;
mod source;
pub(crate) mod table;

use grid_core::Error;

pub(crate) use source::Source;

/// Why a grammar does not fit. It costs little until [`Source::report`] finds its line and column.
#[derive(Debug)]
pub(crate) enum Fault<'a> {
    /// What should stand at this place.
    Expected(&'a str, String),
    /// What is wrong at this place.
    Wrong(&'a str, String),
    /// A finished error, such as a limit or a lack of memory.
    Other(Error),
}

impl From<Error> for Fault<'_> {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// The lines of `text` that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Whether `line` starts with the mark of a comment. A board may have these marks as cells.
pub(crate) fn is_comment(line: &str) -> bool {
    ["#", "%", "//", "-- "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The value of a word such as `7`, `0.`, `1.0f` or `1.000000000000000000e+00`, if it is exactly a
/// whole number. A word with a sign or a needless leading zero is none.
pub(crate) fn whole_number(word: &str) -> Option<u64> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.strip_suffix('f').unwrap_or(fraction).trim_end_matches('0');
    if whole.is_empty() || (whole.len() > 1 && whole.starts_with('0')) {
        return None;
    }
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let mut value = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        value = value.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())?;
    }
    value.checked_mul(10u64.checked_pow(zeros)?)
}

/// The start of `text`, up to `rest`, which is a later slice of the same source.
pub(crate) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..rest.as_ptr().addr() - text.as_ptr().addr()]
}

#[cfg(test)]
mod tests;
