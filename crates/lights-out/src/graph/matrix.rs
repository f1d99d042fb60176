//! An adjacency matrix: `0 1 1`, `0,1,1` or `011` on each line, or the same in brackets.

use grid_core::text::plural;
use grid_core::{Error, memory};
use itertools::Itertools;

use super::text::{Text, Wiring};

const ROW_ENDS: [char; 4] = [';', '/', ']', '}'];
const SEPARATORS: [char; 5] = [' ', '\t', ',', '[', '{'];

/// Reads the text, if it is rows of zeros and ones that are not simply edges.
pub(super) fn read(text: &mut Text) -> Result<Option<Wiring>, Error> {
    let mut rows = Vec::new();
    for line in &text.lines {
        let line = line.split('#').next().unwrap_or(line);
        // A spreadsheet may put `;` between the entries, and then each row has its own line.
        let ends = if text.lines.len() > 1 { &ROW_ENDS[1..] } else { &ROW_ENDS[..] };
        for row in line.split(ends).filter(|row| words(row).next().is_some()) {
            // Only the first row may be something else: the size.
            if !rows.is_empty() && !is_row(row) {
                return Ok(None);
            }
            memory::reserve(&mut rows, 1)?;
            rows.push(row.trim_start_matches(SEPARATORS));
        }
    }
    let rows = match &rows[..] {
        [first, rest @ ..] if is_size_line(first, rest) => rest,
        [first, ..] if is_row(first) => &rows[..],
        _ => return Ok(None),
    };

    let is_bracketed = text.lines[0].starts_with(['[', '{']);
    let could_be_edges = !is_bracketed && rows.iter().all(|row| entries(row).count() <= 2);
    let is_two_by_two = rows.len() == 2 && rows.iter().all(|row| entries(row).count() == 2);
    if could_be_edges && !is_two_by_two {
        return Ok(None);
    }
    let size = text.check_size(rows[0], rows.len() as u64)?;
    let mut wiring = Wiring::new(0..size);
    for (button, row) in rows.iter().enumerate() {
        let found = entries(row).count();
        if found != size {
            let rows = plural(size, "row");
            let message = format!(
                "an adjacency matrix is square, but this one has {rows}, and this row has length \
                 {found}"
            );
            return Err(text.error(row, message));
        }
        for light in entries(row).positions(|entry| entry == '1') {
            wiring.connect(button, light)?;
        }
    }
    // `0 1` and `1 0` are the same graph in both readings.
    if could_be_edges && words(rows[0]).count() == 2 && wiring.reach != [[1], [0]] {
        let help = "if these are two edges, write each as in `0 -- 1`";
        text.warn(rows[0], "these two lines were read as an adjacency matrix", help);
    }
    Ok(Some(wiring))
}

/// The words of a row, with `1.` and `1.0` as `1`.
fn words(row: &str) -> impl Iterator<Item = &str> + Clone {
    let words = row.split(|c| c == ';' || SEPARATORS.contains(&c)).filter(|word| !word.is_empty());
    words.map(|word| match word.split_once('.') {
        Some((whole @ ("0" | "1"), zeros)) if zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => word,
    })
}

fn entries(row: &str) -> impl Iterator<Item = char> {
    words(row).flat_map(str::chars)
}

/// Whether `row` is zeros and ones: all in one word, or each in a word of its own.
fn is_row(row: &str) -> bool {
    entries(row).all(|entry| entry == '0' || entry == '1')
        && (words(row).count() == 1 || words(row).all(|word| word.len() == 1))
}

/// Whether `line` is `N` or `N N` for these `rows`, which are too long to be edges.
fn is_size_line(line: &str, rows: &[&str]) -> bool {
    words(line).count() <= 2
        && words(line).all(|word| word == rows.len().to_string())
        && rows.first().is_some_and(|row| entries(row).count() > 2)
}
