//! A trace as aligned text. Colour only repeats what the symbols and brackets say.

use itertools::Itertools;
use textwrap::core::display_width;

use crate::trace::{Arrow, At, Cell, Outline, Scene, Step, Tone, Trace};

/// The width of a standard terminal.
const COLUMNS: usize = 80;
const INDENT: &str = "    ";
/// The characters for the two brackets of a mark.
const BRACKETS: usize = 2;

// The styles, as "select graphic rendition" codes of ECMA-48.
const PLAIN: &str = "";
const FAINT: &str = "\x1b[2m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const YELLOW: &str = "\x1b[33m";
const BLUE: &str = "\x1b[34m";
const BOLD_RED: &str = "\x1b[1m\x1b[31m";
const BOLD_MAGENTA: &str = "\x1b[1m\x1b[35m";
const BOLD_CYAN: &str = "\x1b[1m\x1b[36m";
const RESET: &str = "\x1b[0m";

/// Whether the text has colour codes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colours {
    On,
    Off,
}

impl Colours {
    fn paint(self, style: &str, text: &str) -> String {
        if self == Self::Off || style == PLAIN {
            text.into()
        } else {
            [style, text, RESET].concat()
        }
    }
}

/// Every step. A legend is repeated only when it says something new.
pub(super) fn steps(trace: &Trace, colours: Colours) -> String {
    let mut lines = Vec::new();
    let mut last_legend = Vec::new();
    for (number, step) in (1..).zip(&trace.steps) {
        let number = format!("{:<width$}", format!("{number}."), width = INDENT.len());
        let options =
            textwrap::Options::new(COLUMNS).initial_indent(&number).subsequent_indent(INDENT);
        lines.extend([textwrap::fill(&step.sentence, options), String::new()]);
        let mut below = scenes(step, colours);
        let keys = step.legend();
        if !keys.iter().all(|key| last_legend.contains(key)) {
            below.extend([legend(&keys, colours), String::new()]);
            last_legend = keys;
        }
        lines.extend(below.iter().map(|line| format!("{INDENT}{line}").trim_end().to_string()));
    }
    lines.join("\n")
}

/// A legend on one line.
pub(super) fn legend(keys: &[(Cell, &str)], colours: Colours) -> String {
    let (routes, cells): (Vec<_>, Vec<_>) = keys.iter().partition(|key| key.0.route.is_some());
    let entry = |(sample, meaning): &(Cell, &str)| {
        format!("{} {meaning}", cell(sample, 1, None, colours).trim())
    };
    let mut entries = cells.into_iter().map(entry).collect_vec();
    // In text, all routes look alike.
    match routes[..] {
        [] => {}
        [route] => entries.push(entry(route)),
        _ => entries.push("→ a route   ⇉ two routes".into()),
    }
    entries.join("   ")
}

/// The scenes of a step. Scenes of equal height stand side by side if they fit, and an empty line
/// follows each such band.
fn scenes(step: &Step, colours: Colours) -> Vec<String> {
    let width = |lines: &[String]| lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let mut bands: Vec<Vec<String>> = Vec::new();
    for scene in &step.scenes {
        let mut block = vec![scene.caption.clone()];
        block.extend(table(scene, colours));
        if let Some(band) = bands.last_mut() {
            let start = width(band) + INDENT.len();
            if band.len() == block.len() && INDENT.len() + start + width(&block) <= COLUMNS {
                for (left, right) in band.iter_mut().zip(&block) {
                    *left += &" ".repeat(start - display_width(left));
                    *left += right;
                }
                continue;
            }
        }
        bands.push(block);
    }
    bands.into_iter().flat_map(|band| band.into_iter().chain([String::new()])).collect()
}

