//! How states, boards and plans are drawn in an explanation.

use grid_core::DigitGrid;
use problem_kit::flips::nonzero_cells;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Tone, Window};

use crate::picture::Picture;
use crate::puzzle::Puzzle;

pub(super) const MISSING: Cell = Cell::tile(Tone::Bare, "_", "missing");
pub(super) const PRESS: Mark = Mark(Outline::Ring, "press");

/// How a cell in `state` is drawn.
pub(super) fn look(puzzle: &Puzzle, state: Option<u32>) -> Cell {
    let Some(state) = state.map(|state| state as usize) else { return MISSING };
    let rules = &puzzle.rules;
    let colours = [Tone::Yellow, Tone::Blue, Tone::Green, Tone::Red];
    let tone = if state == 0 { Tone::Dark } else { colours[(state - 1) % colours.len()] };
    let is_lamp = rules.states == 2 && !rules.counters;
    let meaning = if is_lamp { ["off", "on"][state] } else { "" };
    match &rules.notation.symbols {
        Some(_) if !rules.counters => Cell::labelled(tone, rules.state_name(state as u8), meaning),
        _ if is_lamp => Cell::tile(tone, [".", "#"][state], meaning),
        _ => Cell::labelled(tone, state, meaning),
    }
}

pub(super) fn scene(puzzle: &Puzzle, caption: &str, states: &Picture) -> Scene {
    Window::near(states.size(), (0, 0))
        .scene(caption, |row, col| look(puzzle, states.number(row, col)))
}

/// The puzzle's board as it stands.
pub(crate) fn board_scene(puzzle: &Puzzle, caption: &str) -> Scene {
    let window = Window::around(puzzle.board.size(), (0, 0));
    let scene = window.scene(caption, |row, col| look(puzzle, puzzle.board.number(row, col)));
    puzzle.geometry.arranged(scene)
}

/// The board, and the `numbers` of a plan or a witness, with `mark` on all but the zeros.
pub(super) fn beside_board(
    puzzle: &Puzzle,
    numbers: &Picture,
    caption: &str,
    mark: Mark,
) -> [Scene; 2] {
    let window = Window::covering(numbers.size(), nonzero_cells(numbers));
    let board = if numbers.size() == puzzle.board.size() {
        window.scene("The puzzle", |row, col| look(puzzle, puzzle.board.number(row, col)))
    } else {
        scene(puzzle, "The puzzle", &puzzle.board)
    };
    let numbers = window.scene(caption, |row, col| match numbers.number(row, col) {
        None => MISSING,
        Some(0) => Cell::tile(Tone::Pale, ".", ""),
        Some(number) => Cell::labelled(Tone::Pale, number, "").marked(true, mark),
    });
    [board, numbers]
}
