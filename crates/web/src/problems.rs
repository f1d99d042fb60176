//! Solving, checking and explaining each of the six problems.

use grid_core::{Error, require};
use lights_out::{FrontEnd, Settings};
use problem_kit::trace::Trace;
use problem_kit::{Unproven, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::message;
use crate::options::{Method, Options};

use afforestation::Puzzle as Wood;
use block_the_block_puzzle::Puzzle as Block;
use boxes_and_candies::Puzzle as Boxes;
use face_the_right_way::Puzzle as Cows;
use fliptile::Puzzle as Tiles;

/// The longest text that the page takes. A longer one is slow to show.
const MAX_TEXT_BYTES: usize = 4_000_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Problem {
    Afforestation,
    BlockTheBlockPuzzle,
    BoxesAndCandies,
    FaceTheRightWay,
    Fliptile,
    LightsOut,
}

/// An answer as text: the judge's output, or lines of JSON.
struct Written {
    text: String,
    unproven: Option<Unproven>,
    warnings: Vec<Value>,
}

/// The lines that the binary prints with `--json`. They stay text, so that no number is rounded here.
pub(crate) fn solve(problem: Problem, text: &str, options: &Options) -> Result<Value, Error> {
    let answer = write_answer(problem, text, options, true)?;
    Ok(json!({ "json": answer.text, "warnings": answer.warnings }))
}

/// The judge's output.
pub(crate) fn answer(problem: Problem, text: &str, options: &Options) -> Result<Value, Error> {
    check_length(text)?;
    let Written { text, unproven, .. } = write_answer(problem, text, options, false)?;
    Ok(json!({
        "output": text,
        "unproven": unproven.map(|unproven| unproven.sentence()),
        "isOutOfTime": unproven.is_some_and(|unproven| unproven.stop == grid_core::Stop::TimeLimit),
    }))
}

pub(crate) fn check_length(text: &str) -> Result<(), Error> {
    require!(
        text.len() <= MAX_TEXT_BYTES,
        "the page takes texts of up to {} MB; the command line takes longer ones",
        MAX_TEXT_BYTES / 1_000_000
    );
    Ok(())
}

fn write_answer(
    problem: Problem,
    text: &str,
    options: &Options,
    is_json: bool,
) -> Result<Written, Error> {
    let search = options.search()?;
    let mut unproven = None;
    let mut warnings = Vec::new();
    let mut bytes = Vec::new();
    let out = &mut bytes;
    match problem {
        Problem::Afforestation => {
            let solution = text.parse::<Wood>()?.solve(&search)?;
            unproven = Unproven::of(&solution);
            let write = if is_json { Wood::write_json } else { Wood::write_solution };
            write(&solution, out)?;
        }
        Problem::BlockTheBlockPuzzle => {
            let write = if is_json { Block::write_json } else { Block::write_solution };
            write(&text.parse::<Block>()?.solve()?, out)?;
        }
        Problem::BoxesAndCandies => {
            let write = if is_json { Boxes::write_json } else { Boxes::write_solution };
            write(&text.parse::<Boxes>()?.solve()?, out)?;
        }
        Problem::FaceTheRightWay => {
            let cows: Cows = text.parse()?;
            if let Some(width) = options.k {
                let solution = cows.solve_with_width(width.get())?;
                if is_json {
                    Cows::write_json_with_width(solution.as_ref(), width.get(), out)?;
                } else {
                    Cows::write_solution_with_width(solution.as_ref(), out)?;
                }
            } else {
                let write = if is_json { Cows::write_json } else { Cows::write_solution };
                write(&cows.solve()?, out)?;
            }
        }
        Problem::Fliptile => {
            let solution = text.parse::<Tiles>()?.solve(&search)?;
            unproven = Unproven::of(&solution);
            if is_json {
                Tiles::write_json(&solution, out)?;
            } else if options.with_count {
                Tiles::write_solution_with_count(&solution, out)?;
            } else {
                Tiles::write_solution(&solution, out)?;
            }
        }
        Problem::LightsOut => {
            require!(is_json, "the page asks for a Lights Out plan with the verb `plan`");
            let puzzles = options.puzzles(text)?;
            warnings = message::warnings(&puzzles[0]);
            let is_textbook = options.method == Method::Textbook;
            Settings::check_method(options, (!is_textbook).then_some(&search))?;
            for puzzle in &puzzles {
                if is_textbook {
                    puzzle.write_json(&puzzle.solve_textbook()?, &mut *out)?;
                } else if options.has("all") {
                    let ties = puzzle.solve_all(puzzle.usual_listing_limit(), &search)?;
                    puzzle.write_ties_json(&ties, &mut *out)?;
                } else {
                    puzzle.write_json(&puzzle.solve(&search)?, &mut *out)?;
                }
            }
        }
    }
    Ok(Written { text: String::from_utf8_lossy(&bytes).into_owned(), unproven, warnings })
}

pub(crate) fn check(
    problem: Problem,
    text: &str,
    options: &Options,
    output: &str,
) -> Result<Value, Error> {
    check_length(text)?;
    check_length(output)?;
    let search = options.search()?;
    let output = output.as_bytes();
    let checked = match problem {
        Problem::Afforestation => text.parse::<Wood>()?.check(output, &search),
        Problem::BlockTheBlockPuzzle => text.parse::<Block>()?.check(output),
        Problem::BoxesAndCandies => text.parse::<Boxes>()?.check(output),
        Problem::FaceTheRightWay => match options.k {
            Some(width) => text.parse::<Cows>()?.check_with_width(output, width.get()),
            None => text.parse::<Cows>()?.check(output, &search),
        },
        Problem::Fliptile if options.with_count => {
            text.parse::<Tiles>()?.check_with_count(output, &search)
        }
        Problem::Fliptile => text.parse::<Tiles>()?.check(output, &search),
        Problem::LightsOut => options.puzzle(text)?.check(output, &search),
    };
    let (verdict, reason) = match checked {
        Ok(()) => ("accepted", None),
        Err(Verdict::Wrong(reason)) => ("wrong", Some(message::of_error(&Error::Invalid(reason)))),
        Err(Verdict::Unreadable(error)) => ("unreadable", Some(message::of_error(&error))),
        Err(other) => ("undecided", Some(message::of_error(&Error::Invalid(other.to_string())))),
    };
    Ok(json!({ "verdict": verdict, "reason": reason }))
}

/// The page that `explain --html` writes, with `--output` if there is an `output`.
pub(crate) fn explain(
    problem: Problem,
    text: &str,
    options: &Options,
    output: Option<&str>,
) -> Result<Value, Error> {
    check_length(text)?;
    let trace = match output {
        Some(output) => comparison(problem, text, options, output)?,
        None => replay(problem, text, options)?,
    };
    let title = match problem {
        Problem::Afforestation => "Afforestation",
        Problem::BlockTheBlockPuzzle => "Block the Block Puzzle",
        Problem::BoxesAndCandies => "Boxes and Candies",
        Problem::FaceTheRightWay => "Face the Right Way",
        Problem::Fliptile => "Fliptile",
        Problem::LightsOut => "Lights Out",
    };
    Ok(json!({ "html": trace.to_html(title) }))
}

fn replay(problem: Problem, text: &str, options: &Options) -> Result<Trace, Error> {
    let search = options.search()?;
    match problem {
        Problem::Afforestation => text.parse::<Wood>()?.explain(&search),
        Problem::BlockTheBlockPuzzle => text.parse::<Block>()?.explain(),
        Problem::BoxesAndCandies => text.parse::<Boxes>()?.explain(),
        Problem::FaceTheRightWay => match options.k {
            Some(width) => text.parse::<Cows>()?.explain_with_width(width.get()),
            None => text.parse::<Cows>()?.explain(),
        },
        Problem::Fliptile => text.parse::<Tiles>()?.explain(&search),
        Problem::LightsOut => options.puzzle(text)?.explain(&search),
    }
}

fn comparison(
    problem: Problem,
    text: &str,
    options: &Options,
    output: &str,
) -> Result<Trace, Error> {
    check_length(output)?;
    let search = options.search()?;
    let output = output.as_bytes();
    match problem {
        Problem::Afforestation => text.parse::<Wood>()?.explain_output(output, &search),
        Problem::BlockTheBlockPuzzle => text.parse::<Block>()?.explain_output(output),
        Problem::BoxesAndCandies => text.parse::<Boxes>()?.explain_output(output),
        Problem::FaceTheRightWay => match options.k {
            Some(width) => text.parse::<Cows>()?.explain_output_with_width(output, width.get()),
            None => text.parse::<Cows>()?.explain_output(output, &search),
        },
        Problem::Fliptile if options.with_count => {
            text.parse::<Tiles>()?.explain_output_with_count(output, &search)
        }
        Problem::Fliptile => text.parse::<Tiles>()?.explain_output(output, &search),
        Problem::LightsOut => options.puzzle(text)?.explain_output(output, &search),
    }
}
