//! An adjacency matrix, maybe after its size. It is first cut into rows of words.

use grid_core::memory;

use super::reading::{Fit, Reading, is_filler, require};
use crate::syntax::literal::{Grammar, List, Value};
use crate::syntax::table::{self, Style};
use crate::syntax::{Fault, whole_number};

/// Plain lines, such as `0 1 1` or `011`, are literals too.
pub(super) fn in_code<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    let (grammar, mut rest, lines) = (Grammar { has_all_comments: true }, graph.body, graph.lines);
    // Between names such as `01`, `--` is an edge and no comment.
    let has_links = lines[0].starts_with(['0', '1', '"']) && lines.iter().any(|l| l.contains("--"));
    let (mut rows, mut read, depth) = (Vec::new(), Ok(()), usize::from(lines.len() == 1));
    while !has_links && read.is_ok() && !rest.is_empty() {
        read = grammar.statement(&mut rest).and_then(|(_, list)| add(&mut rows, list, depth));
        read = read.and(require(!rest.starts_with([']', ')', '}']), rest, "this closes nothing"));
    }
    finish(graph, &rows, read)
}

pub(super) fn in_table<'a>(graph: &mut Reading<'a>) -> Fit<'a> {
    let Some(style) = Style::of(graph.body) else { return Ok(()) };
    let mut rows = Vec::new();
    let read = table::for_each_row(graph.body, style, |line, fields| {
        let fields = if is_filler(line) { &[] } else { fields };
        fields.iter().enumerate().try_for_each(|(at, field)| push(&mut rows, field, at == 0))
    });
    finish(graph, &rows, read)
}

/// A `;` ends a row only in a list or a lone line, and a line end only outside an inner list.
fn add<'a>(rows: &mut Vec<Vec<&'a str>>, list: List<'a>, depth: usize) -> Fit<'a> {
    let mut starts_row = true;
    for item in list.items() {
        item.key.map_or(Ok(()), |key| require(false, key, "a matrix has no keys"))?;
        starts_row |= (item.starts_line && depth < 2) || (depth > 0 && item.separator == Some(';'));
        match item.value {
            Value::List(inner) => add(rows, inner, depth + 1)?,
            Value::Text(row) if depth > 0 && row.len() > 1 => push(rows, row, true)?,
            Value::Text(words) | Value::Atom(words) => {
                let mut words = words.split('/').enumerate().filter(|word| !word.1.is_empty());
                words.try_for_each(|(at, word)| push(rows, word, starts_row || at > 0))?;
            }
        }
        starts_row = matches!(item.value, Value::List(_)) || item.value.place().ends_with('/');
    }
    Ok(())
}

fn push<'a>(rows: &mut Vec<Vec<&'a str>>, word: &'a str, starts_row: bool) -> Fit<'a> {
    memory::reserve(rows, 1)?;
    rows.extend((starts_row || rows.is_empty()).then(Vec::new));
    let last = rows.len() - 1;
    let is_entry = bit(word).is_some() || (starts_row && word.starts_with(['0', '1']));
    require(last == 0 || is_entry, word, "a matrix holds only 0 and 1")?;
    memory::reserve(&mut rows[last], 1)?;
    rows[last].push(word);
    Ok(())
}

fn finish<'a>(graph: &mut Reading<'a>, rows: &[Vec<&'a str>], read: Fit<'a>) -> Fit<'a> {
    let bits = |row: &Vec<&str>| entries(row).map_while(bit).count();
    let is_wide = rows.iter().take(2).any(|row| bits(row) > 2);
    if !(is_wide || rows.iter().map(bits).eq([2, 2]) || graph.lines[0].starts_with('[')) {
        return Ok(());
    }
    read?;
    let is_size = |word: &&str| rows.len() > 2 && *word == (rows.len() - 1).to_string();
    let has_size = rows.first().is_some_and(|row| row.len() <= 2 && row.iter().all(is_size));
    let rows = &rows[usize::from(has_size)..];
    graph.name(rows.len() as u64, 0..)?;
    for (button, row) in rows.iter().enumerate() {
        let shape = format_args!("a matrix is square, so this row needs {} entries", rows.len());
        require(entries(row).count() == rows.len(), row[0], shape)?;
        for (light, entry) in entries(row).enumerate() {
            if bit(entry).ok_or_else(|| Fault::Expected(entry, "0 or 1".into()))? {
                graph.connect(button, light, false)?;
            }
        }
    }
    graph.check_own_lights(rows[0][0]);
    Ok(())
}

fn bit(word: &str) -> Option<bool> {
    let value = if word.len() == 1 { word.parse().ok() } else { whole_number(word) };
    value.filter(|&value| value < 2).map(|value| value == 1)
}

/// The words of a row, or the characters of a row such as `011`.
fn entries<'a>(row: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let is_run = row.len() == 1 && bit(row[0]).is_none();
    row.iter().flat_map(move |word| word.split_inclusive(move |_| is_run))
}
