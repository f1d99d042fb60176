//! What lights and buttons are called in text for people. Rows, columns and buttons count from 1.

use grid_core::DigitGrid;
use grid_core::text::{escaped, place, plural};
use itertools::Itertools;
use problem_kit::trace::Scene;

use super::wiring::Wiring;
use super::{Geometry, Layout, hex};
use crate::picture::Picture;

impl Geometry {
    /// The names of the lights, if the user gave any.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.wiring {
            Wiring::Graph(graph) => Some(graph.names()),
            Wiring::Amounts(buttons) => buttons.light_names(),
            _ => None,
        }
    }

    /// The names of the buttons, if the user gave any.
    pub(crate) fn button_names(&self) -> Option<&[String]> {
        match &self.wiring {
            Wiring::Amounts(buttons) => buttons.button_names(),
            _ => self.names(),
        }
    }

    /// What kind of puzzle `board` makes, and its size: "a 4×4 board".
    pub(crate) fn in_words(&self, board: &Picture) -> String {
        let (rows, cols) = board.size();
        let missing = board.missing().count();
        let article = if is_read_with_a_vowel(rows) { "an" } else { "a" };
        match self.layout {
            Layout::Grid if missing == 0 => format!("{article} {rows}×{cols} board"),
            Layout::Grid => {
                format!("{article} {rows}×{cols} board with {}", plural(missing, "missing cell"))
            }
            Layout::Flip => format!("{article} {rows}×{cols} game of Flip"),
            Layout::Honeycomb => {
                let cells = plural(board.len() - missing, "cell");
                format!("a hex board of {cells} in {}", plural(rows, "row"))
            }
            Layout::Graph => format!("a graph of {}", plural(cols, "light")),
            Layout::List => {
                format!(
                    "{} and {}",
                    plural(cols, "light"),
                    plural(self.plan_size(board).1, "button")
                )
            }
        }
    }

    /// The word for any one light.
    pub(crate) fn light_noun(&self) -> &'static str {
        if self.names().is_some() || matches!(self.wiring, Wiring::Amounts(_)) {
            "light"
        } else {
            "cell"
        }
    }

    /// The light in this row and column of `board`.
    pub(crate) fn light_name(&self, board: &Picture, (row, col): (usize, usize)) -> String {
        match (self.names(), self.layout) {
            (Some(names), Layout::List) => format!("`{}`", escaped(&names[col])),
            (Some(names), _) => format!("vertex `{}`", escaped(&names[col])),
            (_, Layout::List) => format!("light {}", col + 1),
            (_, Layout::Honeycomb) => {
                let before = hex::written_columns(board, row).filter(|&other| other < col);
                format!("row {}, cell {}", row + 1, before.count() + 1)
            }
            _ => place((row, col)).to_string(),
        }
    }

    /// The same light, for someone who looks for it in the input. A list counts from 0 there.
    pub(crate) fn light_in_input(&self, board: &Picture, at: (usize, usize)) -> String {
        match self.wiring {
            Wiring::List(_) => format!("light {} (counted from 0)", at.1),
            _ => self.light_name(board, at),
        }
    }

    /// The button in this row and column of a plan.
    pub(crate) fn button_name(&self, board: &Picture, at: (usize, usize)) -> String {
        match (self.cell_under(at), self.button_names()) {
            (Some(cell), _) => self.light_name(board, cell),
            (_, Some(names)) => format!("button `{}`", escaped(&names[at.1])),
            _ => format!("button {}", at.1 + 1),
        }
    }

    /// What a reader of an explanation must know about the board, as sentences to append.
    pub(crate) fn remarks(&self, board: &Picture) -> &'static str {
        match self.layout {
            Layout::List if self.names().is_some() && self.button_names().is_some() => "",
            Layout::List => " Lights and buttons count from 1 here.",
            // The gaps of a honeycomb are missing cells too.
            Layout::Honeycomb => "",
            _ if board.missing().next().is_some() => " A missing cell has no light and no button.",
            _ => "",
        }
    }

    /// `scene`, whose columns are buttons, with their names if they are separate from the lights.
    pub(crate) fn with_button_names(&self, scene: Scene) -> Scene {
        match (self.button_names(), self.layout) {
            (Some(names), Layout::List) => scene.with_col_names(|button| escaped(&names[button])),
            (None, Layout::List) => scene.with_col_names(|button| (button + 1).to_string()),
            _ => scene,
        }
    }

    /// `scene`, in the form of `board`: a honeycomb, a graph, or a row of named lights.
    pub(crate) fn arranged(&self, board: &Picture, scene: Scene) -> Scene {
        let neighbours = |vertex| match board.at(vertex) {
            Some(_) => {
                self.wiring.effect(board, vertex).into_iter().map(|(cell, _)| cell).collect()
            }
            None => Vec::new(),
        };
        match (self.names(), self.layout) {
            (Some(names), Layout::Graph) => scene.into_graph(|at| escaped(&names[at]), neighbours),
            // A scene of buttons has their names already.
            (Some(names), _) if !scene.has_col_names() => {
                scene.with_col_names(|light| escaped(&names[light]))
            }
            (_, Layout::Honeycomb) => scene.into_honeycomb(),
            _ => scene,
        }
    }
}

/// Whether the English for `number` starts with eight, eleven or eighteen.
fn is_read_with_a_vowel(mut number: usize) -> bool {
    while number >= 1000 {
        number /= 1000;
    }
    matches!(number, 8 | 11 | 18 | 80..=89 | 800..=899)
}

/// The first few of `names`, for a message.
pub(super) fn listed(names: &[String]) -> String {
    const SHOWN: usize = 8;
    let shown = names.iter().take(SHOWN).map(|name| format!("`{}`", escaped(name))).join(", ");
    shown + if names.len() > SHOWN { ", …" } else { "" }
}
