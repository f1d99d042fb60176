//! A Lights Out puzzle, as the page draws and changes it.
//!
//! Cells are numbered in reading order, missing ones included. So are the buttons of a picture.

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, Step, require};
use itertools::{Itertools, iproduct};
use lights_out::{Buttons, FrontEnd, Goal, Graph, Layout, Picture, Puzzle};
use serde_json::{Value, json};

use crate::message::{self, written};
use crate::options::Options;
use crate::problems::check_length;

/// The most rows and columns on the page, and the most lights and buttons of a list or a graph.
/// Each cell is an element there, and a larger board is too slow to draw and too fine to tap.
const MAX_SIDE: usize = 100;

pub(crate) fn puzzle(text: &str, options: &Options) -> Result<Puzzle, Error> {
    within_limits(options.puzzle(text)?)
}

/// The puzzle at `index` among those in `text`.
pub(crate) fn read(text: &str, options: &Options, index: usize) -> Result<Value, Error> {
    check_length(text)?;
    let mut puzzles = options.puzzles(text)?;
    let total = puzzles.len();
    require!(index < total, "the text has only {}", plural(total, "board"));
    let warnings = message::warnings(&puzzles[0]);
    let puzzle = within_limits(puzzles.swap_remove(index))?;
    let (board, summary) = (describe(&puzzle, options)?, puzzle.summary());
    Ok(json!({ "board": board, "summary": summary, "total": total, "warnings": warnings }))
}

/// A new puzzle. Without `wiring`, the rules give the buttons.
pub(crate) fn build(
    rows: &[Vec<Option<u32>>],
    wiring: Option<Vec<Vec<usize>>>,
    options: &Options,
) -> Result<Value, Error> {
    let rules = options.rules()?;
    describe(
        &within_limits(match wiring {
            Some(wiring) if options.has("counters") => Puzzle::from_counters(
                &rows.iter().flatten().flatten().copied().collect_vec(),
                wiring,
                rules,
            )?,
            Some(wiring) => Puzzle::from_buttons(picture(rows)?, wiring, rules)?,
            None => Puzzle::from_picture(picture(rows)?, rules)?,
        })?,
        options,
    )
}

/// The puzzle in `text`, with its cells in other states.
pub(crate) fn edit(text: &str, options: &Options, cells: &[Option<u32>]) -> Result<Value, Error> {
    let puzzle = puzzle(text, options)?;
    let rows = cells.chunks(puzzle.board().size().1).map(<[_]>::to_vec).collect_vec();
    describe(&puzzle.with_board(picture(&rows)?)?, options)
}

/// The puzzle in `text`, after `steps`. Each is a button, and how often it is pressed.
pub(crate) fn press(text: &str, options: &Options, steps: &[(usize, i64)]) -> Result<Value, Error> {
    let mut puzzle = puzzle(text, options)?;
    let places = places(&puzzle);
    let step = |&(place, times)| match places.binary_search(&place) {
        Ok(button) => Ok(Step::new(button, times)),
        Err(_) => Err(Error::Invalid(format!("there is no button at place {place}"))),
    };
    puzzle.play(&steps.iter().map(step).collect::<Result<Vec<_>, _>>()?)?;
    describe(&puzzle, options)
}

/// The page's number for each of [`Puzzle::buttons`].
pub(crate) fn places(puzzle: &Puzzle) -> Vec<usize> {
    let cols = puzzle.board().size().1;
    puzzle.buttons().map(|(row, col)| row * cols + col).collect()
}

fn picture(rows: &[Vec<Option<u32>>]) -> Result<Picture, Error> {
    let Ok(cols @ 1..) = rows.iter().map(Vec::len).all_equal_value() else {
        return Err(Error::Invalid("a board needs rows of one length".into()));
    };
    require!(rows.iter().flatten().all(|&state| state < Some(256)), "a state is at most 255");
    Ok(Picture::from_fn(rows.len(), cols, |row, col| rows[row][col].map(|state| state as u8)))
}

fn within_limits(puzzle: Puzzle) -> Result<Puzzle, Error> {
    let (rows, mut cols) = puzzle.board().size();
    if puzzle.layout() == Layout::Honeycomb {
        cols = cols.div_ceil(2);
    }
    let advice = "the command line takes larger ones";
    require!(
        rows.max(cols) <= MAX_SIDE,
        "this board is {rows}x{cols}, and the limit here is {MAX_SIDE}x{MAX_SIDE}; {advice}"
    );
    require!(
        !puzzle.is_list() || puzzle.buttons().count() <= MAX_SIDE,
        "the limit for a list here is {MAX_SIDE} buttons; {advice}"
    );
    Ok(puzzle)
}

pub(crate) fn numbers(picture: &Picture) -> Vec<Option<u32>> {
    let (rows, cols) = picture.size();
    iproduct!(0..rows, 0..cols).map(|(row, col)| picture.number(row, col)).collect()
}

/// The goal as a state, as `"uniform"`, or as cells. A free light is -1 there.
fn goal(puzzle: &Puzzle) -> Value {
    let cells = match puzzle.rules().get_goal() {
        Goal::State(state) => return json!(state),
        Goal::Board(goal) => numbers(goal),
        _ => return json!("uniform"),
    };
    let free = puzzle.rules().get_free().map(numbers).unwrap_or_default();
    let cell = |(at, state): (usize, Option<u32>)| match free.get(at) {
        Some(Some(1..)) => Some(-1),
        _ => state.map(i64::from),
    };
    json!(cells.into_iter().enumerate().map(cell).collect_vec())
}

fn describe(puzzle: &Puzzle, options: &Options) -> Result<Value, Error> {
    let (rules, (rows, cols)) = (puzzle.rules(), puzzle.board().size());
    let kind = match puzzle.layout() {
        Layout::List => "list",
        Layout::Graph => "graph",
        Layout::Honeycomb => "hex",
        Layout::Flip => "flip",
        _ => "picture",
    };
    let mut wiring = None;
    if matches!(puzzle.layout(), Layout::List | Layout::Graph) {
        let sign = if rules.get_subtract() || options.has("counters") { -1 } else { 1 };
        let wires = |(row, col)| {
            Ok(puzzle.amounts(row, col)?.iter().map(|&(at, by)| (at.1, by * sign)).collect_vec())
        };
        wiring = Some(puzzle.buttons().map(wires).collect::<Result<Vec<_>, Error>>()?);
    }
    let places = places(puzzle);
    let mut costs = vec![None; if puzzle.is_list() { places.len() } else { rows * cols }];
    for (place, cost) in places.into_iter().zip(puzzle.costs()) {
        costs[place] = Some(cost.unwrap_or(0));
    }
    let sizes =
        iproduct!(0..rows, 0..cols).map(|(row, col)| puzzle.size_of(row, col)).collect_vec();
    let states = sizes.iter().flatten().copied().max().unwrap_or(0);
    let labels = (0..states).map(|state| rules.get_symbol(state as u8));
    let buttons = rules.get_buttons();
    Ok(json!({
        "kind": kind,
        "rows": rows,
        "cols": cols,
        "states": states,
        "sizes": sizes,
        "labels": options.has("labels").then(|| labels.collect_vec()),
        "cells": numbers(puzzle.board()),
        "goal": goal(puzzle),
        "wiring": wiring,
        "costs": costs,
        "names": rules.get_graph().map(Graph::names).or(buttons.and_then(Buttons::light_names)),
        "buttonNames": buttons.and_then(Buttons::button_names),
        "isSolved": puzzle.is_solved(),
        "text": puzzle.to_string(),
        "line": written(|out| puzzle.write_line(out))?.trim_end(),
    }))
}
