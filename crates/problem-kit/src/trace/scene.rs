//! A table of cells.

use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, Tone};

/// The most characters shown of a column's name. Each column is as wide as the longest name.
const NAME_CHARS: usize = 12;

/// A row and a column.
pub(crate) type At = (usize, usize);

/// An arrow along a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrow {
    pub(crate) from: At,
    pub(crate) to: At,
    /// The number of its route, from 0, which chooses its colour.
    pub(crate) route: usize,
    pub(crate) meaning: &'static str,
}

impl Arrow {
    /// Its ends, in reading order.
    pub(crate) fn ends(&self) -> (At, At) {
        (self.from.min(self.to), self.from.max(self.to))
    }
}

/// A table of cells with a caption, labels at its edges, and arrows between cells.
#[derive(Debug, Default)]
pub struct Scene {
    pub(crate) caption: String,
    pub(crate) row_labels: Vec<String>,
    /// Empty, or one for each column.
    pub(crate) col_labels: Vec<String>,
    /// The board's column that the first one here shows.
    pub(super) first_col: usize,
    /// The cell to scroll to, on a screen that can't show them all.
    pub(crate) focus: At,
    /// Whether the columns' labels are names. A reader can't count on from those, so all are shown.
    pub(super) has_names: bool,
    /// Whether the cells are hexagons, and a column is half a cell wide.
    pub(crate) is_honeycomb: bool,
    pub(crate) cells: Vec<Vec<Cell>>,
    pub(crate) arrows: Vec<Arrow>,
}

impl Scene {
    /// A table with no row yet.
    pub fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..Self::default() }
    }

    /// The scene with one more row.
    pub fn with_row(mut self, label: impl ToString, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.row_labels.push(label.to_string());
        self.cells.push(cells.into_iter().collect());
        self
    }

    /// The scene with one more column.
    pub fn with_col(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.col_labels.push(String::new());
        for (row, cell) in self.cells.iter_mut().zip(cells) {
            row.push(cell);
        }
        self
    }

    /// The scene with a name in place of each column's number. `name` gets the board's column.
    pub fn with_col_names(mut self, name: impl Fn(usize) -> String) -> Self {
        for (col, label) in (self.first_col..).zip(&mut self.col_labels) {
            *label = name(col);
            if label.chars().count() > NAME_CHARS {
                *label = label.chars().take(NAME_CHARS - 1).chain(['…']).collect();
            }
        }
        Self { has_names: true, ..self }
    }

    /// The scene as a honeycomb, if its cells stand in every second column, alternating from row to
    /// row. The [bare](Tone::Bare) cells between them are left blank.
    pub fn into_honeycomb(mut self) -> Self {
        for cell in self.cells.iter_mut().flatten().filter(|cell| cell.tone == Tone::Bare) {
            *cell = Cell::note("");
        }
        Self { is_honeycomb: true, col_labels: Vec::new(), ..self }
    }

    /// The width of the widest cell's text, in characters.
    pub(crate) fn text_width(&self) -> usize {
        let widest = self.cells.iter().flatten().map(|cell| cell.text.width()).max().unwrap_or(1);
        // A name may also stand over one of the brackets of a mark.
        if self.has_names { widest.max(self.label_width().saturating_sub(1)) } else { widest }
    }

    fn label_width(&self) -> usize {
        self.col_labels.iter().map(|label| label.width()).max().unwrap_or(0)
    }

    /// The columns whose labels are shown, if a cell has room for `room` characters.
    pub(crate) fn spaced_labels(&self, room: usize) -> impl Iterator<Item = (usize, &String)> {
        self.col_labels.iter().enumerate().step_by((self.label_width() + 1).div_ceil(room))
    }
}
