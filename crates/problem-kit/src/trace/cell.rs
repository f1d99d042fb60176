//! One cell of a scene.

use std::borrow::Cow;
use std::fmt::Display;

/// The colour of a cell. In a picture, a coloured cell with no label has a shape of its own too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tone {
    /// No cell is drawn, only its label.
    Bare,
    /// Nearly white.
    Pale,
    /// Nearly black.
    Dark,
    /// With a star.
    Yellow,
    /// With a triangle.
    Green,
    /// With a dot.
    Blue,
    /// For labelled cells.
    Red,
}

/// What is drawn over a cell to point it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outline {
    /// Where to act: `( )` in text.
    Ring,
    /// Where to look: `[ ]` in text.
    Frame,
    /// What goes wrong: `{ }` in text.
    Cross,
}

/// An outline, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub Outline, pub &'static str);

/// One cell of a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(crate) tone: Tone,
    pub(crate) text: Cow<'static, str>,
    /// Whether a picture shows the text too.
    pub(crate) is_labelled: bool,
    /// Its entry in the legend, unless this is empty.
    pub(crate) meaning: &'static str,
    pub(crate) mark: Option<Mark>,
    /// In a legend, the route whose arrow this stands for.
    pub(crate) route: Option<usize>,
}

impl Cell {
    /// A cell that is `symbol` in text, and has just its tone in a picture.
    pub const fn tile(tone: Tone, symbol: &'static str, meaning: &'static str) -> Self {
        Self {
            tone,
            text: Cow::Borrowed(symbol),
            is_labelled: false,
            meaning,
            mark: None,
            route: None,
        }
    }

    /// A cell that shows `label` everywhere.
    pub fn labelled(tone: Tone, label: impl Display, meaning: &'static str) -> Self {
        Self {
            tone,
            text: label.to_string().into(),
            is_labelled: true,
            meaning,
            mark: None,
            route: None,
        }
    }

    /// A label with no cell around it.
    pub fn note(label: impl Display) -> Self {
        Self::labelled(Tone::Bare, label, "")
    }

    /// The cell with `mark` in place of any other, if `is_marked`.
    pub fn marked(self, is_marked: bool, mark: Mark) -> Self {
        if is_marked { Self { mark: Some(mark), ..self } } else { self }
    }
}
