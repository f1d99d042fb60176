//! Drawing cells and scenes in SVG.

use html_escape::encode_text;
use itertools::Itertools;

use crate::trace::{Cell, Outline, Scene, Tone};

/// The height of a row, and the least width of a column.
pub(super) const PITCH: usize = 32;
/// The room that a character is given, at the size of a cell's label.
const LETTER: usize = 9;

pub(super) const PAPER: &str = "#fffefb";
pub(super) const INK: &str = "#1f2430";
pub(super) const FAINT: &str = "#5f6673";
pub(super) const FONT: &str = "system-ui, Helvetica, Arial, sans-serif";

/// SVG elements, and the room that they take.
pub(super) struct Drawing {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) body: String,
}

/// A cell, after the x and y of its middle.
type Placed<'a> = (usize, usize, &'a Cell);

/// A scene without its caption.
pub(super) fn scene(scene: &Scene) -> Drawing {
    let pitch = PITCH.max(scene.text_width() * LETTER + 20);
    let left = scene.row_labels.iter().map(String::len).max().unwrap_or(0) * 7 + 8;
    let top = if scene.col_labels.is_empty() { 2 } else { 18 };
    let middle = |(row, col): (usize, usize)| (col * pitch + pitch / 2, row * PITCH + PITCH / 2);

    let cols = scene.spaced_labels(pitch / 7).map(|(col, label)| {
        format!(r#"<text x="{}" y="-5" text-anchor="middle">{label}</text>"#, middle((0, col)).0)
    });
    let rows = scene.row_labels.iter().enumerate().filter(|label| !label.1.is_empty()).map(
        |(row, label)| {
            format!(
                r#"<text x="-5" y="{}" text-anchor="end">{}</text>"#,
                middle((row, 0)).1 + 4,
                encode_text(label)
            )
        },
    );
    let placed = scene.cells.iter().enumerate().flat_map(|(row, cells)| {
        cells
            .iter()
            .enumerate()
            .map(move |(col, cell)| (middle((row, col)).0, middle((row, col)).1, cell))
    });
    let placed = placed.collect_vec();
    // An arrow passes behind a cell with a label.
    let (labelled, plain): (Vec<_>, Vec<_>) =
        placed.iter().partition(|placed| placed.2.is_labelled);
    let arrows = scene.arrows.iter().map(|&(from, to)| arrow(middle(from), middle(to))).join("");
    let layers = [
        group(&format!(r#"font-size="11" fill="{FAINT}""#), cols.chain(rows).join("")),
        faces(&plain, pitch),
        haloed("arrow", "#0b57b0", &arrows),
        faces(&labelled, pitch),
        marks(&placed, pitch),
        labels(&placed),
    ];
    Drawing {
        width: left + pitch * scene.cells.iter().map(Vec::len).max().unwrap_or(0) + 8,
        height: top + PITCH * scene.cells.len() + 2,
        body: group(
            &format!(r#"transform="translate({left} {top})""#),
            format!("\n{}", layers.concat()),
        ),
    }
}

/// One cell, for a legend.
pub(super) fn sample(cell: &Cell) -> Drawing {
    let placed = [(PITCH / 2, PITCH / 2, cell)];
    let body = match &*cell.text {
        "→" if cell.tone == Tone::Bare => haloed("key", "#0b57b0", "M3 16h25m-7-6l7 6l-7 6"),
        _ => [faces(&placed, PITCH), marks(&placed, PITCH), labels(&placed)].concat(),
    };
    Drawing { width: PITCH, height: PITCH, body }
}

fn group(attributes: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("<g {attributes}>{body}</g>\n") }
}

fn path(attributes: &str, data: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path {attributes} d=\"{data}\"/>\n") }
}

/// Lines with a light rim, which show on any tone.
fn haloed(class: &str, colour: &str, data: &str) -> String {
    let line = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
    path(&format!(r#"{line} stroke="{PAPER}" stroke-width="5""#), data)
        + &path(&format!(r#"class="{class}" {line} stroke="{colour}" stroke-width="2.6""#), data)
}

/// The cells' squares, one path a tone, and the shapes that tell the tones apart without colour.
fn faces(placed: &[Placed], pitch: usize) -> String {
    let tones = [
        (Tone::Bare, "", "#b5b2a8", "m-4-1h8v2h-8z"),
        (Tone::Pale, "#ebe8df", "", ""),
        (Tone::Dark, "#2c3240", "", ""),
        (Tone::Yellow, "#ffd54a", "#a35f00", "m0-8l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2z"),
        (Tone::Green, "#bfe3b4", "#23662f", "m0-8l7 12h-14z"),
        (Tone::Blue, "#c6def7", "#3a6ea5", "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0"),
        (Tone::Red, "#f8c3b4", "", ""),
    ];
    let layer = |(tone, fill, accent, shape): (Tone, &str, &str, &str)| {
        let cells = placed.iter().filter(|placed| placed.2.tone == tone);
        // A thick stroke of the same colour rounds the corners.
        let side = pitch - 8;
        let squares = cells
            .clone()
            .filter(|_| !fill.is_empty())
            .map(|(x, y, _)| format!("M{} {}h{side}v24h-{side}z", x - side / 2, y - 12))
            .join("");
        let shaped = cells.filter(|placed| !placed.2.is_labelled && !shape.is_empty());
        path(
            &format!(r#"fill="{fill}" stroke="{fill}" stroke-width="6" stroke-linejoin="round""#),
            &squares,
        ) + &path(
            &format!(r#"fill="{accent}""#),
            &shaped.map(|(x, y, _)| format!("M{x} {y}{shape}")).join(""),
        )
    };
    tones.map(layer).concat()
}

fn marks(placed: &[Placed], pitch: usize) -> String {
    // A ring stretches with its cell.
    let (flat, side) = (pitch - PITCH, pitch - 4);
    let outlines = [
        (Outline::Frame, "frame", "#0b57b0", format!("m-{} -14h{side}v28h-{side}z", side / 2)),
        (
            Outline::Ring,
            "ring",
            "#d0126b",
            format!("m-{} -11a11 11 0 0 0 0 22h{flat}a11 11 0 0 0 0-22z", flat / 2),
        ),
        (Outline::Cross, "cross", "#c01818", "m-13-13l6 6m14 14l6 6m0-26l-6 6m-14 14l-6 6".into()),
    ];
    let layer = |(outline, class, colour, shape): (Outline, &str, &str, String)| {
        let marked =
            placed.iter().filter(|placed| placed.2.mark.is_some_and(|mark| mark.0 == outline));
        haloed(class, colour, &marked.map(|(x, y, _)| format!("M{x} {y}{shape}")).join(""))
    };
    outlines.map(layer).concat()
}

fn labels(placed: &[Placed]) -> String {
    let layer = |(is_dark, colour): (bool, &str)| {
        let shown = |cell: &Cell| {
            cell.is_labelled && !cell.text.trim().is_empty() && (cell.tone == Tone::Dark) == is_dark
        };
        let texts = placed.iter().filter(|placed| shown(placed.2)).map(|(x, y, cell)| {
            format!(r#"<text x="{x}" y="{}">{}</text>"#, y + 5, encode_text(&cell.text))
        });
        group(
            &format!(r#"font-size="14" font-weight="600" text-anchor="middle" fill="{colour}""#),
            texts.collect(),
        )
    };
    [(false, INK), (true, PAPER)].map(layer).concat()
}

/// A line between the middles of two cells, kept clear of their labels.
fn arrow(from: (usize, usize), to: (usize, usize)) -> String {
    let (x, y) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    let (right, down, len) = (x.signum(), y.signum(), (x + y).abs() - 33);
    let step = |along: isize, across: isize| {
        format!("{} {}", along * right - across * down, along * down + across * right)
    };
    format!(
        "M{} {}m{}l{}m{}l{}l{}",
        from.0,
        from.1,
        step(16, 0),
        step(len, 0),
        step(-7, -6),
        step(7, 6),
        step(-7, 6)
    )
}
