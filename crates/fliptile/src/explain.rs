//! Why the answer is right.

use std::io::Read;

use grid_core::text::place;
use grid_core::{DigitGrid, Error, SearchOptions, Solution};
use problem_kit::flips::{Claim, Story, answer, example_press, nonzero_cells};
use problem_kit::trace::{Cell, Tone, Trace};
use problem_kit::{Judged, Output, Unproven};

use crate::Puzzle;

const BLACK: Cell = Cell::tile(Tone::Dark, "#", "black");
const WHITE: Cell = Cell::tile(Tone::Pale, ".", "white");

impl Puzzle {
    /// Solves the puzzle, and shows step by step why the answer is right.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn explain(&self, search: &SearchOptions) -> Result<Trace, Error> {
        Ok(self.explain_solution(&self.solve(search)?))
    }

    /// Shows why a `solution` of this puzzle is right.
    pub fn explain_solution(&self, solution: &Solution) -> Trace {
        let is_wrong = |row, col| self.black.get(row, col);
        let story = story(&is_wrong);
        let mut trace = Trace::default();
        story.opening(
            &mut trace,
            self.black.size(),
            "Make every tile white. A flip turns a tile and its four neighbours. The order of \
             flips doesn't matter, and a second flip in one place undoes the first.",
        );
        match solution.outcome() {
            Err(witness) => {
                let at @ (row, col) =
                    nonzero_cells(witness).next().expect("a witness marks a tile");
                let (rows, cols) = witness.size();
                let up = (row.wrapping_sub(1), col);
                let left = (row, col.wrapping_sub(1));
                let around = [up, left, at, (row, col + 1), (row + 1, col)].into_iter();
                let reach = around.filter(|&(row, col)| row < rows && col < cols);
                let name = format!("a flip at {}", place(at));
                example_press(&mut trace, (witness, 2), &name, Some(at), reach);
                story.impossible(&mut trace, witness);
            }
            Ok(plan) => {
                story.chase(&mut trace, plan, solution.nullity().unwrap_or(0));
                story.solved(&mut trace, plan);
            }
        }
        trace.with_answer(&answer(solution, story.press)).with_unproven(Unproven::of(solution))
    }

    /// Gives the verdict on someone's `output`, and shows its plan beside ours.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output(
        &self,
        output: impl Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        self.compare(output, false, search)
    }

    /// [`Self::explain_output`] for an output that has the number of flips before the grid.
    ///
    /// # Errors
    /// If `output` fails, or the work does not fit in memory.
    pub fn explain_output_with_count(
        &self,
        output: impl Read,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        self.compare(output, true, search)
    }

    pub(crate) fn compare(
        &self,
        output: impl Read,
        with_count: bool,
        search: &SearchOptions,
    ) -> Result<Trace, Error> {
        let claim =
            Output::read(output, |output| Claim::read(output, self.black.size(), with_count));
        let solution = self.solve(search)?;
        let judged =
            Judged::new(claim, |claim| self.judge(claim, &|_| Ok(solution.clone()), search))?;
        let is_wrong = |row, col| self.black.get(row, col);
        Ok(story(&is_wrong).compare(&judged, |plan| self.black_after(plan), &solution))
    }
}

fn story(is_wrong: &dyn Fn(usize, usize) -> bool) -> Story<'_> {
    Story {
        press: "flip",
        cell: "tile",
        wrong: "black",
        look: &|_, _, is_black| if is_black { BLACK } else { WHITE },
        is_wrong,
    }
}
