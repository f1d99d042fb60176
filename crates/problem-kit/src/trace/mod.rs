//! An explanation as data: steps, each a sentence and its scenes. A problem builds a [`Trace`], and
//! the renderers draw it without knowing the problem.

mod cell;
mod scene;
mod window;

use grid_core::text::plural;
use itertools::Itertools;

use crate::unproven::Unproven;
pub use cell::{Cell, Mark, Outline, Tone};
pub use scene::Scene;
pub(crate) use scene::{Arrow, At};
pub use window::Window;

/// A series of similar steps ends after this many steps or cells. That is more than a person
/// reads, and it keeps the page small.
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

    /// A sample of each kind of cell, mark and arrow in the scenes, with its meaning.
    pub(crate) fn legend(&self) -> Vec<(Cell, &'static str)> {
        let cells = self.scenes.iter().flat_map(|scene| scene.cells.iter().flatten());
        let mut entries = Vec::new();
        for cell in cells.clone().sorted_by_cached_key(|cell| cell.tone) {
            entries.push((Cell { mark: None, ..cell.clone() }, cell.meaning));
        }
        for mark @ Mark(_, meaning) in cells.filter_map(|cell| cell.mark).sorted_unstable() {
            entries.push((Cell::note(" ").marked(true, mark), meaning));
        }
        for arrow in self.scenes.iter().flat_map(|scene| &scene.arrows) {
            entries.push((Cell { route: Some(arrow.route), ..Cell::note("→") }, arrow.meaning));
        }
        entries.retain(|(_, meaning)| !meaning.is_empty());
        entries.into_iter().unique_by(|&(_, meaning)| meaning).collect()
    }
}

/// The steps of an explanation.
#[derive(Debug, Default)]
pub struct Trace {
    pub(crate) steps: Vec<Step>,
    /// The state of the search, if it ended early.
    pub(crate) unproven: Option<Unproven>,
}

impl Trace {
    /// Records that the search ended early, if it did.
    pub fn with_unproven(self, unproven: Option<Unproven>) -> Self {
        Self { unproven, ..self }
    }

    /// Puts the sentence `answer` before all else, so that a reader knows where the steps lead.
    pub fn with_answer(mut self, answer: &str) -> Self {
        match self.steps.first_mut() {
            Some(first) => first.sentence = format!("{answer} {}", first.sentence),
            None => self.step(answer, []),
        }
        self
    }

    /// The state of the search, if it ended before it proved the minimum.
    pub fn unproven(&self) -> Option<Unproven> {
        self.unproven
    }

    /// The trace with each scene changed.
    pub fn map_scenes(mut self, change: impl Fn(Scene) -> Scene) -> Self {
        for step in &mut self.steps {
            step.scenes = step.scenes.drain(..).map(&change).collect();
        }
        self
    }

    /// Adds a step.
    pub fn step(&mut self, sentence: impl Into<String>, scenes: impl IntoIterator<Item = Scene>) {
        self.steps.push(Step::new(sentence, scenes));
    }

    /// Adds a step for each of `count` things called `noun`, or as many as can be shown and then a
    /// step that says what is left out.
    pub fn series(&mut self, count: u64, noun: &str, steps: impl Iterator<Item = Step>) {
        let mut shown = 0;
        let mut cells = 0;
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
