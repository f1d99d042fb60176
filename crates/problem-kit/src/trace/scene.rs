//! A table of cells, and the part of a large board that it shows.

use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, Tone};

/// The most characters shown of a column's name. Each column is as wide as the longest name.
const NAME_CHARS: usize = 12;

/// A row and a column.
type At = (usize, usize);

/// A table of cells with a caption, labels at its edges, and arrows between cells.
#[derive(Debug, Default)]
pub struct Scene {
    pub(crate) caption: String,
    pub(crate) row_labels: Vec<String>,
    /// Empty, or one for each column.
    pub(crate) col_labels: Vec<String>,
    /// The board's column that the first one here shows.
    first_col: usize,
    /// Whether the columns' labels are names. A reader can't count on from those, so all are shown.
    has_names: bool,
    /// Whether the cells are hexagons, and a column is half a cell wide.
    pub(crate) is_honeycomb: bool,
    pub(crate) cells: Vec<Vec<Cell>>,
    /// Each runs along a row or a column.
    pub(crate) arrows: Vec<(At, At)>,
    pub(crate) arrow_meaning: &'static str,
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

/// The part of a board, or of a row of things, that scenes show.
#[derive(Clone, Debug)]
pub struct Window {
    size: At,
    /// The rows shown.
    pub rows: Range<usize>,
    /// The columns shown.
    pub cols: Range<usize>,
}

/// A range of at most `most` indices below `len`, with `focus` near its middle.
fn span(len: usize, focus: usize, most: usize) -> Range<usize> {
    let start = focus.saturating_sub(most / 2).min(len.saturating_sub(most));
    start..len.min(start + most)
}

impl Window {
    /// The most rows and columns of a board that are shown. A larger one is too small to read.
    pub const SIDE: usize = 50;

    /// The cells around `focus` on a board of `size`.
    pub fn around(size: At, focus: At) -> Self {
        Self {
            size,
            rows: span(size.0, focus.0, Self::SIDE),
            cols: span(size.1, focus.1, Self::SIDE),
        }
    }

    /// At most `most` things around `focus` in a row of `len`.
    pub fn along(len: usize, focus: usize, most: usize) -> Self {
        Self { size: (1, len), rows: 0..1, cols: span(len, focus, most) }
    }

    /// Whether nothing is left out.
    pub fn is_whole(&self) -> bool {
        (self.rows.len(), self.cols.len()) == self.size
    }

    /// A table with the columns' numbers and no row yet. Its caption says what is left out.
    pub fn table(&self, caption: &str) -> Scene {
        let (rows, cols) = self.size;
        let part =
            |shown: &Range<usize>, all| format!("{}–{} of {all}", shown.start + 1, shown.end);
        let mut parts = Vec::new();
        if self.rows.len() < rows {
            parts.push(format!("rows {}", part(&self.rows, rows)));
        }
        if self.cols.len() < cols {
            let noun = if rows == 1 { "" } else { "columns " };
            parts.push(format!("{noun}{}", part(&self.cols, cols)));
        }
        let mut caption = caption.to_owned();
        if !parts.is_empty() {
            caption += &format!(" (only {})", parts.join(", "));
        }
        let col_labels = self.cols.clone().map(|col| (col + 1).to_string()).collect();
        Scene { col_labels, first_col: self.cols.start, ..Scene::new(caption) }
    }

    /// The scene of these cells of the board.
    pub fn scene(&self, caption: &str, cell: impl Fn(usize, usize) -> Cell) -> Scene {
        let mut scene = self.table(caption);
        for row in self.rows.clone() {
            let label = if self.size.0 == 1 { String::new() } else { (row + 1).to_string() };
            scene = scene.with_row(label, self.cols.clone().map(|col| cell(row, col)));
        }
        scene
    }

    /// `scene`, with those of `arrows` that lie in the window.
    pub fn with_arrows(
        &self,
        scene: Scene,
        meaning: &'static str,
        arrows: impl Iterator<Item = (At, At)>,
    ) -> Scene {
        let is_inside = |(row, col): At| self.rows.contains(&row) && self.cols.contains(&col);
        let in_scene = |(row, col): At| (row - self.rows.start, col - self.cols.start);
        let arrows = arrows
            .filter(|&(from, to)| is_inside(from) && is_inside(to))
            .map(|(from, to)| (in_scene(from), in_scene(to)))
            .unique()
            .collect();
        Scene { arrows, arrow_meaning: meaning, ..scene }
    }
}
