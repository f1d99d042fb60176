//! The plan for a Lights Out puzzle, or the reason that it has none, as the page draws them.

use grid_core::text::plural;
use grid_core::{DigitGrid, Error};
use itertools::Itertools;
use lights_out::{Picture, Puzzle, Unproven};
use serde_json::{Value, json};

use crate::board::{self, digits};
use crate::options::Options;

pub(crate) fn plan(text: &str, options: &Options) -> Result<Value, Error> {
    let puzzle = board::puzzle(text, options)?;
    let solution = puzzle.solve(&options.search()?)?;
    let plan = match solution.outcome() {
        Ok(plan) => plan,
        Err(witness) => return unsolvable(&puzzle, witness, options),
    };
    let sentence = match Unproven::of(&solution) {
        Some(unproven) => unproven.sentence(),
        None if plan.count() == 0 => "The board is already at its goal.".into(),
        None => format!("No plan has fewer than {}.", plural(plan.count(), "press")),
    };
    Ok(json!({
        "isSolvable": true,
        "sentence": sentence,
        "count": plan.count(),
        "lowerBound": plan.lower_bound(),
        "isFinished": plan.stop().is_none(),
        "isOutOfTime": plan.stop() == Some(grid_core::Stop::TimeLimit),
        "presses": digits(plan.presses()),
    }))
}

fn unsolvable(puzzle: &Puzzle, witness: &Picture, options: &Options) -> Result<Value, Error> {
    let states = puzzle.rules().get_states();
    let sentence = if states == 2 {
        "Every press changes an even number of the marked cells, but an odd number of them must change."
            .into()
    } else {
        format!(
            "Multiply each marked cell's state by its mark, and add them up. No press changes that \
             sum modulo {states}, and the goal has a different one."
        )
    };
    let cols = puzzle.board().size().1;
    let typos = puzzle.likely_typos_within(&options.search()?)?.unwrap_or_default();
    let typos =
        typos.iter().map(|typo| json!({ "cell": typo.row * cols + typo.col, "state": typo.state }));
    Ok(json!({
        "isSolvable": false,
        "sentence": sentence,
        "witness": digits(witness),
        "typos": typos.collect_vec(),
    }))
}
