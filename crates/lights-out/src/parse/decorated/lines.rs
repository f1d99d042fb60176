//! Lines that hold no cells: fences, the borders of a table, and titles.

use itertools::Itertools;

use crate::rules::Rules;

/// The lines of `text`, each with its offset.
pub(in crate::parse) fn with_offsets(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split('\n').scan(0, |next, line| {
        let offset = *next;
        *next += line.len() + 1;
        Some((offset, line))
    })
}

/// Whether `c` stands between the columns of a table.
pub(in crate::parse) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(in crate::parse) fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether `line` opens or closes a block of code in Markdown.
pub(in crate::parse) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let Some(rest) = line.strip_prefix("```").or(line.strip_prefix("~~~")) else { return false };
    // What follows names a language. A second fence would make it code on one line.
    !rest.trim_start_matches(['`', '~']).contains(['`', '~'])
}

/// Whether `line` is a horizontal line of a table. A dash is also an unlit cell, so a line of only
/// dashes and bars counts if `dashes_are_cells` is false.
pub(super) fn is_border(line: &str, dashes_are_cells: bool, rules: &Rules) -> bool {
    let line = line.trim();
    let is_stroke = |c: char| "+=:".contains(c) || (is_box_drawing(c) && !is_bar(c));
    let is_drawn = |c: char| is_stroke(c) && rules.state_of(c.encode_utf8(&mut [0; 4])).is_none();
    if !line.chars().all(|c| is_drawn(c) || is_bar(c) || c == '-' || c == ' ') {
        return false;
    }
    let fields = line.split(is_bar).map(str::trim).filter(|field| !field.is_empty());
    let has_long_dashes = fields.clone().count() > 1 && fields.clone().all(|field| field.len() > 1);
    line.contains(is_drawn) || !line.contains('-') || !dashes_are_cells || has_long_dashes
}

/// Whether `line` is prose or a heading. One unknown letter is more likely a symbol or a typing
/// error, so it takes two different ones.
pub(in crate::parse) fn is_title(line: &str, rules: &Rules) -> bool {
    let is_cell = |symbol: &str| rules.state_of(symbol).is_some();
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_data = |word: &&str| truth(word).is_some() || mask_digits(word).is_some();
    let letters = words.clone().filter(|word| !is_data(word)).flat_map(str::chars);
    let unknown = letters.filter(|c| c.is_alphabetic() && !is_cell(c.encode_utf8(&mut [0; 4])));
    if unknown.map(|c| c.to_ascii_lowercase()).all_equal() {
        return false;
    }
    // A line of mostly cells is a row with a bad value in it, such as `NaN,1,0`.
    let fields =
        line.trim_start_matches(['#', '*', ' ']).split(|c| " \t,;\"".contains(c) || is_bar(c));
    let fields = fields.filter(|field| !["", "-"].contains(field));
    2 * fields.clone().filter(|field| is_cell(field) || truth(field).is_some()).count()
        <= fields.count()
}

/// Whether `line` counts up from 0 or 1, as the numbers above the columns of a table do.
pub(in crate::parse) fn counts_columns(line: &str) -> bool {
    let words = line.split(|c: char| " \t,;".contains(c) || is_bar(c));
    let numbers: Option<Vec<usize>> =
        words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 2
            && numbers[0] <= 1
            && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
    })
}

/// The state that a word such as `True` or `off` stands for.
pub(super) fn truth(word: &str) -> Option<u8> {
    let names = [("false", 0), ("true", 1), ("off", 0), ("on", 1)];
    let (_, state) = names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name))?;
    Some(state)
}

/// The digits of a mask such as `0x1f_ffUL`.
pub(in crate::parse) fn mask_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"))?;
    let digits = digits.trim_end_matches(['u', 'U', 'l', 'L', 'n']);
    let is_valid = !digits.is_empty() && digits.chars().all(|c| c.is_ascii_hexdigit() || c == '_');
    is_valid.then_some(digits)
}
