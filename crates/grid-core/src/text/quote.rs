//! Showing a bounded, harmless piece of the input in a message.

use std::fmt::Display;
use std::ops::Range;

/// The most characters shown of one word. Any 64-bit number fits.
const WORD: usize = 24;
/// The most characters shown on each side of an error, so that the excerpt fits in 80 columns.
const CONTEXT: usize = 32;
/// The bytes decoded on each side: twice what that many characters can take, so that a character
/// that is cut in half is never shown.
const CONTEXT_BYTES: usize = 2 * 4 * CONTEXT;

/// `text` with control characters and other invisible ones escaped.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// `1 row`, `2 rows`, `3 boxes`.
pub fn plural<N: Display>(count: N, noun: &str) -> String {
    match count.to_string() {
        count if count == "1" => format!("1 {noun}"),
        count if noun.ends_with(['s', 'x']) => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}

/// `row 2, column 3`, for a cell that is counted from 0.
pub fn place((row, col): (usize, usize)) -> impl Display {
    std::fmt::from_fn(move |f| write!(f, "row {}, column {}", row + 1, col + 1))
}

/// The word at the start of `line`, or its first character if that is a separator.
fn first_word(line: &str) -> &str {
    let separates = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let first = line.chars().next().map_or(0, char::len_utf8);
    &line[..line.find(separates).unwrap_or(line.len()).max(first)]
}

/// At most `limit` characters of `text`, escaped, with a mark if there were more.
fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => escaped(&text[..cut]) + "...",
        None => escaped(text),
    }
}

/// The start of the line that begins `bytes`.
fn line_ahead(bytes: &[u8]) -> String {
    let bytes = &bytes[..bytes.len().min(CONTEXT_BYTES)];
    let line = bytes.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    String::from_utf8_lossy(line).into_owned()
}

/// Names what stands at the start of `bytes`.
pub(super) fn describe(bytes: &[u8]) -> String {
    let line = line_ahead(bytes);
    match first_word(&line) {
        _ if bytes.is_empty() => "the end of the input".into(),
        "" if bytes[0] == b'\r' => "the end of the line (a carriage return)".into(),
        "" => "the end of the line".into(),
        " " => "a space".into(),
        "\t" => "a tab".into(),
        word if word.starts_with('\u{feff}') => "a byte-order mark".into(),
        word if word.contains(['\0', '\u{fffd}']) => {
            "bytes that are not text in UTF-8, or in UTF-16 with a byte-order mark".into()
        }
        word => format!("`{}`", clipped(word, WORD)),
    }
}

/// The line around `bytes[at]`, and the span of the word there.
pub(super) fn excerpt(bytes: &[u8], at: usize) -> Option<(String, Range<usize>)> {
    let behind = &bytes[at.saturating_sub(CONTEXT_BYTES)..at];
    let behind = behind.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let behind = String::from_utf8_lossy(behind);
    let mut text = match behind.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", escaped(&behind[cut..])),
        None => escaped(&behind),
    };
    let ahead = line_ahead(&bytes[at..]);
    let word: String = first_word(&ahead).chars().take(WORD).collect();
    let span = text.len()..text.len() + escaped(&word).len();
    text += &clipped(&ahead, CONTEXT);
    if text.is_empty() { None } else { Some((text, span)) }
}
