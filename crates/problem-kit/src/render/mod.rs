//! Drawing a trace as text, as a picture or as a page.

mod draw;
mod graph;
mod html;
mod scene;
mod svg;
mod text;

use crate::trace::Trace;
use text::Colours;

impl Trace {
    /// Every step as plain text, for a font of fixed width.
    pub fn to_text(&self) -> String {
        text::steps(self, Colours::Off)
    }

    /// [`Self::to_text`] with ANSI colour codes, for a terminal.
    pub fn to_ansi(&self) -> String {
        text::steps(self, Colours::On)
    }

    /// The last step as an SVG picture.
    pub fn to_svg(&self, title: &str) -> String {
        svg::picture(title, self)
    }

    /// An HTML page that plays the steps. It needs no other file.
    pub fn to_html(&self, title: &str) -> String {
        html::page(title, self)
    }
}
