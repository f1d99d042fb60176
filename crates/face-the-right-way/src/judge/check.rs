//! Judging an output.

use grid_core::SearchOptions;
use grid_core::text::plural;
use problem_cli::flips::IMPOSSIBLE;
use problem_cli::{Check, Output, Verdict};

use crate::Puzzle;
use crate::cli::Options;
use crate::textbook::{self, Stuck};

impl Check for Options {
    fn check(
        &self,
        puzzle: &Puzzle,
        output: &mut Output,
        _: &SearchOptions,
    ) -> Result<(), Verdict> {
        match self.width() {
            Some(width) => with_width(puzzle, width, output),
            None => with_best_width(puzzle, output),
        }
    }
}

/// Judges `K M`.
fn with_best_width(puzzle: &Puzzle, output: &mut Output) -> Result<(), Verdict> {
    let (width, turns) = (output.integer("the width K")?, output.integer("the number of turns M")?);
    output.end()?;
    let best = puzzle.solve()?;
    let (best_width, fewest) = (best.width as i128, i128::from(best.turns()));
    Verdict::unless(width == turns || (turns, width) != (best_width, fewest), || {
        "these are the right numbers swapped: print K, then M".into()
    })?;

    let cows = puzzle.backward.len();
    Verdict::unless((1..=cows as i128).contains(&width), || {
        format!("K = {width} is no width: it must be from 1 to {cows}")
    })?;
    replay(puzzle, width as usize, Some(turns))?;
    Verdict::unless(turns <= fewest, || {
        format!(
            "K = {width} does take {}, but K = {best_width} takes only {fewest}",
            plural(turns, "turn")
        )
    })?;
    Verdict::unless((turns, width) == (fewest, best_width), || {
        format!("M is right, but K = {best_width} reaches it too")
    })
}

/// Judges the turns for a given width, or `IMPOSSIBLE`.
fn with_width(puzzle: &Puzzle, width: usize, output: &mut Output) -> Result<(), Verdict> {
    let turns = (!output.keyword(IMPOSSIBLE))
        .then(|| output.integer("the number of turns, or IMPOSSIBLE"))
        .transpose()?;
    output.end()?;
    replay(puzzle, width, turns)
}

/// Makes the forced turns of one width, and compares them with the claim.
fn replay(puzzle: &Puzzle, width: usize, claimed: Option<i128>) -> Result<(), Verdict> {
    match (textbook::pass(&puzzle.backward, width), claimed) {
        (Err(_), None) => Ok(()),
        (Err(Stuck { cow, .. }), Some(_)) => Err(Verdict::Wrong(format!(
            "K = {width} can't work: cow {} is left backward, too near the end to start a turn",
            cow + 1
        ))),
        (Ok(solution), _) => Verdict::unless(claimed == Some(solution.turns().into()), || {
            let claimed = claimed.map_or(IMPOSSIBLE.into(), |turns| turns.to_string());
            format!("K = {width} takes {}, not {claimed}", plural(solution.turns(), "turn"))
        }),
    }
}