/// The lines of a scene, without its caption.
pub(super) fn table(scene: &Scene, colours: Colours) -> Vec<String> {
    if let Some(neighbours) = &scene.neighbours {
        return adjacency_list(scene, neighbours, colours);
    }
    let margin = scene.row_labels.iter().map(String::len).max().unwrap_or(0);
    let width = scene.text_width();
    let mut header = String::new();
    for (col, label) in scene.spaced_labels(width + BRACKETS) {
        let end = margin + (col + 1) * (width + BRACKETS);
        header += &" ".repeat(end.saturating_sub(display_width(&header) + display_width(label)));
        header += label;
    }
    let mut lines = Vec::new();
    if !header.is_empty() {
        lines.push(colours.paint(FAINT, header.trim_end()));
    }
    for (row, label) in scene.row_labels.iter().enumerate() {
        let mut line = colours.paint(FAINT, &format!("{label:>margin$}")) + " ";
        for (col, content) in scene.cells[row].iter().enumerate() {
            if scene.is_honeycomb {
                if content.tone == Tone::Bare {
                    continue;
                }
                let start = margin + 1 + col * (width + BRACKETS).div_ceil(2);
                line += &" ".repeat(start.saturating_sub(display_width(&line)));
            }
            line += &cell(content, width, arrow_over(scene, (row, col)), colours);
        }
        lines.push(line);
    }
    lines
}

/// A line for each vertex of a graph: its name, its cell, and the names of its neighbours.
fn adjacency_list(scene: &Scene, neighbours: &[Vec<usize>], colours: Colours) -> Vec<String> {
    let names = &scene.col_labels;
    let mut lines = Vec::new();
    for ((name, content), others) in names.iter().zip(&scene.cells[0]).zip(neighbours) {
        let padding = " ".repeat(scene.label_width().saturating_sub(display_width(name)));
        let mut line =
            format!("{padding}{name} {}", cell(content, scene.text_width(), None, colours));
        if !others.is_empty() {
            let others = others.iter().map(|&other| &names[other]).join(", ");
            line += &colours.paint(FAINT, &format!(" joined to {others}"));
        }
        lines.push(line);
    }
    lines
}

/// The symbol of the first arrow that passes over a cell. It is doubled if another does too.
fn arrow_over(scene: &Scene, at: At) -> Option<&'static str> {
    let mut passing = scene.arrows.iter().filter(|arrow| {
        // Pairs compare in reading order.
        let (first, last) = arrow.ends();
        first < at && at < last && (first.0 == last.0 || first.1 == at.1)
    });
    let Arrow { from, to, .. } = passing.next()?;
    let symbols = match (from.0 == to.0, from < to) {
        (true, true) => ["→", "⇉"],
        (true, false) => ["←", "⇇"],
        (false, true) => ["↓", "⇊"],
        (false, false) => ["↑", "⇈"],
    };
    Some(symbols[usize::from(passing.next().is_some())])
}

/// A cell's text, `width` wide, between the brackets of its mark. An arrow hides a pale cell.
fn cell(cell: &Cell, width: usize, arrow: Option<&str>, colours: Colours) -> String {
    let text = match arrow {
        Some(arrow) if cell.tone == Tone::Pale => arrow,
        _ => &cell.text,
    };
    let (open, close, outline) = match cell.mark.map(|mark| mark.0) {
        None => (" ", " ", PLAIN),
        Some(Outline::Ring) => ("(", ")", BOLD_MAGENTA),
        Some(Outline::Frame) => ("[", "]", BOLD_CYAN),
        Some(Outline::Cross) => ("{", "}", BOLD_RED),
    };
    let tone = match cell.tone {
        Tone::Bare | Tone::Pale | Tone::Dark => PLAIN,
        Tone::Yellow => YELLOW,
        Tone::Green => GREEN,
        Tone::Blue => BLUE,
        Tone::Red => RED,
    };
    let padding = " ".repeat(width.saturating_sub(display_width(text)));
    [
        padding,
        colours.paint(outline, open),
        colours.paint(tone, text),
        colours.paint(outline, close),
    ]
    .concat()
}
