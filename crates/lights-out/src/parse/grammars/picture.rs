//! Lines of words, with titles, labels and comments: a picture that can't be streamed, or masks.

use grid_core::text::plural;
use itertools::Itertools;

use crate::parse::doubts::Doubt;
use crate::parse::rows::{Fit, Rows};
use crate::parse::titles::{counts_columns, fields, is_title, label, numbers};
use crate::parse::words::{is_cell, meaning};
use crate::rules::Rules;
use crate::syntax::table::{is_bar, is_rule};
use crate::syntax::{Fault, lines};

pub(super) fn read<'a>(rows: &mut Rows<'a>, text: &'a str) -> Fit<'a> {
    let rules = rows.rules;
    let is_cell = |c| is_cell(c, rules);
    // A comment leaves stars down its margin.
    let is_starred = |line: &str| {
        line.strip_prefix("* ").is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
    };
    let has_margin = rules.notation.symbols.is_none() && lines(text).all(is_starred);
    let has_dashes =
        lines(text).any(|line| line.contains('-') && line.chars().all(|c| is_cell(c) || c == ' '));
    let mut has_even_gaps = true;
    for line in lines(text) {
        let mut cells = if has_margin { &line[1..] } else { line };
        if let Some((_, rest)) = label(cells, rules) {
            rows.row.starts_board = true;
            cells = rest;
        }
        let cells = without_comment(cells, rules);
        let is_cells = || fields(cells).all(|word| meaning(word, rules).is_ok());
        if is_rule(line) && !line.contains(is_bar) && !is_cells() {
            match line.find(is_cell) {
                Some(_) if has_dashes => rows.words(line)?,
                Some(_) => rows.doubt(Doubt::Border, line, super::table::BORDER),
                None => {}
            }
        } else if cells.is_empty() && line.starts_with(['/', '%']) {
            let starts_board = rows.row.starts_board || is_title(line, rules);
            rows.title(line);
            rows.row.starts_board = starts_board;
        } else if is_title(cells, rules)
            || (rows.cells.is_empty() && counts_columns(cells) && !is_cells())
        {
            rows.title(line);
        } else {
            rows.row.starts_line = true;
            if cells.starts_with([',', ';']) && fields(cells).next().is_some() {
                return Err(Fault::Wrong(cells, "this cell is empty".into()));
            }
            if let Some(at) = cells.trim().find("\t\t").filter(|_| !cells.contains([',', ';'])) {
                return Err(Fault::Wrong(&cells.trim()[at..], "this cell is empty".into()));
            }
            rows.words(cells)?;
            rows.end_row()?;
            let mut gaps =
                cells.trim().split(|c: char| !c.is_whitespace()).filter(|gap| !gap.is_empty());
            has_even_gaps &= rows.has_values || gaps.all_equal();
        }
    }
    // A lone line whose gaps differ may be several rows.
    if let [only] = &mut rows.rows[..] {
        only.is_uneven |= !has_even_gaps;
    }
    Ok(())
}

/// `line` up to its comment. A mark that is also a cell needs cells before it and words after it.
fn without_comment<'a>(line: &'a str, rules: &Rules) -> &'a str {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        let rest = &line[at..];
        let has_words = || rest.split_whitespace().nth(1).is_some_and(|word| is_title(word, rules));
        match mark {
            _ if at > 0 && !line[..at].ends_with([' ', '\t', ',']) => false,
            "/" => rest.starts_with("//") || (rest.starts_with("/*") && rest.ends_with("*/")),
            "%" if at == 0 => !is_cell('%', rules),
            _ => {
                at > 0
                    && ["# ", "% ", "-- "].iter().any(|mark| rest.starts_with(mark))
                    && has_words()
            }
        }
    };
    let comment = line.match_indices(['/', '#', '%', '-']).find(starts_comment);
    &line[..comment.map_or(line.len(), |(at, _)| at)]
}

/// Reads boards that each follow a line `N` or `H W`. Their count may come first, and a 0 last.
pub(super) fn read_sized<'a>(rows: &mut Rows<'a>, text: &'a str) -> Fit<'a> {
    let mut lines = lines(text).peekable();
    let first = lines.peek().and_then(|line| numbers(line));
    if let Some(&[count]) = first.as_deref() {
        let counted = sized_boards(rows, text, lines.clone().skip(1));
        if counted.as_ref().is_ok_and(|&found| found == count) {
            return Ok(());
        }
        let counted_rows = std::mem::replace(rows, Rows::new(rows.text, rows.rules)).rows.len();
        // One board after its side may as well be rows after their count.
        return match (sized_boards(rows, text, lines), counted) {
            (Ok(2..), _) => Ok(()),
            (Err(fault), _) if rows.rows.len() > counted_rows => Err(fault),
            (_, Err(fault)) if counted_rows > 0 => Err(fault),
            (_, Ok(found @ 1..)) => {
                let message = format!("this line promises {}, not {found}", plural(count, "board"));
                Err(Fault::Wrong(text.trim_start(), message))
            }
            _ => Err(Fault::Expected(text, "a size before each board".into())),
        };
    }
    sized_boards(rows, text, lines).map(drop)
}

/// Returns the number of boards.
fn sized_boards<'a>(
    rows: &mut Rows<'a>,
    text: &'a str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<usize, Fault<'a>> {
    let mut lines = lines.peekable();
    let mut count = 0;
    while let Some(line) = lines.next() {
        let (height, width) = match numbers(line).as_deref() {
            Some(&[side]) => (side, side),
            Some(&[height, width]) => (height, width),
            _ if lines.peek().is_none() && ["0", "0 0"].contains(&line) => break,
            _ => return Err(Fault::Expected(line, "the size of a board".into())),
        };
        if rows.rules.notation.shape.is_some_and(|shape| shape != (height, width)) {
            return Err(Fault::Expected(line, "a size that agrees with the shape".into()));
        }
        rows.row.starts_board = true;
        for _ in 0..height {
            let line = lines.next().unwrap_or(&text[text.len()..]);
            let (cells, count) = (rows.cells.len(), rows.rows.len());
            rows.words(line)?;
            rows.end_row()?;
            if rows.cells.len() - cells != width || rows.rows.len() - count != 1 {
                rows.rows.truncate(count);
                return Err(Fault::Expected(line, format!("a row of {}", plural(width, "cell"))));
            }
        }
        count += 1;
    }
    Ok(count)
}
