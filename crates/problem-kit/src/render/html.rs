//! A trace as one page. Every step is drawn here; the script only chooses which one shows.

use html_escape::{encode_double_quoted_attribute, encode_text};
use itertools::Itertools;

use super::draw::{self, Drawing};
use super::text::{self, Colours};
use crate::trace::{Scene, Step, Trace};

pub(super) fn page(title: &str, trace: &Trace) -> String {
    format!(
        include_str!("page.html"),
        title = encode_text(title),
        count = trace.steps.len(),
        steps = trace.steps.iter().map(step).join("\n"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    )
}

fn step(step: &Step) -> String {
    let sentence = encode_text(&step.sentence);
    if step.scenes.is_empty() {
        return format!("<section>\n<p>{sentence}</p>\n</section>");
    }
    let figures = step.scenes.iter().map(|scene| {
        let caption = encode_text(&scene.caption);
        let label = encode_double_quoted_attribute(&scene.caption);
        let (drawing, (x, y)) = draw::scene(scene);
        let name = format!(r#"role="img" aria-label="{label}; given as text below""#);
        let picture = svg(&drawing, &format!(r#"{name} data-x="{x}" data-y="{y}""#));
        format!(r#"<figure><figcaption>{caption}</figcaption><div class="scroller">{picture}</div></figure>"#)
    });
    let legend = step.legend();
    let keys = legend.iter().map(|(sample, meaning)| {
        let meaning = encode_text(meaning);
        format!("<li>{}{meaning}</li>", svg(&draw::sample(sample), r#"aria-hidden="true""#))
    });
    let table = |scene: &Scene| {
        format!(
            "<pre>{}</pre>",
            encode_text(&format!(
                "{}\n{}",
                scene.caption,
                text::table(scene, Colours::Off).join("\n")
            ))
        )
    };
    format!(
        "<section>\n<p>{sentence}</p>\n<div>{}<ul aria-label=\"Legend\">{}</ul></div>\n\
         <details><summary>As text</summary><div class=\"scroller\">{}</div><code>{}</code></details>\
         \n</section>",
        figures.format("\n"),
        keys.format(""),
        step.scenes.iter().map(table).format(""),
        encode_text(&text::legend(&legend, Colours::Off)),
    )
}

fn svg(Drawing { width, height, body }: &Drawing, attributes: &str) -> String {
    format!(
        r#"<svg viewBox="0 0 {width} {height}" style="--width:{width}px" {attributes}>{body}</svg>"#
    )
}
