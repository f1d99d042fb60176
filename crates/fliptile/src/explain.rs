//! Why the answer is right.

use grid_core::{DigitGrid, Error, SearchOptions};
use problem_cli::Unproven;
use problem_cli::flips::Story;
use problem_cli::trace::{Cell, Explain, Tone, Trace};

use crate::Puzzle;
use crate::cli::Options;

const BLACK: Cell = Cell::tile(Tone::Dark, "#", "black");
const WHITE: Cell = Cell::tile(Tone::Pale, ".", "white");

impl Explain for Options {
    fn explain(&self, puzzle: &Puzzle, search: &SearchOptions) -> Result<Trace, Error> {
        let solution = puzzle.solve(search)?;
        let story = Story {
            press: "flip",
            cell: "tile",
            wrong: "black",
            look: &|_, _, is_black| if is_black { BLACK } else { WHITE },
            is_wrong: &|row, col| puzzle.black.get(row, col),
        };
        let mut trace = Trace::default();
        story.opening(
            &mut trace,
            puzzle.black.size(),
            "Make every tile white. A flip turns a tile and its four neighbours. The order of \
             flips doesn't matter, and a second flip in one place undoes the first.",
        );
        match solution.outcome() {
            Err(witness) => story.impossible(&mut trace, witness),
            Ok(plan) => {
                story.chase(&mut trace, plan, solution.nullity().unwrap_or(0));
                story.solved(&mut trace, plan);
            }
        }
        Ok(trace.with_unproven(Unproven::of(&solution)))
    }
}
