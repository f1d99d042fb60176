//! Laying out a scene: where its cells and its labels go. All lengths are in pixels.

use html_escape::encode_text;
use itertools::iproduct;

use super::draw::{self, EDGE_BASELINE, EDGE_LETTER, FAINT, Form, PITCH, Panes, Placed};
use super::graph;
use crate::trace::Scene;

/// The rows of a honeycomb reach into each other, so they are this much closer.
const HONEYCOMB_OVERLAP: usize = 4;
/// The width of a character in a cell. The reader's font is unknown, so this is generous.
const CELL_LETTER: usize = 9;
/// The room beside a cell's text, which keeps a ring clear of it.
const CELL_PADDING: usize = 20;
/// The height of the line of column labels.
const HEADER: usize = 18;
/// The room to the left and right of a scene, and above and below it.
const SIDE_MARGIN: usize = 8;
const END_MARGIN: usize = 2;

/// A scene without its caption.
pub(super) fn panes(scene: &Scene) -> Panes {
    let pitch = PITCH.max(scene.text_width() * CELL_LETTER + CELL_PADDING);
    let form = Form { pitch, is_hexagon: scene.is_honeycomb };
    match &scene.neighbours {
        Some(neighbours) => graph::scene(scene, neighbours, form),
        None => table(scene, form),
    }
}

fn table(scene: &Scene, form: Form) -> Panes {
    let pitch = form.pitch;
    let col_step = if scene.is_honeycomb { pitch / 2 } else { pitch };
    let row_step = if scene.is_honeycomb { PITCH - HONEYCOMB_OVERLAP } else { PITCH };
    let middle =
        |(row, col): (usize, usize)| (col * col_step + pitch / 2, row * row_step + PITCH / 2);
    let rows = scene.cells.len();
    let cols = scene.cells.iter().map(Vec::len).max().unwrap_or(0);
    let row_band = |row| 1 + usize::from(scene.pins_last_row && row + 1 == rows);
    let col_band = |col| 1 + usize::from(scene.pins_last_col && col + 1 == cols);

    let mut labels: [[String; 3]; 3] = Default::default();
    for (col, label) in
        scene.spaced_labels(pitch / EDGE_LETTER).filter(|(_, label)| !label.is_empty())
    {
        let (x, _) = middle((0, col));
        let label = encode_text(label);
        labels[0][col_band(col)] +=
            &format!(r#"<text x="{x}" y="-5" text-anchor="middle">{label}</text>"#);
    }
    for (row, label) in scene.row_labels.iter().enumerate() {
        if !label.is_empty() {
            let y = middle((row, 0)).1 + EDGE_BASELINE;
            let label = encode_text(label);
            labels[row_band(row)][0] +=
                &format!(r#"<text x="-5" y="{y}" text-anchor="end">{label}</text>"#);
        }
    }
    let mut placed: [[Vec<Placed>; 3]; 3] = Default::default();
    for (row, cells) in scene.cells.iter().enumerate() {
        for (col, cell) in cells.iter().enumerate() {
            let (x, y) = middle((row, col));
            placed[row_band(row)][col_band(col)].push(Placed { x, y, cell });
        }
    }

    let longest_label = scene.row_labels.iter().map(String::len).max().unwrap_or(0);
    let left = longest_label * EDGE_LETTER + SIDE_MARGIN;
    let top = if scene.col_labels.is_empty() { END_MARGIN } else { HEADER };
    let width = col_step * cols + (pitch - col_step) + SIDE_MARGIN;
    let height = row_step * rows + (PITCH - row_step) + END_MARGIN;
    let right = if scene.pins_last_col { width.min(pitch + SIDE_MARGIN) } else { 0 };
    let bottom = if scene.pins_last_row { height.min(PITCH + END_MARGIN) } else { 0 };
    let mut panes = Panes {
        widths: [left, width - right, right],
        heights: [top, height - bottom, bottom],
        focus: middle(scene.focus),
        ..Panes::default()
    };
    let font = format!(r#"font-size="11" fill="{FAINT}""#);
    for (row, col) in iproduct!(0..3, 0..3) {
        let arrows = if (row, col) == (1, 1) { &scene.arrows[..] } else { &[] };
        panes.bodies[row][col] = draw::group(&font, std::mem::take(&mut labels[row][col]))
            + &draw::cells(&placed[row][col], form, draw::routes(arrows, middle));
    }
    panes
}
