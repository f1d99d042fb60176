//! The solvers behind one function that takes and returns JSON. The page and the JavaScript package
//! call it as WebAssembly. `engine/api.ts` gives the types of its requests and replies.
//!
//! This is not an interface for other programs, which should use the libraries or the package.

mod board;
mod lights;
mod message;
mod options;
mod plan;
mod problems;
#[cfg(test)]
mod tests;

use grid_core::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use options::Options;
use problems::Problem;

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "camelCase")]
enum Request {
    Solve { problem: Problem, text: String, options: Options },
    Answer { problem: Problem, text: String, options: Options },
    Check { problem: Problem, text: String, options: Options, output: String },
    Explain { problem: Problem, text: String, options: Options, output: Option<String> },
    Levels { text: Option<String>, options: Options },
    Analyze { text: Option<String>, options: Options },
    Read { text: String, options: Options, index: Option<usize> },
    Edit { text: String, options: Options, cells: Vec<Option<u32>> },
    Build { cells: Vec<Vec<Option<u32>>>, wiring: Option<Vec<Vec<usize>>>, options: Options },
    Press { text: String, options: Options, steps: Vec<(usize, i64)> },
    Plan { text: String, options: Options },
}

/// Answers a request with `{"value": …}`, or with `{"error": …}`.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn call(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| Error::Invalid(error.to_string()));
    let reply = match request.and_then(answer) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": message::of_error(&error) }),
    };
    reply.to_string()
}

fn answer(request: Request) -> Result<Value, Error> {
    match request {
        Request::Solve { problem, text, options } => problems::solve(problem, &text, &options),
        Request::Answer { problem, text, options } => problems::answer(problem, &text, &options),
        Request::Check { problem, text, options, output } => {
            problems::check(problem, &text, &options, &output)
        }
        Request::Explain { problem, text, options, output } => {
            problems::explain(problem, &text, &options, output.as_deref())
        }
        Request::Levels { text, options } => lights::levels(text.as_deref(), &options),
        Request::Analyze { text, options } => lights::analyze(text.as_deref(), &options),
        Request::Read { text, options, index } => board::read(&text, &options, index.unwrap_or(0)),
        Request::Edit { text, options, cells } => board::edit(&text, &options, &cells),
        Request::Build { cells, wiring, options } => board::build(&cells, wiring, &options),
        Request::Press { text, options, steps } => board::press(&text, &options, &steps),
        Request::Plan { text, options } => plan::plan(&text, &options),
    }
}
