//! Errors, warnings and written text, as values for JavaScript.

use std::io;

use grid_core::{Error, InputError, Suggested, Suggestion};
use itertools::Itertools;
use lights_out::{Buttons, Graph, Puzzle};
use serde_json::{Value, json};

pub(crate) fn of_error(error: &Error) -> Value {
    match error {
        Error::Input(error) => of_input(error),
        other => json!({ "message": other.to_string(), "suggestions": [] }),
    }
}

/// The warnings about the texts of a puzzle and of its graph.
pub(crate) fn warnings(puzzle: &Puzzle) -> Vec<Value> {
    let of_graph = puzzle.rules().get_graph().map_or(&[][..], Graph::warnings);
    let of_buttons = puzzle.rules().get_buttons().map_or(&[][..], Buttons::warnings);
    of_graph.iter().chain(of_buttons).chain(puzzle.warnings()).map(of_input).collect()
}

fn of_input(error: &InputError) -> Value {
    let excerpt = error
        .excerpt()
        .map(|(text, span)| [&text[..span.start], &text[span.clone()], &text[span.end..]]);
    let setting = |(name, value): &(&str, Suggested)| match value {
        Suggested::On => json!([name, null]),
        Suggested::Value(value) => json!([name, value]),
        Suggested::Input => json!([name, { "from": "input" }]),
    };
    let settings = |suggestion: &Suggestion| suggestion.values().iter().map(setting).collect_vec();
    json!({
        "message": error.to_string(),
        "help": error.help(),
        "excerpt": excerpt,
        "suggestions": error.suggestions().iter().map(settings).collect_vec(),
    })
}

/// The text that `write` writes.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String, Error> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
