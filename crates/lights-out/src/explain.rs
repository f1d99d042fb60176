//! Why the answer is right.

use std::path::Path;

use grid_core::text::{escaped, place, plural};
use grid_core::{DigitGrid, Error, SearchOptions};
use problem_cli::Unproven;
use problem_cli::flips::{Story, solutions, standing};
use problem_cli::trace::{Cell, Explain, Mark, Outline, Scene, Step, Tone, Trace, Window};

use crate::cli::Options;
use crate::model::Model;
use crate::puzzle::Wiring;
use crate::{Goal, Picture, Plan, Puzzle};

const MISSING: Cell = Cell::tile(Tone::Bare, "_", "missing");
const PRESS: Mark = Mark(Outline::Ring, "press");

impl Explain for Options {
    fn explain(&self, puzzles: &Vec<Puzzle>, search: &SearchOptions) -> Result<Trace, Error> {
        let (puzzle, mut trace) = (&puzzles[0], Trace::default());
        if puzzles.len() > 1 {
            trace.step(
                format!(
                    "This is the batch's first puzzle. Left out: {}.",
                    plural(puzzles.len() - 1, "more puzzle")
                ),
                [],
            );
        }
        let solution = puzzle.solve(search)?;
        opening(&mut trace, puzzle);

        let cols = puzzle.board.size().1;
        // On a plain board, the first cell shows which uniform state the plan reaches.
        let shift = solution
            .plan()
            .filter(|_| puzzle.rules.goal == Goal::Uniform && puzzle.plain_board().is_some())
            .map_or(0, |plan| {
                let (rows, presses) = (puzzle.board.size().0, plan.presses());
                let around = [(0, 0), (0, 1), (1, 0)]
                    .into_iter()
                    .filter(|&(row, col)| row < rows && col < cols);
                around
                    .filter_map(|(row, col)| presses.digit(row, col))
                    .chain(puzzle.board.at(0))
                    .sum::<u8>()
                    % 2
            });
        let goal = |row, col| puzzle.goal_state(row * cols + col) + shift;
        let story = Story {
            press: "press",
            cell: "cell",
            wrong: match puzzle.rules.goal {
                Goal::Board(_) => "wrong",
                _ if goal(0, 0) == 0 => "lit",
                _ => "unlit",
            },
            look: &|row, col, is_wrong| {
                look(
                    puzzle,
                    puzzle.board.digit(row, col).map(|_| goal(row, col) ^ u8::from(is_wrong)),
                )
            },
            is_wrong: &|row, col| puzzle.change(row * cols + col, shift) != 0,
        };
        match solution.outcome() {
            Err(witness) if puzzle.rules.states == 2 && puzzle.rules.goal != Goal::Uniform => {
                story.impossible(&mut trace, witness)
            }
            Err(weights) => weigh(&mut trace, puzzle, weights),
            Ok(plan) if puzzle.plain_board().is_some() => {
                story.chase(&mut trace, plan, solution.nullity().unwrap_or(0));
                story.solved(&mut trace, plan);
            }
            Ok(plan) => {
                one_by_one(&mut trace, puzzle, plan, solution.nullity())?;
                if puzzle.rules.states == 2 && !is_list(puzzle) {
                    story.solved(&mut trace, plan);
                } else {
                    let presses = digits(
                        plan.presses(),
                        if is_list(puzzle) {
                            "Presses of each button"
                        } else {
                            "How often to press"
                        },
                        PRESS,
                    );
                    trace.step(
                        standing(plan, "press"),
                        [board(puzzle, "The puzzle", &puzzle.board), presses],
                    );
                }
            }
        }
        Ok(trace.with_unproven(Unproven::of(&solution)))
    }

    fn own_input(&self) -> Option<&Path> {
        self.goal_board.as_deref()
    }
}

fn is_list(puzzle: &Puzzle) -> bool {
    matches!(puzzle.wiring, Wiring::List(_))
}

fn look(puzzle: &Puzzle, state: Option<u8>) -> Cell {
    let Some(state) = state.map(usize::from) else { return MISSING };
    let tone = if state == 0 {
        Tone::Dark
    } else {
        [Tone::Yellow, Tone::Blue, Tone::Green, Tone::Red][(state - 1) % 4]
    };
    let meaning = if puzzle.rules.states == 2 { ["off", "on"][state] } else { "" };
    match &puzzle.rules.symbols {
        Some(symbols) => Cell::labelled(tone, escaped(&symbols[state].to_string()), meaning),
        None if puzzle.rules.states == 2 => Cell::tile(tone, [".", "#"][state], meaning),
        None => Cell::labelled(tone, state, meaning),
    }
}

fn board(puzzle: &Puzzle, caption: &str, states: &Picture) -> Scene {
    Window::around(states.size(), (0, 0))
        .scene(caption, |row, col| look(puzzle, states.digit(row, col)))
}

