//! Hints about where the rows and the boards end.

use grid_core::Suggestion;
use grid_core::text::escaped;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::input::{Hint, Input, MASK_SIDES, MAX_TEXT_BYTES, with_text};
use crate::parse::rows::Rows;
use crate::parse::titles;
use crate::parse::words::{Word, meaning};
use crate::syntax::table::{Style, for_each_row, is_rule};

/// A table that leaves some cells empty.
pub(super) fn blank_cells(input: &Input) -> Option<Hint> {
    let has_digits = input.text.contains(|c: char| c.is_ascii_digit());
    let off = if has_digits || input.rules.notation.symbols.is_some() {
        input.rules.get_symbol(0)
    } else {
        "."
    };
    let mut rows: Vec<Vec<&str>> = Vec::new();
    let read = for_each_row(input.text, Style::of(input.text)?, |line, fields| {
        if !is_rule(line) || !line.contains("--") {
            rows.push(fields.to_vec());
        } else if rows.len() == 1 && rows[0].concat().is_empty() {
            // Markdown needs a header, so an empty one is no row.
            rows.clear();
        }
        Ok(())
    });
    read.ok()?;
    let filled = |row: &Vec<&str>| {
        row.iter().map(|&cell| if cell.is_empty() { off } else { cell }).join(" ")
    };
    let corrected = rows.iter().map(filled).join("/");
    let has_blanks = rows.iter().flatten().any(|cell| cell.is_empty());
    let help = format!(
        "fill each blank cell, with `{}` if it is off or `_` if it is missing",
        escaped(off)
    );
    (has_blanks && input.reads(&corrected, input.rules.clone(), false))
        .then(|| (with_text(&help, &corrected), Vec::new()))
}

/// Masks, a count and then boards, several boards, or the rows of a board run together.
pub(super) fn boards(input: &Input) -> Option<Hint> {
    let hint = |help: &str, shape| Some((help.into(), vec![input.cut(shape)?]));
    if input.rules.graph.is_some() {
        return None;
    }
    if let Some(shape) = input.rules.notation.shape {
        let rules = input.rules.clone().shape(shape.0, shape.1);
        let suggestions = vec![Suggestion::default().turn_on("batch")];
        let help = "this holds several boards of that shape".into();
        return input.reads(input.text, rules, true).then_some((help, suggestions));
    }
    let mut words = input.text.split(|c: char| !c.is_alphanumeric());
    if words.any(|word| matches!(meaning(word, &input.rules), Ok(Word::Mask(_)))) {
        let help = "this looks like hexadecimal masks; give the board's shape, and bit 0 is its top \
                    left cell";
        return MASK_SIDES.into_iter().find_map(|side| hint(help, (side, side)));
    }
    let square = |cells: usize| (cells > 4 && cells.isqrt().pow(2) == cells).then(|| cells.isqrt());
    if let Some((numbers, rest)) = input.first_numbers()
        && let [count] = numbers[..]
        && let Some(Rows { rows, .. }) = input.rows(rest)
        && !rows.is_empty()
        && rows.len() % count == 0
    {
        if rows.len() == count
            && rows.iter().all(|row| row.len() == count)
            && square(count).is_none()
        {
            let help = format!(
                "the first line looks like the board's side; remove it, or write `{count} {count}`"
            );
            return Some((help, Vec::new()));
        }
        let shape = match (rows.len() / count, rows[0].len()) {
            (1, cells) => square(cells).map_or((1, cells), |side| (side, side)),
            shape => shape,
        };
        return hint("the first line looks like the number of boards; give their shape", shape);
    }
    let rows = input.rows(input.text)?;
    let spacing = rows.spacing();
    let boards = rows.boards(|row| row.blank_lines > spacing).collect_vec();
    let first = &boards.first()?[0];
    let cells = first.len();
    if cells == 1 || !rows.rows.iter().all(|row| row.len() == cells) {
        return None;
    }
    if boards.len() > 1 && boards[0].len() > 1 && boards.iter().map(|rows| rows.len()).all_equal() {
        return hint("this looks like several boards; give their shape", (boards[0].len(), cells));
    }
    if boards[0].len() > 1 && !input.is_batch {
        return None;
    }
    let help = "this line may hold all the rows of a board; give its shape";
    let line = rows.place(first).lines().next()?.split([']', '}', ')']).next()?;
    let words = titles::fields(line).count();
    if (2..cells).contains(&words) && cells % words == 0 {
        return hint(help, (words, cells / words));
    }
    hint(help, square(cells).map(|side| (side, side))?)
}

