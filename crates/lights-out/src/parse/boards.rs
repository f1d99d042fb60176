//! Making pictures of rows: as they are typed, cut to a shape, or laid out as a honeycomb.

use grid_core::text::plural;
use grid_core::{DigitGrid, memory};
use itertools::Itertools;

use super::rows::{Fit, Row, Rows};
use crate::picture::Picture;
use crate::syntax::{Fault, before};

/// An upper bound on the memory of a picture beside its cells.
const PICTURE_BYTES: usize = 64;

/// Calls `take` with the place and the picture of each board. There is at least one.
pub(super) fn for_each<'a>(
    rows: &Rows<'a>,
    is_batch: bool,
    mut take: impl FnMut(&'a str, Picture) -> Fit<'a>,
) -> Fit<'a> {
    if let Some(shape) = rows.rules.notation.shape {
        return cut(rows, shape, is_batch, take);
    }
    // In a batch, a line is a board. A hex board takes several lines, up to a blank one.
    let is_hex = rows.rules.are_hex();
    let spacing = rows.spacing();
    let starts_board =
        |row: &Row| is_batch && if is_hex { row.blank_lines > spacing } else { row.starts_line };
    let count = rows.boards(starts_board).count();
    if count > 1 {
        memory::ensure(count.saturating_mul(PICTURE_BYTES) + size_of_val(&rows.cells[..]))?;
    }
    for (number, board) in rows.boards(starts_board).enumerate() {
        let place = rows.place(&board[0]);
        if !is_batch && number > 0 {
            return Err(Fault::Expected(place, "the end of the input after a board".into()));
        }
        let is_drawn = is_hex && board.iter().all(|row| row.starts_line);
        take(place, if is_drawn { honeycomb(rows, board)? } else { as_typed(rows, board)? })?;
    }
    Ok(())
}

fn as_typed<'a>(rows: &Rows<'a>, board: &[Row]) -> Result<Picture, Fault<'a>> {
    let cols = board[0].len();
    // Rows with nothing but spaces before them must line up, or some cells may be missing.
    let indent = |row: &Row| {
        let above = before(rows.text, rows.place(row));
        let trimmed = above.trim_end_matches([' ', '\t']);
        // Values such as `True` may be aligned on their right.
        let is_aligned = rows.has_values && above.ends_with(' ');
        (row.starts_line && (trimmed.is_empty() || trimmed.ends_with('\n')) && !is_aligned)
            .then_some(above.len() - trimmed.len())
    };
    let first_indent = indent(&board[0]);
    for (number, row) in (1..).zip(board) {
        let what = if row.is_uneven {
            "one row, with the same kind of gap between all its cells".into()
        } else if row.len() != cols {
            format!("{} in row {number}, not {}", plural(cols, "cell"), row.len())
        } else if indent(row).zip(first_indent).is_some_and(|(this, first)| this != first) {
            "a row that is indented as the first is".into()
        } else {
            continue;
        };
        return Err(Fault::Expected(rows.place(row), what));
    }
    let cells = &rows.cells[board[0].start as usize..][..board.len() * cols];
    memory::ensure(size_of_val(cells))?;
    Ok(Picture::from_cells((board.len(), cols), cells.to_vec()))
}

/// Cuts all the cells into boards of one shape, whatever the line breaks.
fn cut<'a>(
    rows: &Rows<'a>,
    (height, width): (usize, usize),
    is_batch: bool,
    mut take: impl FnMut(&'a str, Picture) -> Fit<'a>,
) -> Fit<'a> {
    let blank = rows.rules.blank_board(height, width)?;
    let found = rows.cells.len();
    // The one-line form of a hex board writes the gaps between its cells as `_`.
    let has_gaps = found % blank.len() == 0
        && rows
            .cells
            .chunks(blank.len())
            .all(|cells| blank.missing().all(|gap| cells[gap].is_none()));
    let size = if has_gaps { blank.len() } else { height * width };
    if found % size != 0 || (found > size && !is_batch) {
        let wanted = if is_batch { "a multiple of " } else { "" };
        let message =
            format!("a board of {height}x{width} needs {wanted}{size} cells, not {found}");
        return Err(Fault::Wrong(rows.place(&rows.rows[rows.rows.len() - 1]), message));
    }
    // A title or a bracket that separates boards must not fall inside one.
    if let Some(row) =
        rows.rows.iter().find(|row| row.starts_board && row.start as usize % size != 0)
    {
        let what = format!("the rest of a board of {height}x{width}, not a new board");
        return Err(Fault::Expected(rows.place(row), what));
    }
    memory::ensure((found / size).saturating_mul(2 * blank.len() + PICTURE_BYTES))?;
    for (index, cells) in rows.cells.chunks_exact(size).enumerate() {
        let row = rows.rows.partition_point(|row| row.end as usize <= index * size);
        let mut next = cells.iter().copied();
        let cells = blank
            .cells()
            .map(|place| if place.is_some() || has_gaps { next.next()? } else { None });
        take(rows.place(&rows.rows[row]), Picture::from_cells(blank.size(), cells.collect()))?;
    }
    Ok(())
}

/// The hex board whose rows are indented by half a cell. Each half cell becomes a column.
fn honeycomb<'a>(rows: &Rows<'a>, board: &[Row]) -> Result<Picture, Fault<'a>> {
    let text = rows.text;
    let cells_of = |row: &Row| row.start as usize..row.end as usize;
    memory::ensure(board.iter().map(|row| 16 * row.len() + PICTURE_BYTES).sum())?;
    // For each row, the place of each cell on its line. A cell is one place wide, whatever its text.
    let mut places = Vec::new();
    for row in board {
        let offsets = &rows.offsets[cells_of(row)];
        let mut place = text[..offsets[0]].chars().rev().take_while(|&c| c != '\n').count();
        let mut row_places = vec![place];
        for (&left, &right) in offsets.iter().tuple_windows() {
            place += 1 + text[left..right].matches([' ', '\t', ',', ';']).count();
            row_places.push(place);
        }
        places.push(row_places);
    }
    let gaps = places.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
    let half_cell = gaps.min().map_or(1, |gap| gap.div_ceil(2));
    let left = places.iter().map(|row| row[0]).min().unwrap_or(0);
    let right = places.iter().flatten().copied().max().unwrap_or(0);
    let cols = (right - left) / half_cell + 1;
    rows.rules.check_size(board.len(), cols, true)?;

    let parity = (places[0][0] - left) / half_cell % 2;
    let mut cells = vec![None; board.len() * cols];
    for (number, (row, places)) in board.iter().zip(&places).enumerate() {
        for (cell, place) in cells_of(row).zip(places) {
            let col = (place - left) / half_cell;
            if (place - left) % half_cell != 0 || (number + col) % 2 != parity {
                let what =
                    "a hex board, with spaces between cells and each row shifted by half a cell";
                return Err(Fault::Expected(&text[rows.offsets[cell]..], what.into()));
            }
            cells[number * cols + col] = rows.cells[cell];
        }
    }
    Ok(Picture::from_cells((board.len(), cols), cells))
}
