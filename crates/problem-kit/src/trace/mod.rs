//! An explanation as data: steps, each a sentence and its scenes. A problem builds a [`Trace`], and
//! the renderers draw it without knowing the problem.

mod cell;
mod scene;

use grid_core::text::plural;
use itertools::Itertools;

use crate::Unproven;
pub use cell::{Cell, Mark, Outline, Tone};
pub use scene::{Scene, Window};

/// A series of like steps ends after this many, or once they hold this many cells.
const SERIES_STEPS: usize = 40;
const SERIES_CELLS: usize = 20_000;

/// One step of an explanation.
#[derive(Debug)]
pub struct Step {
    pub(crate) sentence: String,
    pub(crate) scenes: Vec<Scene>,
}

impl Step {
    /// The step that says `sentence` above `scenes`.
    pub fn new(sentence: impl Into<String>, scenes: impl IntoIterator<Item = Scene>) -> Self {
        Self { sentence: sentence.into(), scenes: scenes.into_iter().collect() }
    }

    /// A sample of each look and mark in the scenes, with its meaning.
    pub(crate) fn legend(&self) -> Vec<(Cell, &'static str)> {
        let cells = self.scenes.iter().flat_map(|scene| scene.cells.iter().flatten());
        let looks = cells.clone().map(|cell| (Cell { mark: None, ..cell.clone() }, cell.meaning));
        let marks = cells.filter_map(|cell| cell.mark).sorted();
        let marks = marks.map(|mark| (Cell::note(" ").marked(true, mark), mark.1));
        let arrows = self.scenes.iter().filter(|scene| !scene.arrows.is_empty());
        (looks.sorted_by_key(|key| key.0.tone).chain(marks))
            .chain(arrows.map(|scene| (Cell::note("→"), scene.arrows_mean)))
            .filter(|key| !key.1.is_empty())
            .unique_by(|key| key.1)
            .collect()
    }
}

/// The steps of an explanation.
#[derive(Debug, Default)]
pub struct Trace {
    pub(crate) steps: Vec<Step>,
    /// How the search stood, if it ended early.
    pub(crate) unproven: Option<Unproven>,
}

impl Trace {
    /// The trace of a search that ended as `unproven` says.
    pub fn with_unproven(self, unproven: Option<Unproven>) -> Self {
        Self { unproven, ..self }
    }

    /// The state of the search, if it ended before it proved the minimum.
    pub fn unproven(&self) -> Option<Unproven> {
        self.unproven
    }

    /// Adds a step.
    pub fn step(&mut self, sentence: impl Into<String>, scenes: impl IntoIterator<Item = Scene>) {
        self.steps.push(Step::new(sentence, scenes));
    }

    /// Adds a step for each of `count` things called `noun`, or as many as can be shown and then a
    /// step that says what is left out.
    pub fn series(&mut self, count: u64, noun: &str, steps: impl Iterator<Item = Step>) {
        let (mut shown, mut cells) = (0, 0);
        for step in steps.take(SERIES_STEPS) {
            cells += step.scenes.iter().flat_map(|scene| &scene.cells).map(Vec::len).sum::<usize>();
            if cells > SERIES_CELLS {
                break;
            }
            self.steps.push(step);
            shown += 1;
        }
        if shown < count {
            let rest = plural(count - shown, &format!("more {noun}"));
            self.step(format!("Left out: {rest}, by the same rule."), []);
        }
    }
}