pub(super) fn one_a_line(input: &Input) -> Option<Hint> {
    let has_puzzles = input.text.trim().contains('\n') && input.text.contains(['/', '|', '[', ':']);
    if input.is_batch || !has_puzzles || !input.reads(input.text, input.rules.clone(), true) {
        return None;
    }
    let help =
        "this looks like one puzzle a line; if it is one board, write its rows alone, one a line";
    Some((help.into(), vec![Suggestion::default().turn_on("batch")]))
}

pub(super) fn honeycomb(input: &Input) -> Option<Hint> {
    let rules = input.rules.clone().pattern("hex".parse().ok()?);
    let is_spaced = input.text.lines().any(|line| line.trim().contains(' '));
    (is_spaced && input.rules.pattern.is_none() && input.reads(input.text, rules, input.is_batch))
        .then(|| {
            let help = "rows that are indented by half a cell make a hex board".into();
            (help, vec![Suggestion::default().set("pattern", "hex")])
        })
}

/// A first column that counts the rows.
pub(super) fn row_numbers(input: &Input) -> Option<Hint> {
    let is_row = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let rows =
        input.text.lines().filter(is_row).filter(|line| !titles::is_title(line, &input.rules));
    let is_gap = |c: char| " \t,;:|".contains(c);
    let rows = rows.filter_map(|line| line.trim_start_matches(is_gap).split_once(is_gap));
    let rows = rows.map(|(number, cells)| (number.trim_end_matches(['.', ')']), cells));
    let (numbers, mut cells): (Vec<_>, Vec<_>) = rows.unzip();
    // The first line may number the columns.
    let skipped = (0..2).find(|&skipped| {
        numbers.len() > skipped && titles::counts_columns(&numbers[skipped..].join(" "))
    })?;
    let rest = cells.split_off(skipped).iter().map(|row| row.trim_matches(is_gap)).join("\n");
    let help = "the first column looks like row numbers; remove it, and any line of column numbers";
    input.reads(&rest, input.rules.clone(), false).then(|| (help.into(), Vec::new()))
}

/// Rows of different lengths, or with spaces where cells are missing.
pub(super) fn short_rows(input: &Input) -> Option<Hint> {
    let lines = input.text.split(['\n', '/']).filter(|line| !line.trim().is_empty());
    let is_spaced = lines.clone().any(|line| line.trim().contains([' ', ',']))
        && lines
            .clone()
            .flat_map(|line| line.split([' ', ',']))
            .all(|word| word.chars().count() < 2);
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = lines.clone().map(indent).min()?;
    let row = |line: &str| {
        let line = line[margin..].trim_end();
        if is_spaced {
            "_".repeat(indent(line) / 2) + &line.replace([' ', ','], "")
        } else {
            line.replace(' ', "_")
        }
    };
    let rows = lines.map(row).collect_vec();
    let len = |row: &String| row.graphemes(true).count();
    let width = rows.iter().map(len).max()?;
    // A line of dashes that is longer than all the rows separates boards.
    let is_ruled =
        rows.iter().filter(|row| len(row) == width).all(|row| row.trim_matches('-').is_empty());
    // An empty field, a wide gap or a comment's mark does not say where a cell is missing.
    let is_doubtful = (input.text.contains([',', ';', '\t']) && !is_spaced)
        || [",,", "\n,"].iter().any(|gap| input.text.contains(gap))
        || (is_spaced && input.text.lines().any(|line| line.trim().contains("  ")))
        || (input.text.contains('#') && input.text.contains(['0', '1']));
    if input.is_batch
        || is_doubtful
        || is_ruled
        || rows.len() < 2
        || rows.len().saturating_mul(width) > MAX_TEXT_BYTES
    {
        return None;
    }
    let corrected = rows.iter().map(|row| row.clone() + &"_".repeat(width - len(row))).join("/");
    let is_changed = corrected.matches('_').count() > input.text.matches('_').count();
    (is_changed && input.reads(&corrected, input.rules.clone(), false))
        .then(|| (with_text("write `_` for each missing cell", &corrected), Vec::new()))
}
