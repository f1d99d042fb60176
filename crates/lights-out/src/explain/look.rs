//! How states, boards and plans are drawn in an explanation.

use grid_core::{DigitGrid, Step};
use itertools::Itertools;
use problem_kit::trace::{Cell, Mark, Outline, Scene, Tone, Window};

use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::{Goal, Rules};
use crate::solution::Plan;

/// The most states that a sentence lists.
const MAX_LISTED_STATES: u16 = 6;

pub(super) const MISSING: Cell = Cell::tile(Tone::Bare, "_", "missing");
pub(super) const PRESS: Mark = Mark(Outline::Ring, "press");

/// How a cell in `state` is drawn.
pub(super) fn look(puzzle: &Puzzle, state: Option<u32>) -> Cell {
    let Some(state) = state.map(|state| state as usize) else { return MISSING };
    let rules = &puzzle.rules;
    let colours = [Tone::Yellow, Tone::Blue, Tone::Green, Tone::Red];
    let tone = if state == 0 { Tone::Dark } else { colours[(state - 1) % colours.len()] };
    let is_lamp = rules.states == 2 && !rules.counters;
    let meaning = match (&rules.notation.symbols, &rules.goal) {
        (None, _) if is_lamp => ["off", "on"][state],
        (_, &Goal::State(goal)) if is_lamp => {
            ["wrong", "right"][usize::from(state == usize::from(goal))]
        }
        _ => "",
    };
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
    puzzle.arranged(scene)
}

/// A cell of the `goal` board, where some may end in any state.
pub(super) fn goal_look(puzzle: &Puzzle, goal: &Picture, (row, col): (usize, usize)) -> Cell {
    if puzzle.rules.is_free(row * goal.size().1 + col) {
        return Cell::labelled(Tone::Pale, "?", "any state");
    }
    look(puzzle, goal.number(row, col))
}

/// The states in their order, each as `word` gives it for its number and its name.
pub(super) fn states_in_words(rules: &Rules, word: impl Fn(u16, String) -> String) -> String {
    let word = |state| word(state, rules.state_name(state as u8));
    if rules.states <= MAX_LISTED_STATES {
        return (0..rules.states).map(word).join(", ");
    }
    format!("{}, {}, {}, …, {}", word(0), word(1), word(2), word(rules.states - 1))
}

/// A number of a plan or a witness, with `mark` unless it is 0.
pub(super) fn number_cell(number: Option<u32>, mark: Mark) -> Cell {
    match number {
        None => MISSING,
        Some(0) => Cell::tile(Tone::Pale, ".", ""),
        Some(number) => Cell::labelled(Tone::Pale, number, "").marked(true, mark),
    }
}

/// How often `plan` presses each button, forwards or backwards.
pub(super) fn presses_of(puzzle: &Puzzle, plan: &Plan) -> Picture {
    if puzzle.rules.are_classic() {
        plan.presses().clone()
    } else {
        tally(puzzle, &puzzle.steps(plan))
    }
}

/// How often `steps` press each button, forwards or backwards.
pub(super) fn tally(puzzle: &Puzzle, steps: &[Step]) -> Picture {
    let mut counts = vec![0_u64; puzzle.buttons().count()];
    for step in steps {
        counts[step.button] = counts[step.button].saturating_add(step.times.unsigned_abs());
    }
    let (rows, cols) = puzzle.plan_size();
    let mut numbers = vec![None; rows * cols];
    for ((row, col), count) in puzzle.buttons().zip(counts) {
        // A picture keeps the highest number for a missing cell.
        numbers[row * cols + col] = Some(count.min(u64::from(u32::MAX - 1)) as u32);
    }
    Picture::from_numbers((rows, cols), &numbers)
}

/// Whether marks on the board say all about `presses`, with no numbers.
pub(super) fn fits_on_board(puzzle: &Puzzle, presses: &Picture) -> bool {
    puzzle.rules.states == 2 && !puzzle.is_list() && presses.highest() <= 1
}

/// The `presses` of each button. `mark` gives the mark of one that is pressed.
pub(super) fn plan_scene(
    puzzle: &Puzzle,
    window: &Window,
    caption: &str,
    presses: &Picture,
    mark: impl Fn((usize, usize)) -> Mark,
) -> Scene {
    let is_on_board = fits_on_board(puzzle, presses);
    let scene = window.scene(caption, |row, col| {
        let (count, mark) = (presses.number(row, col), mark((row, col)));
        if is_on_board {
            look(puzzle, puzzle.board.number(row, col)).marked(count > Some(0), mark)
        } else {
            number_cell(count, mark)
        }
    });
    puzzle.geometry.with_button_names(scene)
}

impl Puzzle {
    /// `scene`, in the form of the board.
    pub(super) fn arranged(&self, scene: Scene) -> Scene {
        self.geometry.arranged(&self.board, scene)
    }
}
