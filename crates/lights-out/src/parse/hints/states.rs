//! Hints about the symbols and the number of states.

use grid_core::Suggestion;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::input::{Hint, Input};
use super::layout::boards;
use crate::parse::titles::{fields, is_title};
use crate::rules::Rules;
use crate::symbols::{bare, default_state};
use crate::syntax::lines;
use crate::syntax::table::is_bar;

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
    let values = lines(text).map(|line| line.rsplit(['=']).next().unwrap_or(line)).collect_vec();
    let is_row = |line: &&str| !is_title(line, rules);
    let rows = if values.iter().any(is_row) {
        values.into_iter().filter(is_row).collect()
    } else {
        values
    };
    let is_decoration = |c: char| {
        c.is_whitespace() || ",;/|[](){}\"'_".contains(c) || is_bar(c) || ('─'..='╿').contains(&c)
    };
    let symbols = rows.into_iter().flat_map(|row| row.graphemes(true)).map(bare);
    symbols.filter(|symbol| !symbol.starts_with(is_decoration)).unique().sorted_unstable().collect()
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
    // The text does not say in which order a press moves through the symbols. Two have only two.
    if found.len() > 2 || states > 2 {
        let rules =
            input.rules.clone().states(u8::try_from(found.len()).ok()?).symbols(&found.concat());
        let help = format!(
            "name the symbol of every state, in the order in which a press moves through them and \
             with the goal first; this text has {}",
            found
                .iter()
                .map(|symbol| format!("`{}`", grid_core::text::escaped(symbol)))
                .format(", ")
        );
        return input.reads(input.text, rules, input.is_batch).then_some((help, Vec::new()));
    }
    let suggestion = |order: String| {
        let rules = input.rules.clone().symbols(&order);
        let named = Input { rules: rules.clone(), ..*input };
        let mut suggestion = Suggestion::default();
        if !input.reads(input.text, rules, input.is_batch) {
            suggestion = boards(&named)?.1.pop()?;
        }
        Some(suggestion.set("symbols", order))
    };
    let orders = [found.concat(), found.iter().rev().join("")];
    let help = "name the two symbols, with the one for off first".into();
    Some((help, orders.into_iter().map(suggestion).collect::<Option<_>>()?))
}

/// The text without a first line of two numbers that looks like a size, even a wrong one.
fn below_size_line<'a>(input: &'a Input) -> &'a str {
    let Some((numbers, below)) = input.first_numbers() else { return input.text };
    let Some(next) = lines(below).next() else { return input.text };
    let is_unlike_rows =
        fields(next).count() != 2 || input.reads(below, input.rules.clone(), false);
    if numbers.len() == 2 && !input.is_batch && is_unlike_rows { below } else { input.text }
}

/// Digits that are too high. If none is 0, the states may count from 1.
pub(super) fn states(input: &Input) -> Option<Hint> {
    // The numbers after the lights of a button list are no states, and neither is a board's size.
    let may_have_sizes = input.is_batch && lines(input.text).any(|line| line.len() > 1);
    let is_size = |line: &str| may_have_sizes && line.len() == 1;
    let rows = lines(below_size_line(input)).filter(|line| !is_size(line));
    let text = rows.map(|line| line.split("] (").next().unwrap_or(line)).join("\n");
    let found = distinct_symbols(&text, &input.rules);
    let digits = found.iter().filter_map(|symbol| symbol.parse::<u8>().ok()).collect_vec();
    let (&lowest, &highest, given) = (digits.first()?, digits.last()?, input.rules.get_states());
    let more = Input { rules: input.rules.clone().states(highest + 1), ..*input };
    // Beside a sign for "on", as in `5 x 3`, a high digit is no state.
    if found.iter().any(|symbol| ["x", "X", "#", "*"].contains(symbol))
        || highest < given
        || !input.reads(input.text, more.rules.clone(), input.is_batch)
    {
        return None;
    }
    let is_from_one = lowest > 0 && !found.iter().any(|symbol| [".", "-"].contains(symbol));
    let from_one = |suggestion: Suggestion| suggestion.set("symbols", (1..=highest).join(""));
    // More than two states were asked for, and a hint never contradicts that.
    if given > 2 {
        let help = "if the states count from 1, name their symbols".into();
        return (is_from_one && highest == given)
            .then(|| (help, vec![from_one(Suggestion::default())]));
    }
    let are_pairs = more.rows(&text).is_some_and(|rows| {
        let is_long = rows.rows.len() > 2 || highest > 2 || text.contains('(');
        is_long && text.contains([' ', ',']) && rows.rows.iter().all(|row| row.len() == 2)
    });
    if are_pairs || found.contains(&"-") || usize::from(highest) > digits.len() + 1 {
        let help = "if these numbers are the places of lit cells, write the whole board; if they \
                    are states, give the number of states";
        return Some((help.into(), Vec::new()));
    }
    let mut suggestions = vec![Suggestion::default().set("states", highest + 1)];
    let mut help = "for more than 2 states, give their number".to_string();
    if is_from_one {
        help += "; if they count from 1, name their symbols too";
        let states = Suggestion::default();
        suggestions.push(from_one(if highest == given {
            states
        } else {
            states.set("states", highest)
        }));
    }
    Some((help, suggestions))
}
