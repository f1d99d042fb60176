//! Drawing cells and arrows in SVG. All lengths are in pixels.

use html_escape::encode_text;
use itertools::Itertools;

use crate::trace::{Arrow, At, Cell, Outline, Tone};

/// The height of a row, and the least width of a column.
pub(super) const PITCH: usize = 32;
/// The width of a character in the smaller labels of rows and columns.
pub(super) const EDGE_LETTER: usize = 7;
/// SVG places text by its baseline, which is this far below the middle of the text.
const CELL_BASELINE: usize = 5;
pub(super) const EDGE_BASELINE: usize = 4;
/// How much smaller than the pitch a tile is, before its stroke is added, and a frame.
const TILE_INSET: usize = 8;
const FRAME_INSET: usize = 4;
/// An arrow starts and ends at the edges of its cells, so that it does not cover their labels.
const ARROW_START: isize = PITCH as isize / 2;
const ARROW_END: isize = ARROW_START + 1;
/// The length of an arrow's head, and half of its width.
const HEAD_LENGTH: isize = 7;
const HEAD_SPREAD: isize = 5;
/// Arrows that share a way are spread over this width.
const LANES_WIDTH: isize = 12;

pub(super) const PAPER: &str = "#fffefb";
pub(super) const INK: &str = "#1f2430";
pub(super) const FAINT: &str = "#5f6673";
const ROUTE_COLOURS: [&str; 8] =
    ["#0b57b0", "#c25400", "#1b7f3b", "#8338c9", "#007f8c", "#7a5230", "#8f8000", "#4d5566"];

// Shapes, as SVG path data that starts from the middle of a cell.
const DASH: &str = "m-4-1h8v2h-8z";
const STAR: &str = "m0-8l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2z";
const TRIANGLE: &str = "m0-8l7 12h-14z";
const DOT: &str = "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0";
const CROSS: &str = "m-13-13l6 6m14 14l6 6m0-26l-6 6m-14 14l-6 6";
/// The arrow in a legend, from the top left corner of its cell.
const LEGEND_ARROW: &str = "M3 16h25m-7-6l7 6l-7 6";

/// For each tone: the colour of its tile, and the colour and the path of its shape. The shapes tell
/// the tones apart for a reader who cannot see the colours. An empty string draws nothing.
const TONES: [(Tone, &str, &str, &str); 7] = [
    (Tone::Bare, "", "#b5b2a8", DASH),
    (Tone::Pale, "#ebe8df", "", ""),
    (Tone::Dark, "#2c3240", "", ""),
    (Tone::Yellow, "#ffd54a", "#a35f00", STAR),
    (Tone::Green, "#bfe3b4", "#23662f", TRIANGLE),
    (Tone::Blue, "#c6def7", "#3a6ea5", DOT),
    (Tone::Red, "#f8c3b4", "", ""),
];

/// SVG elements, and the room that they take.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) body: String,
}

/// A scene cut into three bands each way. The middle pane has the cells. The panes around it have the
/// labels and any pinned cells, so that a page can keep those in view while the middle scrolls.
///
/// Every position is measured from the top left corner of the middle pane.
#[derive(Default)]
pub(super) struct Panes {
    pub(super) widths: [usize; 3],
    pub(super) heights: [usize; 3],
    /// The SVG elements of each pane, row by row.
    pub(super) bodies: [[String; 3]; 3],
    /// The position to scroll to.
    pub(super) focus: (usize, usize),
}

impl Panes {
    /// All the panes as one.
    pub(super) fn into_drawing(self) -> Drawing {
        let shift = format!(r#"transform="translate({} {})""#, self.widths[0], self.heights[0]);
        Drawing {
            width: self.widths.iter().sum(),
            height: self.heights.iter().sum(),
            body: group(&shift, format!("\n{}", self.bodies.as_flattened().concat())),
        }
    }
}

/// A cell, and the position of its middle.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) cell: &'a Cell,
}

/// The form of all cells in a scene.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// The distance between the middles of two cells in a row.
    pub(super) pitch: usize,
    pub(super) is_hexagon: bool,
}

impl Form {
    /// The outline of a cell that is smaller by `inset`: how far left of and above the middle it
    /// starts, and its path from there.
    fn outline(self, inset: usize) -> (usize, usize, String) {
        let width = self.pitch - inset;
        let height = PITCH - inset;
        let half = width / 2;
        if !self.is_hexagon {
            return (half, height / 2, format!("h{width}v{height}h-{width}z"));
        }
        // A regular hexagon's side is its width over √3, and each tip is half a side high.
        let tip = (height * 2).div_ceil(7);
        let side = 2 * tip;
        (half, tip, format!("l{half}-{tip}l{half} {tip}v{side}l-{half} {tip}l-{half}-{tip}z"))
    }
}

/// The cells, from back to front. The SVG elements of `arrows` pass behind a cell with a label.
pub(super) fn cells(placed: &[Placed], form: Form, arrows: String) -> String {
    let (labelled, plain): (Vec<_>, Vec<_>) =
        placed.iter().partition(|placed| placed.cell.is_labelled);
    [tiles(&plain, form), arrows, tiles(&labelled, form), marks(placed, form), labels(placed)]
        .concat()
}

/// One cell, for a legend.
pub(super) fn sample(cell: &Cell) -> Drawing {
    let placed = [Placed { x: PITCH / 2, y: PITCH / 2, cell }];
    let body = if let Some(route) = cell.route {
        lines_with_halo("key", route_colour(route), LEGEND_ARROW)
    } else {
        let form = Form { pitch: PITCH, is_hexagon: false };
        cells(&placed, form, String::new())
    };
    Drawing { width: PITCH, height: PITCH, body }
}

