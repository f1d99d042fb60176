//! Judging an output.

use grid_core::SearchOptions;
use grid_core::text::place;
use grid_core::text::plural;
use itertools::Itertools;
use problem_cli::{Check, Output, Verdict};

use crate::Puzzle;
use crate::cli::Options;

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        _: &SearchOptions,
    ) -> Result<(), Verdict> {
        let claimed = output.integer("the number of holes, or -1")?;
        output.end()?;
        let solution = puzzle.solve_textbook().or_else(|_| puzzle.solve())?;

        Verdict::unless(claimed == solution.answer().into(), || match solution.holes() {
            None => format!(
                "the goal can't be blocked: the start at {} is one roll away, over another start",
                place(solution.routes[0][0])
            ),
            Some([]) => "no hole is needed: the goal is out of reach already".into(),
            Some(holes) if (0..holes.len() as i128).contains(&claimed) => format!(
                "{} won't do: it takes {}, one for each route, as from the start at {}",
                plural(claimed, "hole"),
                holes.len(),
                place(solution.routes[0][0]),
            ),
            Some(holes) => format!(
                "{} will do, not {claimed}: dig at {}",
                plural(holes.len(), "hole"),
                holes.iter().copied().map(place).join("; ")
            ),
        })
    }
}