/// The digits of a plan or a witness, with `mark` on all but the zeros.
fn digits(picture: &Picture, caption: &str, mark: Mark) -> Scene {
    Window::around(picture.size(), (0, 0)).scene(caption, |row, col| {
        match picture.digit(row, col) {
            None => MISSING,
            Some(0) => Cell::tile(Tone::Pale, ".", ""),
            Some(digit) => Cell::labelled(Tone::Pale, digit, "").marked(true, mark),
        }
    })
}

fn opening(trace: &mut Trace, puzzle: &Puzzle) {
    let (states, mut scenes) =
        (puzzle.rules.states, vec![board(puzzle, "The puzzle", &puzzle.board)]);
    let goal = match &puzzle.rules.goal {
        Goal::State(state) if states == 2 => {
            format!("Turn every light {}", ["off", "on"][usize::from(*state)])
        }
        Goal::State(state) => format!("Bring every cell to state {state}"),
        Goal::Uniform => "Make all cells alike".into(),
        Goal::Board(goal) => {
            scenes.push(board(puzzle, "The goal", goal));
            "Reach the goal".into()
        }
    };
    let press = match states {
        _ if puzzle.plain_board().is_some() => "toggles a cell and its four neighbours".into(),
        2 => "toggles each cell that it reaches".into(),
        _ => format!("adds 1 to each cell that it reaches, and after {} comes 0", states - 1),
    };
    let numbers = if is_list(puzzle) { " Lights and buttons count from 1 here." } else { "" };
    trace.step(
        format!(
            "{goal}. A press {press}. The order of presses doesn't matter, and {states} in one \
             place change nothing.{numbers}"
        ),
        scenes,
    );
}

/// Makes the presses of `plan` in reading order.
fn one_by_one(
    trace: &mut Trace,
    puzzle: &Puzzle,
    plan: &Plan,
    nullity: Option<usize>,
) -> Result<(), Error> {
    let (model, presses) = (Model::new(puzzle)?, plan.presses());
    let others = match nullity {
        None => String::new(),
        Some(0) => {
            " No set of presses leaves the board unchanged, so there is just one solution.".into()
        }
        Some(nullity) => format!(
            " Some patterns of presses change nothing, {nullity} of them independent, so there \
             are {} solutions.",
            solutions(nullity)
        ),
    };
    trace.step(
        format!(
            "Chasing row by row doesn't apply here. The plan comes from solving one equation for \
             each cell, modulo {}.{others}",
            model.states
        ),
        [],
    );

    let cols = puzzle.board.size().1;
    let buttons = presses.cells().enumerate().filter_map(|(cell, times)| Some((cell, times?)));
    let pressed = buttons.enumerate().filter(|(_, (_, times))| *times > 0).collect::<Vec<_>>();
    let step = |&(button, (cell, times)): &(usize, (usize, u8))| {
        let (reach, before) = (
            &model.reach[button],
            model.played(&puzzle.board, presses.cells().flatten().take(button)),
        );
        let (name, at) = match is_list(puzzle) {
            true => (format!("button {}", button + 1), None),
            false => {
                (place((cell / cols, cell % cols)).to_string(), Some((cell / cols, cell % cols)))
            }
        };
        let focus = at.unwrap_or((0, reach.first().map_or(0, |&light| light as usize)));
        let scene =
            Window::around(before.size(), focus).scene(&format!("Before {name}"), |row, col| {
                let is_reached = reach.contains(&((row * cols + col) as u32));
                look(puzzle, before.digit(row, col))
                    .marked(is_reached, Mark(Outline::Frame, "reached"))
                    .marked(at == Some((row, col)), PRESS)
            });
        let times = if times == 1 { String::new() } else { format!(", {times} times") };
        let own =
            if at.is_some() && !reach.contains(&(cell as u32)) { ", but not its own" } else { "" };
        Step::new(
            format!("Press {name}{times}. It reaches {}{own}.", plural(reach.len(), "cell")),
            [scene],
        )
    };
    trace.series(pressed.len() as u64, "button", pressed.iter().map(step));
    let after = model.played(&puzzle.board, presses.cells().flatten());
    trace.step("That is the goal.", [board(puzzle, "Afterwards", &after)]);
    Ok(())
}

/// Ends `trace` with a witness of any modulus.
fn weigh(trace: &mut Trace, puzzle: &Puzzle, weights: &Picture) {
    let states = u64::from(puzzle.rules.states);
    let sum = |state: &dyn Fn(usize) -> u8| {
        weights
            .cells()
            .enumerate()
            .map(|(cell, weight)| u64::from(weight.unwrap_or(0) * state(cell)))
            .sum::<u64>()
            % states
    };
    let goal = if puzzle.rules.goal == Goal::Uniform { "every uniform board" } else { "the goal" };
    trace.step(
        format!(
            "IMPOSSIBLE. Multiply each state by its weight, and add up modulo {states}. No press \
             changes that sum. It is {} for this board, and {} for {goal}.",
            sum(&|cell| puzzle.board.at(cell).unwrap_or(0)),
            sum(&|cell| puzzle.goal_state(cell)),
        ),
        [
            board(puzzle, "The puzzle", &puzzle.board),
            digits(weights, "The weights", Mark(Outline::Frame, "weighed")),
        ],
    );
}
