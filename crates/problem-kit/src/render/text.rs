//! A trace as aligned text. Colour only repeats what the symbols and brackets say.

use itertools::Itertools;
use textwrap::core::display_width;

use crate::trace::{Cell, Outline, Scene, Step, Tone, Trace};

const COLUMNS: usize = 80;
const INDENT: &str = "    ";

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

/// Every step, with colour codes. A legend is repeated only when it says something new.
pub(super) fn steps(trace: &Trace, colours: Colours) -> String {
    let (mut lines, mut last_legend) = (Vec::new(), Vec::new());
    for (number, step) in (1..).zip(&trace.steps) {
        let number = format!("{:<4}", format!("{number}."));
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
    keys.iter()
        .map(|(sample, meaning)| format!("{} {meaning}", cell(sample, 1, None, colours).trim()))
        .join("   ")
}

/// The scenes of a step, side by side where there is room, with an empty line after each band.
fn scenes(step: &Step, colours: Colours) -> Vec<String> {
    let width = |lines: &[String]| lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let blocks = step
        .scenes
        .iter()
        .map(|scene| [vec![scene.caption.clone()], table(scene, colours)].concat());
    let bands = blocks.coalesce(|left, right| {
        let start = width(&left) + INDENT.len();
        if left.len() != right.len() || INDENT.len() + start + width(&right) > COLUMNS {
            return Err((left, right));
        }
        let join = |(left, right): (&String, &String)| {
            format!("{left}{}{right}", " ".repeat(start - display_width(left)))
        };
        Ok(left.iter().zip(&right).map(join).collect())
    });
    bands.flat_map(|band| band.into_iter().chain([String::new()])).collect()
}

/// The lines of a scene, without its caption.
pub(super) fn table(scene: &Scene, colours: Colours) -> Vec<String> {
    let margin = scene.row_labels.iter().map(String::len).max().unwrap_or(0);
    let width = scene.text_width();
    let mut head = String::new();
    for (col, label) in scene.spaced_labels(width + 2) {
        let end = (margin + (col + 1) * (width + 2)).saturating_sub(head.len());
        head += &format!("{label:>end$}");
    }
    let head = (!head.is_empty()).then(|| colours.paint(FAINT, head.trim_end()));
    let rows =
        scene.cells.iter().zip(&scene.row_labels).enumerate().map(|(row, (cells, label))| {
            let cells = cells
                .iter()
                .enumerate()
                .map(|(col, own)| cell(own, width, arrow_over(scene, (row, col)), colours));
            format!("{} {}", colours.paint(FAINT, &format!("{label:>margin$}")), cells.format(""))
        });
    head.into_iter().chain(rows).collect()
}

/// The direction of an arrow that passes over a cell.
fn arrow_over(scene: &Scene, at: (usize, usize)) -> Option<&'static str> {
    scene.arrows.iter().find_map(|&(from, to)| {
        let is_level = from.0 == to.0;
        let is_over = from.min(to) < at && at < from.max(to) && (is_level || at.1 == from.1);
        is_over.then(|| [["↑", "↓"], ["←", "→"]][usize::from(is_level)][usize::from(from < to)])
    })
}

/// A cell's text, `width` wide, between the brackets of its mark. An arrow hides a pale cell.
fn cell(cell: &Cell, width: usize, arrow: Option<&str>, colours: Colours) -> String {
    let text = arrow.filter(|_| cell.tone == Tone::Pale).unwrap_or(&cell.text);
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
