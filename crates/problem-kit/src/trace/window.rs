//! The part of a large board that a scene shows.

use std::ops::Range;

use itertools::Itertools;

use super::cell::Cell;
use super::scene::{Arrow, At, Scene};

/// A window that is cropped to some cells shows this many more on each side.
const MARGIN: usize = 2;

/// The part of a board, or of a row of things, that scenes show.
#[derive(Clone, Debug)]
pub struct Window {
    size: At,
    focus: At,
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
    /// The most rows and columns of a board that are shown.
    pub const SIDE: usize = 50;

    /// The rows and columns that are shown if the action needs no more. They fit a large screen.
    pub const USUAL_SIDE: usize = 20;

    /// As many cells around `focus` as can be shown of a board of `size`.
    pub fn around(size: At, focus: At) -> Self {
        Self::with_sides(size, focus, (Self::SIDE, Self::SIDE))
    }

    /// The cells near `focus` on a board of `size`.
    pub fn near(size: At, focus: At) -> Self {
        Self::with_sides(size, focus, (Self::USUAL_SIDE, Self::usual_cols(size)))
    }

    /// A single row may be a graph, whose drawing would change whenever the window moved.
    fn usual_cols(size: At) -> usize {
        if size.0 == 1 { Self::SIDE } else { Self::USUAL_SIDE }
    }

    /// The part of a board of `size` that has all of `cells`, or if they are too far apart, the part
    /// near the first. With no cells, it is the top left corner.
    pub fn covering(size: At, mut cells: impl Iterator<Item = At>) -> Self {
        let first = cells.next().unwrap_or_default();
        let (mut low, mut high) = (first, first);
        for (row, col) in cells {
            low = (low.0.min(row), low.1.min(col));
            high = (high.0.max(row), high.1.max(col));
            if (high.0 - low.0).max(high.1 - low.1) >= Self::SIDE {
                return Self::near(size, first);
            }
        }
        let side = |low, high, least| usize::clamp(high - low + 1 + 2 * MARGIN, least, Self::SIDE);
        let sides =
            (side(low.0, high.0, Self::USUAL_SIDE), side(low.1, high.1, Self::usual_cols(size)));
        let middle = ((low.0 + high.0).div_ceil(2), (low.1 + high.1).div_ceil(2));
        Self::with_sides(size, middle, sides).looking_at(first)
    }

    fn with_sides(size: At, focus: At, sides: At) -> Self {
        let rows = span(size.0, focus.0, sides.0);
        Self { size, focus, rows, cols: span(size.1, focus.1, sides.1) }
    }

    /// The same cells. A page that can't show them all at once scrolls to `focus`.
    #[must_use]
    pub fn looking_at(self, focus: At) -> Self {
        Self { focus, ..self }
    }

    /// Whether a cell of the board is shown.
    pub fn contains(&self, (row, col): At) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    fn in_scene(&self, at: At) -> Option<At> {
        self.contains(at).then(|| (at.0 - self.rows.start, at.1 - self.cols.start))
    }

    /// At most `most` things around `focus` in a row of `len`.
    pub fn along(len: usize, focus: usize, most: usize) -> Self {
        Self { size: (1, len), focus: (0, focus), rows: 0..1, cols: span(len, focus, most) }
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
        let focus = self.in_scene(self.focus).unwrap_or_default();
        Scene { col_labels, first_col: self.cols.start, focus, ..Scene::new(caption) }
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
        self.with_route(Scene { arrows: Vec::new(), ..scene }, 0, meaning, arrows.unique())
    }

    /// `scene` with one more route: those of `arrows` that lie in the window. Each `route` number has
    /// a colour of its own, and routes that share a way are drawn side by side.
    pub fn with_route(
        &self,
        mut scene: Scene,
        route: usize,
        meaning: &'static str,
        arrows: impl Iterator<Item = (At, At)>,
    ) -> Scene {
        for (from, to) in arrows {
            if let (Some(from), Some(to)) = (self.in_scene(from), self.in_scene(to)) {
                scene.arrows.push(Arrow { from, to, route, meaning });
            }
        }
        scene
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn a_window_covers_two_cells_if_any_window_can() {
        for (len, a, b) in iproduct!([1, 19, 20, 21, 50, 51, 120], 0..120, 0..120) {
            if a.max(b) < len {
                let window = Window::covering((len, 3), [(a, 0), (b, 2)].into_iter());
                assert!(window.contains((a, 0)) && window.rows.len() <= Window::SIDE);
                assert_eq!(window.contains((b, 2)), a.abs_diff(b) < Window::SIDE, "{len} {a} {b}");
            }
        }
    }
}
