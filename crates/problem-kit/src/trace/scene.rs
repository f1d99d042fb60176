//! A table of cells.

use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, Tone};

/// The most characters shown of a column's name. Each column is as wide as the longest name.
const NAME_CHARS: usize = 12;

/// The same for a vertex, whose name stands beside it.
const VERTEX_NAME_CHARS: usize = 30;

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
    /// If the one row of cells is a graph: for each column, the columns that it is joined to.
    pub(crate) neighbours: Option<Vec<Vec<usize>>>,
    /// Whether the last row, and the last column, stay in view like the labels when the rest scrolls.
    pub(crate) pins_last_row: bool,
    pub(crate) pins_last_col: bool,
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

    /// The same scene. A page that scrolls it keeps its last row in view.
    pub fn pinning_last_row(self) -> Self {
        Self { pins_last_row: true, ..self }
    }

    /// The same scene. A page that scrolls it keeps its last column in view.
    pub fn pinning_last_col(self) -> Self {
        Self { pins_last_col: true, ..self }
    }

    /// The same scene. A page that can't show all of it scrolls to this row and column of the table.
    pub fn looking_at(self, focus: (usize, usize)) -> Self {
        Self { focus, ..self }
    }

    /// Whether [`Self::with_col_names`] has named the columns.
    pub fn has_col_names(&self) -> bool {
        self.has_names
    }

    /// The scene as a graph, with a vertex for each column, if it has one row. `name` and
    /// `neighbours` number the vertices as the columns of the whole board.
    pub fn into_graph(
        self,
        name: impl Fn(usize) -> String,
        neighbours: impl Fn(usize) -> Vec<usize>,
    ) -> Self {
        if self.cells.len() != 1 {
            return self;
        }
        let shown = self.first_col..self.first_col + self.cells[0].len();
        let joined = |col| {
            let others = neighbours(col).into_iter().filter(|&other| other != col);
            others.filter(|other| shown.contains(other)).map(|other| other - shown.start).collect()
        };
        let neighbours = Some(shown.clone().map(joined).collect());
        let col_labels = shown.map(|col| shortened(name(col), VERTEX_NAME_CHARS)).collect();
        Self { neighbours, col_labels, ..self }
    }

    /// The scene with a name in place of each column's number. `name` gets the board's column.
    pub fn with_col_names(mut self, name: impl Fn(usize) -> String) -> Self {
        for (col, label) in (self.first_col..).zip(&mut self.col_labels) {
            *label = shortened(name(col), NAME_CHARS);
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

    pub(crate) fn label_width(&self) -> usize {
        self.col_labels.iter().map(|label| label.width()).max().unwrap_or(0)
    }

    /// The columns whose labels are shown, if a cell has room for `room` characters.
    pub(crate) fn spaced_labels(&self, room: usize) -> impl Iterator<Item = (usize, &String)> {
        self.col_labels.iter().enumerate().step_by((self.label_width() + 1).div_ceil(room))
    }
}

/// `name` in at most `most` characters.
fn shortened(name: String, most: usize) -> String {
    if name.chars().count() <= most {
        return name;
    }
    name.chars().take(most - 1).chain(['…']).collect()
}
