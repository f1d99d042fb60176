//! `levels` and `analyze`, as lines of JSON.

use grid_core::Error;
use lights_out::{Puzzle, Settings};
use serde_json::{Value, json};

use crate::message::{warnings, written};
use crate::options::Options;

/// The puzzle that gives a verb its shape: the one in `text`, or else a blank one of the rules.
fn shape(text: Option<&str>, options: &Options) -> Result<Puzzle, Error> {
    match text {
        Some(text) => options.puzzle(text),
        None => Puzzle::filled(0, options.rules()?),
    }
}

pub(crate) fn levels(text: Option<&str>, options: &Options) -> Result<Value, Error> {
    let wanted = Settings::levels(options)?.rated(true);
    let puzzle = shape(text, options)?;
    let pack = puzzle.levels(&wanted, &options.search()?)?;
    Ok(json!({
        "json": written(|out| pack.write_json(out))?,
        "warnings": warnings(&puzzle),
        "shortfall": pack.shortfall_message(),
    }))
}

pub(crate) fn analyze(text: Option<&str>, options: &Options) -> Result<Value, Error> {
    let puzzle = shape(text, options)?;
    let analysis = puzzle.analyze(&options.search()?)?;
    Ok(json!({ "json": written(|out| analysis.write_json(out))?, "warnings": warnings(&puzzle) }))
}
