//! The reader for boards that are pasted from code, tables and posts, or that need cutting to shape.
//!
//! Text becomes [`tokens`], tokens become [`rows`], and rows become [`boards`].

mod boards;
pub(super) mod lines;
pub(super) mod rows;
mod tokens;

use std::sync::Arc;

use grid_core::Error;
use grid_core::text::{Scanner, plural};
use itertools::Itertools;

use super::clean::{self, ROWS_HELP, expected_cell};
use super::doubts::{Doubt, Doubts, ONE_BOARD, Reading};
use super::game_id;
use crate::geometry::Geometry;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use boards::Board;
use rows::{Fault, Row, Rows};

/// Whether the clean reader can read boards under these rules too.
pub(super) fn is_optional(rules: &Rules) -> bool {
    rules.notation.shape.is_none() && !rules.are_hex()
}

/// Reads `text`, decorated or not.
pub(super) fn read(text: &str, rules: &Arc<Rules>, is_batch: bool) -> Result<Reading, Error> {
    let text = &game_id::unwrapped(text, rules);
    let mut rows = Rows::default();
    if let Some(shape) = rules.notation.shape {
        let boards = shaped(text, &mut rows, rules, shape, is_batch);
        return reading(text, &rows, boards, rules);
    }
    // Inside a fence or below a title there may be any notation, such as a list or a game ID.
    let (body, titles) = without_frame(text, rules);
    let cleanly = Scanner::verbatim(body.as_bytes(), |body| clean::read(body, rules, is_batch));
    let has_gaps = body.lines().any(|line| line.trim().contains(' '));
    let cleanly = cleanly.map(|mut reading| {
        doubt_titles(text, &titles, &mut reading.doubts);
        reading
    });
    if (cleanly.is_ok() && !(rules.are_hex() && has_gaps)) || has_own_buttons(&body, rules) {
        return cleanly;
    }
    let boards = typed(text, &mut rows, rules, is_batch);
    if rows.is_decorated || (rules.are_hex() && body.contains(' ')) {
        reading(text, &rows, boards, rules)
    } else {
        cleanly
    }
}

/// Whether `text` starts with a game ID or a button list. The tokeniser would take buttons for rows.
fn has_own_buttons(text: &str, rules: &Rules) -> bool {
    let is_list = text.split(']').skip(1).any(|after| after.trim_start().starts_with('('));
    is_list || game_id::starts(text.trim_start().as_bytes(), rules)
}

/// `text` with its fences and titles blanked out at the start and the end, and the titles' offsets.
fn without_frame(text: &str, rules: &Rules) -> (String, Vec<usize>) {
    let is_title = |line: &str| {
        !line.contains(['[', ']', '{', '}', '(', ')', '=', '|', '/', '"', '\''])
            && lines::is_title(line, rules)
            && line.split_whitespace().take(2).any(|word| lines::is_title(word, rules))
            && !game_id::starts(line.trim_start().as_bytes(), rules)
    };
    let is_frame = |line: &str| line.trim().is_empty() || lines::is_fence(line) || is_title(line);
    let start = text.split_inclusive('\n').take_while(|line| is_frame(line)).map(str::len).sum();
    let after = text[start..].split_inclusive('\n').rev().take_while(|line| is_frame(line));
    let end = text.len() - after.map(str::len).sum::<usize>();
    if start == end {
        return (text.into(), Vec::new());
    }
    let titles = lines::with_offsets(text).filter(|&(offset, line)| {
        !(start..end).contains(&offset) && !lines::is_fence(line) && is_title(line)
    });
    let line_ends = "\n".repeat(text[..start].matches('\n').count());
    (line_ends + &text[start..end], titles.map(|title| title.0).collect())
}

/// The boards of a text whose own layout gives their shape.
fn typed(text: &str, rows: &mut Rows, rules: &Rules, is_batch: bool) -> Result<Vec<Board>, Fault> {
    rows.read(text, 0, rules, None)?;
    // In a batch, a line is a board. A hex board takes several lines, up to a blank one.
    let spacing = rows.spacing();
    let starts_board = |row: &Row| {
        is_batch && if rules.are_hex() { row.blank_lines > spacing } else { row.starts_line }
    };
    let mut boards = Vec::new();
    for board in rows.boards(starts_board) {
        if !is_batch && !boards.is_empty() {
            return Err(Fault::Expected(
                board[0].offset,
                "the end of the input after a board".into(),
            ));
        }
        grid_core::memory::reserve(&mut boards, 1)?;
        boards.push(if rules.are_hex() {
            boards::honeycomb(text, rows, board, rules)?
        } else {
            boards::as_typed(text, rows, board)?
        });
    }
    Ok(boards)
}

