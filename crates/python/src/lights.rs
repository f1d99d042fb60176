//! Lights Out: `solve`, `levels` and `analyze`.

use std::collections::HashMap;
use std::io;

use grid_core::text::escaped;
use grid_core::{DigitGrid, Error, SearchOptions, require};
use itertools::Itertools;
use lights_out::{
    Analysis, FrontEnd, Layout, Pack, Picture, Puzzle, Rules, Settings, Solution, Ties, Trace,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::answer::{Answer, Forms, NamedStep};
use crate::interrupt::interruptible;
use crate::message::{Raised, describe, warn};
use crate::numbers::whole;
use crate::options::{Adjacency, Given, search_options};

/// What each verb gets: a text, rows of cells or `None`; the settings; a graph; and the limits.
type Request<'py> =
    (Bound<'py, PyAny>, HashMap<String, Vec<u8>>, Option<Adjacency>, Bound<'py, PyDict>);

#[pyfunction]
pub(crate) fn solve(py: Python, request: Request) -> Result<Vec<Answer>, Raised> {
    let (given, puzzles, search) = read(request, false)?;
    Settings::check_method(&given, Some(&search))?;
    let wants_ties = given.has("all");
    let solve = |puzzle: &Puzzle, search: &SearchOptions| {
        let found = match wants_ties {
            true => Found::All(puzzle.solve_all(puzzle.usual_listing_limit(), search)?),
            false => Found::One(puzzle.solve(search)?),
        };
        Ok(answer(puzzle, Solved(puzzle.clone(), found)))
    };
    let cells = puzzles.iter().map(|puzzle| puzzle.board().size()).map(|(rows, cols)| rows * cols);
    interruptible(py, &search, cells.sum(), |search| {
        let going_on = puzzles.iter().take_while(|_| !search.is_cancelled());
        going_on.map(|puzzle| solve(puzzle, search)).collect()
    })
}

#[pyfunction]
pub(crate) fn levels(py: Python, request: Request) -> Result<(Answer, Vec<Answer>), Raised> {
    let (given, puzzles, search) = read(request, true)?;
    let (wanted, shape) = (Settings::levels(&given)?.rated(true), &puzzles[0]);
    let pack = interruptible(py, &search, usize::MAX, |search| shape.levels(&wanted, search))?;
    if let Some(shortfall) = pack.shortfall_message() {
        warn(py, format!("there are fewer levels than asked for: {shortfall}"))?;
    }
    let solved = pack.levels().iter().map(|level| {
        let solution = Solution::solved(None, level.plan().clone());
        answer(shape, Solved(level.puzzle().clone(), Found::One(solution)))
    });
    let solved = solved.collect();
    Ok((answer(shape, pack), solved))
}

#[pyfunction]
pub(crate) fn analyze(py: Python, request: Request) -> Result<Answer, Raised> {
    let (_, puzzles, search) = read(request, true)?;
    let shape = &puzzles[0];
    Ok(answer(shape, interruptible(py, &search, usize::MAX, |search| shape.analyze(search))?))
}

/// Reads a request, and gives its warnings. If `is_shape`, the rules alone may give the puzzle.
fn read(request: Request, is_shape: bool) -> Result<(Given, Vec<Puzzle>, SearchOptions), Raised> {
    let (board, values, graph, limits) = request;
    let given = Given::new(values, graph)?;
    let settings = Settings::new(&given)?;
    let puzzles = if let Some(filled) = settings.filled() {
        require!(board.is_none(), "`fill` gives the board, so it does not go with another");
        filled?
    } else if board.is_none() {
        require!(is_shape, "give a board, or `fill`");
        vec![Puzzle::filled(0, settings.rules().clone())?]
    } else if let Ok(text) = board.cast::<PyBytes>() {
        settings.read(text.as_bytes())?
    } else {
        require!(!settings.is_batch(), "`batch` reads a text, with one puzzle on each line");
        let picture = picture(&board, settings.rules())?;
        let shape = given.value("shape").and_then(|shape| shape.parse().ok());
        let has_shape = shape.is_none_or(|shape: lights_out::Size| shape.sides() == picture.size());
        require!(has_shape, "`shape` cuts a text; give this array that shape");
        let is_hex = given.value("pattern").is_some_and(|name| name.eq_ignore_ascii_case("hex"));
        require!(!is_hex, "give a hex board as a text, whose indents place its cells");
        vec![Puzzle::from_picture(picture, settings.rules().clone())?]
    };
    for warning in
        given.warnings.take().into_iter().chain(puzzles[0].warnings().iter().map(describe))
    {
        warn(board.py(), warning)?;
    }
    Ok((given, puzzles, search_options(&limits)?))
}

/// The picture of `rows`, which have one length. A cell is written as in a text, or is `None`.
fn picture(rows: &Bound<PyAny>, rules: &Rules) -> Result<Picture, Raised> {
    let (mut cells, mut height) = (Vec::new(), 0);
    for row in rows.try_iter()? {
        for (col, cell) in row?.try_iter()?.enumerate() {
            let cell = cell?;
            let symbol = match cell.cast::<PyString>() {
                Ok(symbol) => symbol.extract()?,
                Err(_) if cell.is_none() => "_".into(),
                Err(_) => whole(&cell)?.to_string(),
            };
            let state = rules.state_of(&symbol);
            if state.is_none() && symbol != "_" {
                let states = (0..rules.get_states()).map(|state| rules.get_symbol(state));
                let message = format!(
                    "board[{height}][{col}] is {symbol}, but the states are {}; see `states`",
                    states.format(", ")
                );
                return Err(Error::Invalid(escaped(&message)).into());
            }
            cells.push(state);
        }
        height += 1;
    }
    let width = cells.len() / height;
    Ok(Picture::from_fn(height, width, |row, col| cells[row * width + col]))
}

fn answer(puzzle: &Puzzle, forms: impl Forms + 'static) -> Answer {
    let lights = puzzle.board().size().1;
    let buttons = if puzzle.is_list() { puzzle.buttons().count() } else { lights };
    Answer::new(forms, (lights, buttons), matches!(puzzle.layout(), Layout::List | Layout::Graph))
}

struct Solved(Puzzle, Found);

enum Found {
    One(Solution),
    All(Ties),
}

impl Solved {
    fn solution(&self) -> &Solution {
        match &self.1 {
            Found::One(solution) => solution,
            Found::All(ties) => ties.solution(),
        }
    }
}

impl Forms for Solved {
    fn write(&self, out: &mut Vec<u8>, as_json: bool) -> io::Result<()> {
        let Self(puzzle, found) = self;
        match (found, as_json) {
            (Found::One(solution), true) => puzzle.write_json(solution, out),
            (Found::One(solution), false) => puzzle.write_solution(solution, out),
            (Found::All(ties), true) => puzzle.write_ties_json(ties, out),
            (Found::All(ties), false) => puzzle.write_ties(ties, out),
        }
    }

    fn trace(&self) -> Result<Option<Trace>, Error> {
        // The picture doesn't show the mistyped cells, so no time goes to finding them.
        let hasty = SearchOptions::default().time_limit(std::time::Duration::ZERO);
        self.0.explain_solution(self.solution(), &hasty).map(Some)
    }

    fn steps(&self) -> Option<Vec<NamedStep>> {
        let (plan, names) = (self.solution().plan()?, self.0.button_names());
        let steps = self.0.steps(plan).into_iter();
        Some(steps.map(|step| (step.button, names[step.button].clone(), step.times)).collect())
    }
}

impl Forms for Pack {
    fn write(&self, out: &mut Vec<u8>, as_json: bool) -> io::Result<()> {
        if as_json { self.write_json(out) } else { Pack::write(self, out) }
    }
}

impl Forms for Analysis {
    fn write(&self, out: &mut Vec<u8>, as_json: bool) -> io::Result<()> {
        if as_json { self.write_json(out) } else { Analysis::write(self, out) }
    }
}
