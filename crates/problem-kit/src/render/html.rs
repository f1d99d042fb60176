//! A trace as one page. Every step is drawn here; the script only chooses which one shows.

use html_escape::{encode_double_quoted_attribute, encode_text};
use itertools::{Itertools, iproduct};

use super::draw::{self, Drawing, Panes};
use super::scene;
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
    let figures = step.scenes.iter().map(figure);
    let legend = step.legend();
    let keys = legend.iter().map(|(sample, meaning)| {
        let meaning = encode_text(meaning);
        let Drawing { width, height, body } = draw::sample(sample);
        format!(r#"<li><svg viewBox="0 0 {width} {height}" aria-hidden="true">{body}</svg>{meaning}</li>"#)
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

/// A scene as a grid of panes. The style sheet makes the outer ones stick to the edges of the view.
fn figure(scene: &Scene) -> String {
    let Panes { widths, heights, bodies, focus: (x, y) } = scene::panes(scene);
    let start = |bands: [usize; 3], band: usize| [-(bands[0] as isize), 0, bands[1] as isize][band];
    let mut panes = String::new();
    for (row, col) in iproduct!(0..3, 0..3).filter(|&(row, col)| heights[row] * widths[col] > 0) {
        panes += &format!(
            r#"<svg class="{} {}" viewBox="{} {} {} {}">{}</svg>"#,
            ["top", "middle", "bottom"][row],
            ["left", "centre", "right"][col],
            start(widths, col),
            start(heights, row),
            widths[col],
            heights[row],
            bodies[row][col],
        );
    }
    let caption = encode_text(&scene.caption);
    let label = encode_double_quoted_attribute(&scene.caption);
    let width: usize = widths.iter().sum();
    let style = format!("--width:{width}px;--columns:{}fr", widths.iter().format("fr "));
    format!(
        "<figure><figcaption>{caption}<small></small></figcaption><div class=\"scroller\">\
         <div class=\"panes\" role=\"img\" aria-label=\"{label}; given as text below\" \
         style=\"{style}\" data-x=\"{x}\" data-y=\"{y}\">{panes}</div></div></figure>"
    )
}
