//! Explanations: the [`Explain`] trait, and the types of [`problem_kit::trace`].

use std::io::Read;
use std::path::Path;

use grid_core::{Error, SearchOptions};
pub use problem_kit::trace::{Cell, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::problem::Problem;

/// A problem that can show why its answer is right.
pub trait Explain: Problem {
    /// Solves `puzzle`, and gives the reasoning. The last step shows the puzzle and its solution,
    /// and must make sense alone, since it is also the picture.
    fn explain(&self, puzzle: &Self::Puzzle, search: &SearchOptions) -> Result<Trace, Error>;

    /// Gives the verdict on someone's `output`, and shows it beside the right answer, in one step.
    /// [`problem_kit::Judged`] does the part that all problems share.
    fn explain_output(
        &self,
        _puzzle: &Self::Puzzle,
        _output: &mut dyn Read,
        _search: &SearchOptions,
    ) -> Result<Trace, Error> {
        Err(Error::Invalid("this problem can't draw an output; use `check`".into()))
    }

    /// The files that the problem's own options name as input. No picture is written over them.
    /// By default that is [`Self::own_input`], if any.
    fn own_inputs(&self) -> Vec<&Path> {
        self.own_input().into_iter().collect()
    }

    /// A short form of [`Self::own_inputs`], for one file.
    fn own_input(&self) -> Option<&Path> {
        None
    }
}
