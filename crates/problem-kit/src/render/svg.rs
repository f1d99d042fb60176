//! A trace's last step as one picture. It brings its own paper, so it suits a light or a dark page.

use html_escape::encode_text;
use unicode_width::UnicodeWidthStr;

use super::draw::{self, Drawing, FAINT, FONT, INK, PAPER};
use crate::trace::Trace;

const MARGIN: usize = 20;
/// The least room for text, and the most for scenes side by side.
const NARROWEST: usize = 420;
const WIDEST: usize = 900;

/// Drawings, set in lines as words are.
#[derive(Default)]
struct Sheet {
    width: usize,
    height: usize,
    body: String,
}

impl Sheet {
    /// Sets `drawings` in lines of at most `room`, with `gap` between them and below each line.
    fn set(
        &mut self,
        room: usize,
        gap: (usize, usize),
        drawings: impl IntoIterator<Item = Drawing>,
    ) {
        let (mut x, mut y) = (0, self.height);
        for drawing in drawings {
            if x > 0 && x + drawing.width > room {
                (x, y) = (0, self.height);
            }
            self.body += &format!("<g transform=\"translate({x} {y})\">{}</g>\n", drawing.body);
            self.width = self.width.max(x + drawing.width);
            self.height = self.height.max(y + drawing.height + gap.1);
            x += drawing.width + gap.0;
        }
    }

    fn into_drawing(self) -> Drawing {
        Drawing { width: self.width, height: self.height, body: self.body }
    }
}

/// `text`, wrapped to `room`. The reader's font is unknown, so letters are given ample width.
fn paragraph(text: &str, room: usize, size: usize, attributes: &str) -> Drawing {
    let (letter, lead) = (size as f32 * 0.57, size * 3 / 2);
    let lines = textwrap::wrap(text, (room as f32 / letter) as usize);
    let line = |(index, line): (usize, &_)| {
        let y = index * lead + size;
        format!(r#"<text y="{y}" font-size="{size}" {attributes}>{}</text>"#, encode_text(line))
    };
    let widest = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let body = lines.iter().enumerate().map(line).collect();
    Drawing { width: (widest as f32 * letter) as usize, height: lines.len() * lead, body }
}

pub(super) fn picture(title: &str, trace: &Trace) -> String {
    let step = trace.steps.last().expect("a trace has a step");
    let (ink, faint) = (format!(r#"fill="{INK}""#), format!(r#"fill="{FAINT}""#));
    let panels = step.scenes.iter().map(|scene| {
        let (mut panel, table) = (Sheet::default(), draw::scene(scene));
        panel.set(0, (0, 2), [paragraph(&scene.caption, table.width.max(200), 13, &ink), table]);
        panel.into_drawing()
    });
    let mut scenes = Sheet::default();
    scenes.set(WIDEST, (24, 8), panels);
    let keys = step.legend().into_iter().map(|(sample, meaning)| {
        let (sample, label) = (draw::sample(&sample), paragraph(meaning, WIDEST, 13, &ink));
        let body = format!(
            r#"<g transform="scale(.75)">{}</g><g transform="translate(29 3)">{}</g>"#,
            sample.body, label.body
        );
        Drawing { width: 29 + label.width, height: 24, body }
    });

    let (mut sheet, room) = (Sheet::default(), scenes.width.max(NARROWEST));
    let words = [paragraph(title, room, 13, &faint), paragraph(&step.sentence, room, 15, &ink)];
    sheet.set(0, (0, 6), words.into_iter().chain([scenes.into_drawing()]));
    sheet.set(room, (12, 4), keys);
    let (width, height) = (room + 2 * MARGIN, sheet.height + 2 * MARGIN - 8);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONT}">
<title>{}</title>
<desc>{}</desc>
<rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="{PAPER}" stroke="#d9d6cc"/>
<g transform="translate({MARGIN} {})">
{}</g>
</svg>
"##,
        encode_text(title),
        encode_text(&step.sentence),
        width - 1,
        height - 1,
        MARGIN - 4,
        sheet.body,
    )
}
