//! A Lights Out puzzle, as the page draws and changes it.
//!
//! Cells are numbered in reading order, missing ones included. So are the buttons of a picture.

use grid_core::text::plural;
use grid_core::{DigitGrid, Error, require};
use itertools::{Itertools, iproduct};
use lights_out::{Goal, Layout, Picture, Puzzle};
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
    let (board, summary) = (describe(&puzzle)?, puzzle.summary());
    Ok(json!({ "board": board, "summary": summary, "total": total, "warnings": warnings }))
}

/// A new puzzle. Without `wiring`, each cell is a button.
pub(crate) fn build(
    rows: &[Vec<Option<u8>>],
    wiring: Option<Vec<Vec<usize>>>,
    options: &Options,
) -> Result<Value, Error> {
    let picture = picture(rows)?;
    describe(&within_limits(match wiring {
        Some(wiring) => Puzzle::from_buttons(picture, wiring, options.rules()?)?,
        None => Puzzle::from_picture(picture, options.rules()?)?,
    })?)
}

/// The puzzle in `text`, with its cells in other states.
pub(crate) fn edit(text: &str, options: &Options, cells: &[Option<u8>]) -> Result<Value, Error> {
    let puzzle = puzzle(text, options)?;
    let rows = cells.chunks(puzzle.board().size().1).map(<[_]>::to_vec).collect_vec();
    describe(&puzzle.with_board(picture(&rows)?)?)
}

/// The puzzle in `text`, after one press of each of `buttons`.
pub(crate) fn press(text: &str, options: &Options, buttons: &[usize]) -> Result<Value, Error> {
    let mut puzzle = puzzle(text, options)?;
    let cols = puzzle.board().size().1;
    for &button in buttons {
        let (row, col) =
            if puzzle.is_list() { (0, button) } else { (button / cols, button % cols) };
        puzzle.press(row, col)?;
    }
    describe(&puzzle)
}

fn picture(rows: &[Vec<Option<u8>>]) -> Result<Picture, Error> {
    let Ok(cols @ 1..) = rows.iter().map(Vec::len).all_equal_value() else {
        return Err(Error::Invalid("a board needs rows of one length".into()));
    };
    require!(rows.iter().flatten().all(|&state| state < Some(10)), "a state is a digit");
    Ok(Picture::from_fn(rows.len(), cols, |row, col| rows[row][col]))
}

fn within_limits(puzzle: Puzzle) -> Result<Puzzle, Error> {
    let (rows, mut cols) = puzzle.board().size();
    if puzzle.layout() == Layout::Honeycomb {
        cols = cols.div_ceil(2);
    }
    let advice = "the command line takes larger ones";
    require!(
        rows.max(cols) <= MAX_SIDE,
        "this board is {rows}x{cols}, and the page takes up to {MAX_SIDE}x{MAX_SIDE}; {advice}"
    );
    require!(
        !puzzle.is_list() || puzzle.buttons().count() <= MAX_SIDE,
        "the page takes lists of up to {MAX_SIDE} buttons; {advice}"
    );
    Ok(puzzle)
}

pub(crate) fn digits(picture: &Picture) -> Vec<Option<u8>> {
    let (rows, cols) = picture.size();
    iproduct!(0..rows, 0..cols).map(|(row, col)| picture.digit(row, col)).collect()
}

fn describe(puzzle: &Puzzle) -> Result<Value, Error> {
    let (rows, cols) = puzzle.board().size();
    let graph = puzzle.rules().get_graph();
    let kind = match puzzle.layout() {
        Layout::List => "list",
        Layout::Graph => "graph",
        Layout::Honeycomb => "hex",
        Layout::Flip => "flip",
        _ => "picture",
    };
    let mut wiring = None;
    if matches!(puzzle.layout(), Layout::List | Layout::Graph) {
        let lights = |(row, col)| Ok(puzzle.reach(row, col)?.iter().map(|at| at.1).collect_vec());
        wiring = Some(puzzle.buttons().map(lights).collect::<Result<Vec<_>, Error>>()?);
    }
    let goal = match puzzle.rules().get_goal() {
        Goal::State(state) => json!(state),
        Goal::Board(goal) => json!(digits(goal)),
        _ => json!("uniform"),
    };
    Ok(json!({
        "kind": kind,
        "rows": rows,
        "cols": cols,
        "states": puzzle.rules().get_states(),
        "cells": digits(puzzle.board()),
        "goal": goal,
        "wiring": wiring,
        "names": graph.map(|graph| graph.names()),
        "isSolved": puzzle.is_solved(),
        "text": puzzle.to_string(),
        "line": written(|out| puzzle.write_line(out))?.trim_end(),
    }))
}
