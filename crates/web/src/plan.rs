//! The plan for a Lights Out puzzle, or the reason that it has none, as the page draws them.

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, NoPlan, Stop};
use itertools::Itertools;
use lights_out::{FrontEnd, Picture, Puzzle};
use serde_json::{Value, json};

use crate::board::{self, numbers};
use crate::options::Options;

pub(crate) fn plan(text: &str, options: &Options) -> Result<Value, Error> {
    let puzzle = board::puzzle(text, options)?;
    let solution = puzzle.solve(&options.search()?)?;
    match (solution.outcome(), solution.no_plan()) {
        (Ok(plan), _) => {
            let places = board::places(&puzzle);
            let steps =
                puzzle.steps(plan).into_iter().map(|step| (places[step.button], step.times));
            Ok(json!({
                "kind": "plan",
                "count": plan.count(),
                "cost": plan.cost().unwrap_or(plan.count()),
                "lowerBound": plan.lower_bound(),
                "isFinished": plan.stop().is_none(),
                "isOutOfTime": plan.stop() == Some(Stop::TimeLimit),
                "steps": steps.collect_vec(),
            }))
        }
        (_, Some(NoPlan::Stopped { lower_bound, stop })) => Ok(
            json!({ "kind": "unknown", "lowerBound": lower_bound, "isOutOfTime": stop == Stop::TimeLimit }),
        ),
        (_, Some(NoPlan::Searched(count))) => {
            let what = if options.has("counters") { "case" } else { "position" };
            let sentence =
                format!("The search tried all that can be reached: {}.", plural(count, what));
            Ok(json!({ "kind": "none", "sentence": sentence, "witness": [], "typos": [] }))
        }
        (Err(witness), _) => unsolvable(&puzzle, witness, options),
    }
}

fn unsolvable(puzzle: &Puzzle, witness: &Picture, options: &Options) -> Result<Value, Error> {
    let modulus = puzzle.rules().modulus();
    let sentence = if options.has("counters") {
        "No whole numbers of presses give the marked counters their numbers.".into()
    } else if modulus == 2 {
        "Every press changes an even number of the marked cells, but an odd number of them must change."
            .into()
    } else {
        format!(
            "Multiply each marked cell's state by its mark, and add them up. No press changes that \
             sum modulo {modulus}, and the goal has a different one."
        )
    };
    let cols = puzzle.board().size().1;
    let typos = puzzle.likely_typos_within(&options.search()?)?.unwrap_or_default();
    let typos =
        typos.iter().map(|typo| json!({ "cell": typo.row * cols + typo.col, "state": typo.state }));
    Ok(json!({
        "kind": "none",
        "sentence": sentence,
        "witness": numbers(witness),
        "typos": typos.collect_vec(),
    }))
}