pub(super) fn group(attributes: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("<g {attributes}>{body}</g>\n") }
}

pub(super) fn path(attributes: &str, data: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path {attributes} d=\"{data}\"/>\n") }
}

/// Lines with a light border, so that they show on any tone.
fn lines_with_halo(class: &str, colour: &str, data: &str) -> String {
    let line = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
    path(&format!(r#"{line} stroke="{PAPER}" stroke-width="5""#), data)
        + &path(&format!(r#"class="{class}" {line} stroke="{colour}" stroke-width="2.6""#), data)
}

/// The cells' tiles and shapes. All of one tone share a path, which keeps the file small.
fn tiles(placed: &[Placed], form: Form) -> String {
    let (left, up, outline) = form.outline(TILE_INSET);
    let mut svg = String::new();
    for (tone, fill, accent, shape) in TONES {
        let mut outlines = String::new();
        let mut shapes = String::new();
        for Placed { x, y, cell } in placed.iter().filter(|placed| placed.cell.tone == tone) {
            if !fill.is_empty() {
                outlines += &format!("M{} {}{outline}", x - left, y - up);
            }
            if !cell.is_labelled && !shape.is_empty() {
                shapes += &format!("M{x} {y}{shape}");
            }
        }
        // A thick stroke of the same colour rounds the corners.
        let paint =
            format!(r#"fill="{fill}" stroke="{fill}" stroke-width="6" stroke-linejoin="round""#);
        svg += &path(&paint, &outlines);
        svg += &path(&format!(r#"fill="{accent}""#), &shapes);
    }
    svg
}

fn marks(placed: &[Placed], form: Form) -> String {
    let (left, up, outline) = form.outline(FRAME_INSET);
    let frame = format!("m-{left} -{up}{outline}");
    // A ring is two half circles of radius 11. In a wide cell, straight lines join them.
    let straight = form.pitch - PITCH;
    let ring = format!("m-{} -11a11 11 0 0 0 0 22h{straight}a11 11 0 0 0 0-22z", straight / 2);
    let outlines = [
        (Outline::Frame, "frame", "#0b57b0", frame.as_str()),
        (Outline::Ring, "ring", "#d0126b", ring.as_str()),
        (Outline::Cross, "cross", "#c01818", CROSS),
    ];
    let mut svg = String::new();
    for (outline, class, colour, shape) in outlines {
        let mut data = String::new();
        for Placed { x, y, cell } in placed {
            if cell.mark.is_some_and(|mark| mark.0 == outline) {
                data += &format!("M{x} {y}{shape}");
            }
        }
        svg += &lines_with_halo(class, colour, &data);
    }
    svg
}

/// The cells' labels: dark text on light tiles, and light text on dark tiles.
fn labels(placed: &[Placed]) -> String {
    let mut on_light = String::new();
    let mut on_dark = String::new();
    for Placed { x, y, cell } in placed {
        if cell.is_labelled && !cell.text.trim().is_empty() {
            let layer = if cell.tone == Tone::Dark { &mut on_dark } else { &mut on_light };
            let baseline = y + CELL_BASELINE;
            *layer +=
                &format!(r#"<text x="{x}" y="{baseline}">{}</text>"#, encode_text(&cell.text));
        }
    }
    let font = r#"font-size="14" font-weight="600" text-anchor="middle""#;
    group(&format!(r#"{font} fill="{INK}""#), on_light)
        + &group(&format!(r#"{font} fill="{PAPER}""#), on_dark)
}

fn route_colour(route: usize) -> &'static str {
    ROUTE_COLOURS[route % ROUTE_COLOURS.len()]
}

/// The arrows of each route in its colour. `middle` gives the position of a cell.
pub(super) fn routes(arrows: &[Arrow], middle: impl Fn(At) -> (usize, usize)) -> String {
    let sharing = arrows.iter().into_group_map_by(|arrow| arrow.ends());
    let mut svg = String::new();
    for (route, arrows) in &arrows.iter().chunk_by(|arrow| arrow.route) {
        let mut data = String::new();
        for link in arrows {
            let lanes = &sharing[&link.ends()];
            let lane = lanes.iter().position(|&other| other == link).unwrap_or(0) as isize;
            let offset = match lanes.len() as isize {
                1 => 0,
                count => LANES_WIDTH * lane / (count - 1) - LANES_WIDTH / 2,
            };
            // An arrow that runs the other way has its left and right swapped.
            let offset = if link.from < link.to { offset } else { -offset };
            data += &arrow(middle(link.from), middle(link.to), offset);
        }
        svg += &lines_with_halo("arrow", route_colour(route), &data);
    }
    svg
}

/// The path of an arrow between two cells of one row or column, given their middles. It runs
/// `offset` to the right of the line between those.
fn arrow(from: (usize, usize), to: (usize, usize), offset: isize) -> String {
    let (dx, dy) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    let (right, down) = (dx.signum(), dy.signum());
    let length = (dx + dy).abs() - ARROW_START - ARROW_END;
    // Turns a step along and across the arrow into a step in x and y.
    let step = |along: isize, across: isize| {
        format!("{} {}", along * right - across * down, along * down + across * right)
    };
    format!(
        "M{} {}m{}l{}m{}l{}l{}",
        from.0,
        from.1,
        step(ARROW_START, offset),
        step(length, 0),
        step(-HEAD_LENGTH, -HEAD_SPREAD),
        step(HEAD_LENGTH, HEAD_SPREAD),
        step(-HEAD_LENGTH, HEAD_SPREAD)
    )
}
