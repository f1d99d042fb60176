//! Making pictures of rows: as they are typed, cut to a shape, or laid out as a honeycomb.

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, memory};
use itertools::Itertools;

use super::rows::{Fault, Row, Rows};
use crate::picture::Picture;
use crate::rules::Rules;

/// An upper bound on the memory of a picture beside its cells, with the puzzle that will hold it.
const PICTURE_BYTES: usize = 256;

/// A picture, and the offset of its first cell.
pub(super) type Board = (usize, Picture);

/// The picture whose rows are `board`.
pub(super) fn as_typed(text: &str, rows: &Rows, board: &[Row]) -> Result<Board, Fault> {
    let cols = board[0].cells.len();
    for (number, row) in (1..).zip(board) {
        let is_even = (row.words == 1 || row.words == row.cells.len())
            && (row.commas == 0 || row.commas + 1 == row.words);
        if !is_even {
            return Err(Fault::UnevenGaps(row.offset));
        }
        if row.cells.len() != cols {
            let what = format!("{} in row {number}, not {}", plural(cols, "cell"), row.cells.len());
            return Err(Fault::Expected(row.offset, what));
        }
    }
    // Rows with nothing but spaces before them must line up, or some cells may be missing.
    let indent = |row: &Row| {
        let before = text[..row.offset].trim_end_matches(' ');
        (row.starts_line && (before.is_empty() || before.ends_with('\n')))
            .then_some(row.offset - before.len())
    };
    if let Some(row) = board
        .iter()
        .find(|row| indent(row).zip(indent(&board[0])).is_some_and(|(this, first)| this != first))
    {
        return Err(Fault::Expected(row.offset, "a row that is indented as the first is".into()));
    }
    let cells = &rows.cells[board[0].cells.start..][..board.len() * cols];
    memory::ensure(size_of_val(cells))?;
    Ok((board[0].offset, Picture::from_cells((board.len(), cols), cells.to_vec())))
}

/// Cuts all the cells into boards like `blank`, whatever the line breaks.
pub(super) fn cut(rows: &Rows, blank: &Picture) -> Result<Vec<Board>, Error> {
    let size = blank.len() - blank.missing().count();
    let count = rows.cells.len() / size;
    memory::ensure(count.saturating_mul(size_of::<Option<u8>>() * blank.len() + PICTURE_BYTES))?;
    let board = |(index, cells): (usize, &[Option<u8>])| {
        let row = rows.rows.partition_point(|row| row.cells.end <= index * size);
        let mut next = cells.iter().copied();
        let cells = blank.cells().map(|place| place.and_then(|_| next.next().flatten()));
        (rows.rows[row].offset, Picture::from_cells(blank.size(), cells.collect()))
    };
    Ok(rows.cells.chunks_exact(size).enumerate().map(board).collect())
}

/// The hex board whose rows are indented by half a cell. Each half cell becomes a column.
pub(super) fn honeycomb(
    text: &str,
    rows: &Rows,
    board: &[Row],
    rules: &Rules,
) -> Result<Board, Fault> {
    // For each row, the place of each cell on its line. A cell is one place wide, whatever its text.
    let mut places = Vec::new();
    for row in board {
        if !row.starts_line {
            return Err(Fault::Expected(
                row.offset,
                "each row of a hex board on its own line".into(),
            ));
        }
        let offsets = &rows.offsets[row.cells.clone()];
        let line_start = text[..row.offset].rfind('\n').map_or(0, |end| end + 1);
        let mut place = text[line_start..row.offset].chars().count();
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
    rules.check_size(board.len(), cols, true)?;

    let parity = (places[0][0] - left) / half_cell % 2;
    let mut cells = vec![None; board.len() * cols];
    for (number, (row, places)) in board.iter().zip(&places).enumerate() {
        for (cell, place) in row.cells.clone().zip(places) {
            let col = (place - left) / half_cell;
            if (place - left) % half_cell != 0 || (number + col) % 2 != parity {
                let what =
                    "a hex board, with spaces between cells and each row shifted by half a cell";
                return Err(Fault::Expected(rows.offsets[cell], what.into()));
            }
            cells[number * cols + col] = rows.cells[cell];
        }
    }
    Ok((board[0].offset, Picture::from_cells((board.len(), cols), cells)))
}
