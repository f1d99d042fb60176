//! Hints about the symbols and the number of states.

use grid_core::Suggestion;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::input::{Hint, Input};
use super::layout::boards;
use crate::parse::decorated::{self, lines};
use crate::rules::Rules;
use crate::symbols::{bare, default_state};

/// The states 1 and -1.
pub(super) fn minus_ones(input: &Input) -> Option<Hint> {
    let mut words = input.text.split(|c: char| !c.is_ascii_digit() && !"-.#".contains(c));
    let corrected = input.text.replace("-1", "0");
    let are_signs = input.text.contains("-1")
        && input.text.trim().contains([' ', '\t', ','])
        && words.all(|word| ["", "1", "-1"].contains(&word));
    (are_signs && input.reads(&corrected, input.rules.clone(), input.is_batch))
        .then(|| ("a state can't be negative; write 0 for off and 1 for on".into(), Vec::new()))
}

/// The different symbols in `text`, in order. Lines of prose are left out unless there is no other.
fn distinct_symbols<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    let lines = text.lines().filter(|line| !lines::is_fence(line) && !line.trim().is_empty());
    let values = lines.map(|line| line.rsplit(['=']).next().unwrap_or(line)).collect_vec();
    let is_row = |line: &&str| !lines::is_title(line, rules);
    let rows = if values.iter().any(is_row) {
        values.into_iter().filter(is_row).collect()
    } else {
        values
    };
    let is_decoration =
        |c: char| c.is_whitespace() || ",;/|[](){}\"'_".contains(c) || lines::is_box_drawing(c);
    let symbols = rows.into_iter().flat_map(|row| row.graphemes(true)).map(bare);
    symbols.filter(|symbol| !symbol.starts_with(is_decoration)).unique().sorted().collect()
}

/// Symbols that are not the default ones.
pub(super) fn symbols(input: &Input) -> Option<Hint> {
    let mut found = distinct_symbols(input.text, &input.rules);
    let is_default = |symbol: &&str| symbol.starts_with(|c| default_state(c).is_some());
    let states = usize::from(input.rules.states);
    // One stray symbol among the usual ones is more likely a typing error.
    let is_stray =
        found.len() > states && found.iter().filter(|symbol| is_default(symbol)).count() > 1;
    let are_digits = found.iter().all(|symbol| symbol.parse::<u8>().is_ok());
    if input.rules.notation.symbols.is_some()
        || found.iter().all(is_default)
        || are_digits
        || is_stray
    {
        return None;
    }
    if found.len() == 1 {
        found.insert(0, ".");
    }
    let count = u8::try_from(found.len()).ok()?;
    let mut orders = vec![found.concat()];
    if count == 2 {
        orders.push(found.iter().rev().join(""));
    }
    let suggestion = |order: String| {
        let rules = input.rules.clone().states(count).symbols(&order);
        let named = Input { rules: rules.clone(), ..*input };
        let mut suggestion = Suggestion::default();
        if !input.reads(input.text, rules, input.is_batch) {
            suggestion = boards(&named)?.1.pop()?;
        }
        if count != input.rules.states {
            suggestion = suggestion.set("states", count);
        }
        Some(suggestion.set("symbols", order))
    };
    let help = match count {
        2 => "name the two symbols, with the one for off first",
        _ => {
            "name the symbols in the order in which a press moves through them, with the goal first"
        }
    };
    Some((help.into(), orders.into_iter().map(suggestion).collect::<Option<_>>()?))
}

/// The text without a first line of two numbers that looks like a size, even a wrong one.
fn below_size_line<'a>(input: &Input<'a>) -> &'a str {
    let Some((numbers, rest)) = decorated::first_numbers(input.text) else { return input.text };
    let below = &input.text[rest..];
    let Some(next) = below.lines().find(|line| !line.trim().is_empty()) else { return input.text };
    let words = next.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let is_unlike_rows = words.count() != 2 || input.reads(below, input.rules.clone(), false);
    if numbers.len() == 2 && !input.is_batch && is_unlike_rows { below } else { input.text }
}

/// Digits that are too high. If none is 0, the states may count from 1.
pub(super) fn states(input: &Input) -> Option<Hint> {
    let found = distinct_symbols(below_size_line(input), &input.rules);
    // Beside a sign for "on", as in `5 x 3`, a high digit is no state.
    if found.iter().any(|symbol| ["x", "X", "#", "*"].contains(symbol)) {
        return None;
    }
    let highest = found.iter().filter_map(|symbol| symbol.parse::<u8>().ok()).max()?;
    let rules = input.rules.clone().states(highest + 1);
    if highest < input.rules.states || !input.reads(input.text, rules, input.is_batch) {
        return None;
    }
    let mut suggestions = vec![Suggestion::default().set("states", highest + 1)];
    let mut help = format!("for more than {} states, give their number", input.rules.states);
    if !found.iter().any(|symbol| ["0", ".", "-"].contains(symbol)) {
        help += "; if they count from 1, name their symbols too";
        let mut from_one = Suggestion::default();
        if highest != input.rules.states {
            from_one = from_one.set("states", highest);
        }
        suggestions.push(from_one.set("symbols", (1..=highest).join("")));
    }
    Some((help, suggestions))
}
