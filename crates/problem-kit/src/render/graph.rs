//! Drawing a scene whose cells are the vertices of a graph. All lengths are in pixels.
//!
//! The vertices stand around an upright oval, with their names outside it and the edges inside. So
//! all vertices fit the width of a phone. They go round in depth-first order, in which the edges of a
//! path, a cycle or a tree never cross.

use html_escape::encode_text;
use unicode_width::UnicodeWidthStr;

use super::draw::{self, EDGE_BASELINE, FAINT, Form, INK, Panes, Placed};
use crate::trace::Scene;

/// The distance from a vertex to the one below it.
const ROW_STEP: usize = 48;
/// The distance from the oval's axis to the nearer side of the outermost vertex.
const RADIUS: usize = 52;
/// The width of a character in a name. The reader's font is unknown, so this is generous.
const NAME_LETTER: usize = 9;
/// The room between a vertex and its name.
const NAME_GAP: usize = 5;
/// An edge from one side to the other is straight if it spans no more rows than this. A steeper one
/// would touch the vertices beside its ends.
const STRAIGHT_ROWS: usize = 2;
/// How far a curved edge is pulled inwards: this much, more for each row that it spans, and at most.
const BOW: usize = 24;
const BOW_PER_ROW: usize = 14;
const MAX_BOW: usize = 100;

/// Where a vertex stands.
#[derive(Clone, Copy, Default)]
struct Spot {
    x: usize,
    y: usize,
    row: usize,
    is_left: bool,
}

/// `scene`, whose one row has a cell for each list of `neighbours`.
pub(super) fn scene(scene: &Scene, neighbours: &[Vec<usize>], form: Form) -> Panes {
    let names = &scene.col_labels;
    let name_room = names.iter().map(|name| name.width()).max().unwrap_or(0) * NAME_LETTER;
    let axis = name_room + NAME_GAP + form.pitch + RADIUS;
    let rows = neighbours.len().div_ceil(2);

    // Down the left side, and up the right.
    let mut spots = vec![Spot::default(); neighbours.len()];
    for (rank, vertex) in depth_first(neighbours).into_iter().enumerate() {
        let is_left = rank < rows;
        let row = if is_left { rank } else { neighbours.len() - 1 - rank };
        // An odd count leaves the right side a vertex short, so it starts half a row lower.
        let lower = usize::from(!is_left) * (neighbours.len() % 2);
        let half_rows = 2 * row + 1 + lower;
        let height = half_rows as f64 / rows as f64 - 1.0;
        let out = form.pitch / 2 + (RADIUS as f64 * (1.0 - height * height).sqrt()) as usize;
        let x = if is_left { axis - out } else { axis + out };
        spots[vertex] = Spot { x, y: half_rows * ROW_STEP / 2, row, is_left };
    }

    let mut edges = String::new();
    for (vertex, others) in neighbours.iter().enumerate() {
        for &other in others {
            if vertex < other || !neighbours[other].contains(&vertex) {
                edges += &edge(spots[vertex], spots[other]);
            }
        }
    }
    let mut labels = String::new();
    let mut placed = Vec::new();
    for ((&Spot { x, y, is_left, .. }, name), cell) in spots.iter().zip(names).zip(&scene.cells[0])
    {
        let gap = form.pitch / 2 + NAME_GAP;
        let (start, anchor) = if is_left { (x - gap, "end") } else { (x + gap, "start") };
        let (baseline, name) = (y + EDGE_BASELINE, encode_text(name));
        labels +=
            &format!(r#"<text x="{start}" y="{baseline}" text-anchor="{anchor}">{name}</text>"#);
        placed.push(Placed { x, y, cell });
    }

    let mut panes = Panes {
        widths: [0, 2 * axis, 0],
        heights: [0, rows * ROW_STEP, 0],
        focus: (axis, spots.get(scene.focus.1).map_or(0, |spot| spot.y)),
        ..Panes::default()
    };
    panes.bodies[1][1] = [
        draw::path(
            &format!(r#"class="edges" fill="none" stroke="{FAINT}" stroke-width="1.5""#),
            &edges,
        ),
        draw::cells(&placed, form, String::new()),
        draw::group(&format!(r#"font-size="12" fill="{INK}""#), labels),
    ]
    .concat();
    panes
}

/// The vertices, in the order in which a depth-first search first reaches them.
fn depth_first(neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut stack: Vec<usize> = (0..neighbours.len()).rev().collect();
    while let Some(vertex) = stack.pop() {
        if !order.contains(&vertex) {
            order.push(vertex);
            stack.extend(neighbours[vertex].iter().rev());
        }
    }
    order
}

/// The path of an edge. It curves inwards if a straight line would touch another vertex.
fn edge(from: Spot, to: Spot) -> String {
    let rows = from.row.abs_diff(to.row);
    if rows <= if from.is_left == to.is_left { 1 } else { STRAIGHT_ROWS } {
        return format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
    }
    let bow = MAX_BOW.min(BOW + rows * BOW_PER_ROW);
    let pulled = |spot: Spot| if spot.is_left { spot.x + bow } else { spot.x.saturating_sub(bow) };
    let (start, end) = (pulled(from), pulled(to));
    format!("M{} {}C{start} {} {end} {} {} {}", from.x, from.y, from.y, to.y, to.x, to.y)
}
