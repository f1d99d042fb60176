//! Lists and strings in code. A list of cells is a row, and a list of rows is a board.

use itertools::Itertools;

use crate::parse::doubts::Doubt;
use crate::parse::rows::{Fit, Rows};
use crate::parse::titles::{counts_columns, is_title, label};
use crate::parse::words::{is_cell, not_a_cell};
use crate::syntax::literal::{self, Grammar, List, Value};
use crate::syntax::{Fault, before, lines};

pub(super) fn read<'a>(rows: &mut Rows<'a>, mut rest: &'a str, has_all_comments: bool) -> Fit<'a> {
    let rules = rows.rules;
    let grammar = Grammar { has_all_comments };
    let mut name = "";
    loop {
        let start = rest;
        grammar.skip(&mut rest, true);
        // Between statements, a comment of only cells may be a row of a picture.
        let is_row = |line: &&str| line.chars().all(|c| is_cell(c, rules) || " ,/|".contains(c));
        let after_line =
            before(start, rest).trim_start_matches(|c| c != '\n' && !rows.rows.is_empty());
        lines(after_line).filter(is_row).for_each(|line| rows.title(line));
        let Some(line) = rest.lines().next().map(str::trim_end) else { return Ok(()) };

        let (start, cells, first_row) = (rest, rows.cells.len(), rows.rows.len());
        let mut target = "";
        if let Some(labelled) = label(rest, rules) {
            (target, rest) = labelled;
            rows.row.starts_board = true;
        }
        rows.row.starts_line = true;
        let read = grammar.statement(&mut rest).and_then(|(_, values)| list(rows, values, 0));
        match read {
            Ok(()) => {
                doubt_size(rows, target, first_row);
                name = identifiers(target.split([':', '[']).next().unwrap_or(""))
                    .last()
                    .unwrap_or(name);
            }
            // A later statement about the board's variable may change it.
            Err(_) if identifiers(line).next() == Some(name) && rows.cells.len() == cells => {
                return Err(literal::could_change(line));
            }
            Err(Fault::Expected(..) | Fault::Wrong(..))
                if rows.cells.len() == cells && (is_title(line, rules) || counts_columns(line)) =>
            {
                rows.title(line);
                rest = &start[line.len()..];
            }
            Err(fault) => return Err(fault),
        }
    }
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Doubts one row that was declared as several, as in `int b[2][3] = {…}`.
fn doubt_size<'a>(rows: &mut Rows<'a>, target: &'a str, first_row: usize) {
    let sides = identifiers(target).filter_map(|word| word.parse::<usize>().ok());
    if let ([row], Some((a @ 2.., b @ 2..))) = (&rows.rows[first_row..], sides.collect_tuple())
        && a.checked_mul(b) == Some(row.len())
        && rows.rules.notation.shape.is_none()
    {
        let message = format!("this declares {a}x{b} cells, but they were read as one row");
        rows.doubt(Doubt::SquareRow, target, message);
    }
}

/// Adds the items of a statement, at depth 0, or of a list in it.
fn list<'a>(rows: &mut Rows<'a>, items: List<'a>, depth: usize) -> Fit<'a> {
    rows.end_row()?;
    let first_row = rows.rows.len();
    let mut holds_lists = None;
    for item in items.items() {
        let is_list = matches!(item.value, Value::List(_));
        if let Some(key) = item.key {
            return Err(not_a_cell(key, rows.rules));
        } else if *holds_lists.get_or_insert(is_list) != is_list {
            let place = if is_list { items.items().next().unwrap_or(item) } else { item };
            return Err(literal::could_change(place.value.place()));
        }
        // The row of an inner list may be wrapped over several lines.
        match item.separator {
            Some(';') if depth > 0 => rows.end_row()?,
            _ if item.starts_line && depth == 1 => rows.end_row()?,
            Some(separator) => rows.separator(separator),
            None => {}
        }
        match item.value {
            Value::List(inner) => list(rows, inner, depth + 1)?,
            Value::Text(text) => string(rows, text, depth)?,
            Value::Atom(word) if depth > 0 => rows.words(word)?,
            Value::Atom(word) if items.items().any(|item| matches!(item.value, Value::List(_))) => {
                return Err(literal::could_change(word));
            }
            Value::Atom(word) => return Err(not_a_cell(word, rows.rules)),
        }
    }
    if depth > 0 && holds_lists.is_none() {
        return Err(not_a_cell(Value::List(items).place(), rows.rules));
    }
    if depth > 0 { rows.end_board(first_row) } else { rows.end_row() }
}

/// A string is a cell, a row, or rows that end with a line, `\n`, or the `;` of `np.matrix`.
fn string<'a>(rows: &mut Rows<'a>, text: &'a str, depth: usize) -> Fit<'a> {
    let ends_row = |c| c == '\n' || (c == ';' && depth > 0);
    if !text.contains(|c| c == '\\' || ends_row(c)) || is_cell('\\', rows.rules) {
        return rows.field(text);
    }
    let is_trimmed = !rows.spaces_are_cells && !text.contains('\n');
    for line in text.split(ends_row) {
        rows.row.starts_line |= depth == 0;
        for mut row in line.trim_end_matches('\\').split("\\n") {
            if is_trimmed && depth > 0 {
                row = row.trim();
            }
            let is_blank =
                if rows.spaces_are_cells { row.is_empty() } else { row.trim().is_empty() };
            if !is_blank {
                rows.field(row)?;
                rows.end_row()?;
            }
        }
    }
    Ok(())
}