/// The boards of a given shape. A first line may give their number, or their size.
fn shaped(
    text: &str,
    rows: &mut Rows,
    rules: &Rules,
    (height, width): (usize, usize),
    is_batch: bool,
) -> Result<Vec<Board>, Fault> {
    if has_own_buttons(text, rules) {
        return Err(Fault::Expected(0, "only cells, since a shape is given".into()));
    }
    let blank = rules.blank_board(height, width)?;
    let size = height * width;
    let mut promised = None;
    if let Some((numbers, rest)) = first_numbers(text) {
        promised = match numbers[..] {
            [count] if is_batch || count == 1 => Some(count),
            [rows, cols] if (rows, cols) == (height, width) => Some(1),
            _ => None,
        };
        if let Some(count) = promised {
            let below = rows.read(text, rest, rules, Some(size));
            if below.is_ok() && Some(rows.cells.len()) == count.checked_mul(size) {
                return Ok(boards::cut(rows, &blank)?);
            }
            // The line may also be cells. If it is not, the fault is in what follows.
            let found = rows.cells.len();
            *rows = Rows::default();
            if rows.read(&text[..rest], 0, rules, Some(size)).is_err() {
                below?;
                let what = format!("{} of {height}x{width}", plural(count, "board"));
                let message = format!("this line promises {what}, but {found} cells follow");
                return Err(error_at(text, 0, |scanner| scanner.error(message)).into());
            }
            *rows = Rows::default();
        }
    }
    rows.read(text, 0, rules, Some(size))?;
    let found = rows.cells.len();
    if found % size != 0 || (found > size && !is_batch) {
        let wanted = if is_batch || promised.is_some() { "a multiple of " } else { "" };
        let message =
            format!("a board of {height}x{width} needs {wanted}{size} cells, not {found}");
        return Err(error_at(text, rows.rows[0].offset, |scanner| scanner.error(message)).into());
    }
    // A title or a bracket that separates boards must not fall inside one.
    if let Some(row) = rows.rows.iter().find(|row| row.starts_board && row.cells.start % size != 0)
    {
        let what = format!("the rest of a board of {height}x{width}, not a new board");
        return Err(Fault::Expected(row.offset, what));
    }
    Ok(boards::cut(rows, &blank)?)
}

/// The numbers on the first line that is not blank, if it holds only that, and the next offset.
pub(super) fn first_numbers(text: &str) -> Option<(Vec<usize>, usize)> {
    let (offset, line) = lines::with_offsets(text).find(|(_, line)| !line.trim().is_empty())?;
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let number = |word: &str| if word.starts_with(['0', '+']) { None } else { word.parse().ok() };
    let numbers = words.take(3).map(number).collect::<Option<_>>()?;
    Some((numbers, text.len().min(offset + line.len() + 1)))
}

/// Makes puzzles of `boards`, or an error of their fault.
fn reading(
    text: &str,
    rows: &Rows,
    boards: Result<Vec<Board>, Fault>,
    rules: &Arc<Rules>,
) -> Result<Reading, Error> {
    let boards = boards.map_err(|fault| match fault {
        Fault::NotACell(offset) => error_at(text, offset, |at| at.expected(expected_cell(rules))),
        Fault::UnevenGaps(offset) => {
            let what = "one row, with the same kind of gap between all its cells";
            error_at(text, offset, |at| at.expected(what)).with_help(ROWS_HELP)
        }
        Fault::Expected(offset, what) => error_at(text, offset, |at| at.expected(what)),
        Fault::Other(error) => error,
    })?;
    if boards.is_empty() {
        let offset = rows.titles.first().map_or(text.len(), |&title| title);
        return Err(error_at(text, offset, |at| at.expected(expected_cell(rules))));
    }
    let geometry = Arc::new(Geometry::of_picture(rules));
    let mut doubts = Doubts::default();
    let puzzles = boards.into_iter().map(|(offset, board)| {
        let at = |message: String| error_at(text, offset, |at| at.error(message));
        let puzzle = Puzzle::new(board, geometry.clone(), rules.clone());
        let puzzle = puzzle.map_err(|error| at(error.to_string()))?;
        if rules.notation.shape.is_none() {
            doubts.check_row(&puzzle, at);
        }
        Ok::<_, Error>(puzzle)
    });
    let puzzles: Vec<_> = puzzles.try_collect()?;
    let spacing = rows.spacing();
    if let Some(row) = rows.rows.iter().skip(1).find(|row| row.blank_lines > spacing)
        && rules.notation.shape.is_none()
        && puzzles.len() == 1
    {
        doubts.add(Doubt::BlankLine, || error_at(text, row.offset, |at| at.error(ONE_BOARD)));
    }
    doubt_titles(text, &rows.titles, &mut doubts);
    if let Some(offset) = rows.header {
        let message = "this line was read as cells; remove it if it only numbers the columns";
        doubts.add(Doubt::Header, || error_at(text, offset, |at| at.error(message)));
    }
    Ok(Reading { puzzles, doubts })
}

fn doubt_titles(text: &str, titles: &[usize], doubts: &mut Doubts) {
    let message = match titles.len() {
        0 => return,
        1 => "this line was skipped as a title".into(),
        count => format!("{count} lines were skipped as titles, and this is the first"),
    };
    doubts.add(Doubt::Title, || error_at(text, titles[0], |at| at.error(message)));
}

/// The error that `make` gives with a scanner that stands at `offset`.
fn error_at(text: &str, offset: usize, make: impl FnOnce(&Scanner) -> Error) -> Error {
    let made = Scanner::verbatim(text.as_bytes(), |scanner| {
        for _ in text[..offset].chars() {
            scanner.bump();
        }
        scanner.peek();
        Ok(make(scanner))
    });
    made.unwrap_or_else(|error| error)
}
