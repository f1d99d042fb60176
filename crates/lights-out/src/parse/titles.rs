//! Text that holds no cells: titles, labels, and the numbers of a size or a count.

use itertools::Itertools;

use super::words::{is_cell, meaning};
use crate::rules::Rules;
use crate::syntax::literal;
use crate::syntax::table::is_bar;

/// The words of `line`, whatever separates them.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| " \t,;\"".contains(c) || is_bar(c)).filter(|word| !word.is_empty())
}

/// Whether `line` is prose or a heading. One unknown letter is more likely a symbol or a typing
/// error, so it takes two different ones.
pub(super) fn is_title(line: &str, rules: &Rules) -> bool {
    let is_data = |word: &&str| meaning(word, rules).is_ok();
    let words = line.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| word.contains(char::is_alphabetic) && !is_data(word));
    let unknown = words.flat_map(str::chars).filter(|&c| c.is_alphabetic() && !is_cell(c, rules));
    if unknown.map(|c| c.to_ascii_lowercase()).all_equal() {
        return false;
    }
    // A line that starts as a row or is mostly cells has a bad value in it, as in `NaN,1,0`.
    let fields = fields(line.trim_start_matches(['#', '*', ' '])).filter(|&field| field != "-");
    let is_row = fields.clone().take_while(is_data).count() > 1
        || 2 * fields.clone().filter(is_data).count() > fields.count();
    !is_row && !is_code(line)
}

/// Whether `line` opens a list, holds one, or goes on with a chain of calls.
fn is_code(line: &str) -> bool {
    let opens_list = line.split(['[', '{']).skip(1).any(|inside| {
        inside.trim_start().starts_with(|c: char| c.is_ascii_digit() || "\"'".contains(c))
            && inside.contains([',', ' '])
    });
    opens_list
        || ["[[", "{{", "([", "(("].iter().any(|brackets| line.contains(brackets))
        || line.ends_with(['[', '{', '('])
        || (line.starts_with('.') && line.contains('('))
}

/// The name and the rest, if `text` starts with `name =`, or with `name:` before several rows.
pub(super) fn label<'a>(text: &'a str, rules: &Rules) -> Option<(&'a str, &'a str)> {
    let colon = || {
        let end = text.find([':', '\n', '[', '{', '(', '"', '\'', '#'])?;
        let (name, rest) = (&text[..end], text[end..].strip_prefix(':')?);
        let has_rows =
            rest.lines().next()?.contains(['[', '{', '/', '|', '"']) && !rest.starts_with('/');
        (name.starts_with(char::is_alphabetic) && has_rows).then_some((name, rest))
    };
    let assigned =
        literal::assignment(text).filter(|_| !is_cell('=', rules) && !is_cell('<', rules));
    assigned.or_else(|| colon().filter(|_| !is_cell(':', rules)))
}

/// Whether `line` counts up from 0 or 1, as the numbers above the columns of a table do.
pub(super) fn counts_columns(line: &str) -> bool {
    let counts_from =
        |first| fields(line).zip(first..).all(|(word, number)| word.parse() == Ok(number));
    fields(line).nth(2).is_some() && (counts_from(0usize) || counts_from(1))
}

/// The numbers on a line that holds only one or two of them, as a size or a count does.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let number = |word: &str| if word.starts_with(['0', '+']) { None } else { word.parse().ok() };
    let numbers: Vec<usize> = fields(line).take(3).map(number).collect::<Option<_>>()?;
    let inner = line.trim_matches([' ', '\t', ',', ';']);
    let has_empty_field = [",,", ";;"].iter().any(|gap| inner.contains(gap));
    (matches!(numbers.len(), 1 | 2)
        && !has_empty_field
        && !line.contains(|c| c == '"' || is_bar(c)))
    .then_some(numbers)
}
