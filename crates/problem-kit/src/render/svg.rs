//! A trace's last step as one picture. It has its own background, so it suits a light or a dark
//! page. All lengths are in pixels.

use html_escape::encode_text;
use unicode_width::UnicodeWidthStr;

use super::draw::{self, Drawing, FAINT, INK, PAPER};
use super::scene;
use crate::trace::{Cell, Scene, Step, Trace};

const FONT: &str = "system-ui, Helvetica, Arial, sans-serif";
/// The font size of the sentence, and of all other text.
const SENTENCE_FONT: usize = 15;
const SMALL_FONT: usize = 13;
/// A letter's width over its font size. The reader's font is unknown, so this is generous.
const LETTER_WIDTH: f32 = 0.57;

/// The top and bottom margins are smaller, since a line of text has some room of its own there.
const SIDE_MARGIN: usize = 20;
const END_MARGIN: usize = 16;
/// The least room for the sentence and for a caption, so that a small board gets no narrow column
/// of text.
const MIN_WIDTH: usize = 420;
const MIN_CAPTION_WIDTH: usize = 200;
/// The most room for scenes side by side: about the width of the text on a web page.
const MAX_WIDTH: usize = 900;

/// The room after a drawing.
struct Gap {
    right: usize,
    below: usize,
}

const CAPTION_GAP: Gap = Gap { right: 0, below: 2 };
const SECTION_GAP: Gap = Gap { right: 0, below: 6 };
const SCENE_GAP: Gap = Gap { right: 24, below: 8 };
const LEGEND_GAP: Gap = Gap { right: 12, below: 4 };
/// A sample in the legend is seven eighths of a cell, and its meaning starts a little after it.
const SAMPLE_SIDE: usize = draw::PITCH * 7 / 8;
const MEANING_START: usize = SAMPLE_SIDE + 5;

impl Drawing {
    /// Adds `parts` at the bottom, from left to right. A new line starts when `room` is used up.
    fn add_wrapped(&mut self, room: usize, gap: Gap, parts: impl IntoIterator<Item = Drawing>) {
        let (mut x, mut y) = (0, self.height);
        for part in parts {
            if x > 0 && x + part.width > room {
                (x, y) = (0, self.height);
            }
            self.body += &format!("<g transform=\"translate({x} {y})\">{}</g>\n", part.body);
            self.width = self.width.max(x + part.width);
            self.height = self.height.max(y + part.height + gap.below);
            x += part.width + gap.right;
        }
    }

    /// Adds `parts` at the bottom, one below the other.
    fn add_stacked(&mut self, gap: Gap, parts: impl IntoIterator<Item = Drawing>) {
        self.add_wrapped(0, gap, parts);
    }
}

/// `text`, wrapped to `room`.
fn paragraph(text: &str, room: usize, font_size: usize, colour: &str) -> Drawing {
    let letter = font_size as f32 * LETTER_WIDTH;
    let line_height = font_size * 3 / 2;
    let lines = textwrap::wrap(text, (room as f32 / letter) as usize);
    let mut body = String::new();
    for (index, line) in lines.iter().enumerate() {
        let y = index * line_height + font_size;
        let line = encode_text(line);
        body += &format!(r#"<text y="{y}" font-size="{font_size}" fill="{colour}">{line}</text>"#);
    }
    let longest = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    Drawing { width: (longest as f32 * letter) as usize, height: lines.len() * line_height, body }
}

fn scene_with_caption(scene: &Scene) -> Drawing {
    let table = scene::panes(scene).into_drawing();
    let caption = paragraph(&scene.caption, table.width.max(MIN_CAPTION_WIDTH), SMALL_FONT, INK);
    let mut drawing = Drawing::default();
    drawing.add_stacked(CAPTION_GAP, [caption, table]);
    drawing
}

fn legend_entry(sample: &Cell, meaning: &str) -> Drawing {
    let label = paragraph(meaning, MAX_WIDTH, SMALL_FONT, INK);
    let body = format!(
        r#"<g transform="scale(.875)">{}</g><g transform="translate({MEANING_START} 5)">{}</g>"#,
        draw::sample(sample).body,
        label.body
    );
    Drawing { width: MEANING_START + label.width, height: SAMPLE_SIDE, body }
}

pub(super) fn picture(title: &str, trace: &Trace) -> String {
    let empty = Step::new("", []);
    let step = trace.steps.last().unwrap_or(&empty);
    let mut scenes = Drawing::default();
    scenes.add_wrapped(MAX_WIDTH, SCENE_GAP, step.scenes.iter().map(scene_with_caption));

    let room = scenes.width.max(MIN_WIDTH);
    let heading = paragraph(title, room, SMALL_FONT, FAINT);
    let sentence = paragraph(&step.sentence, room, SENTENCE_FONT, INK);
    let legend = step.legend().into_iter().map(|(sample, meaning)| legend_entry(&sample, meaning));
    let mut content = Drawing::default();
    content.add_stacked(SECTION_GAP, [heading, sentence, scenes]);
    content.add_wrapped(room, LEGEND_GAP, legend);

    let width = room + 2 * SIDE_MARGIN;
    let height = content.height + 2 * END_MARGIN;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONT}">
<title>{}</title>
<desc>{}</desc>
<rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="{PAPER}" stroke="#d9d6cc"/>
<g transform="translate({SIDE_MARGIN} {END_MARGIN})">
{}</g>
</svg>
"##,
        encode_text(title),
        encode_text(&step.sentence),
        width - 1,
        height - 1,
        content.body,
    )
}
