//! Judging an output.

use grid_core::text::place;
use grid_core::{DigitGrid, Error, SearchOptions, memory, plus};
use problem_cli::flips::{Claim, IMPOSSIBLE, Referee};
use problem_cli::{Check, Output, Verdict};

use crate::cli::Options;
use crate::model::Model;
use crate::puzzle::Wiring;
use crate::{Goal, Picture, Puzzle};

impl Check for Options {
    fn check(
        &self,
        puzzles: &Vec<Puzzle>,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        let mut undecided = Ok(());
        for (index, puzzle) in puzzles.iter().enumerate() {
            let claim = read_claim(puzzle, output, self.batch)?;
            if index + 1 == puzzles.len() {
                output.end()?;
            }
            let referee = Referee {
                noun: "press",
                wants_least: false,
                solve: &|search| puzzle.solve(search),
                replay: &|plan| replay(puzzle, plan),
            };
            match referee.judge(&claim, search) {
                Err(Verdict::Wrong(reason)) if self.batch => {
                    return Err(Verdict::Wrong(format!("puzzle {}: {reason}", index + 1)));
                }
                // A later puzzle may still show the output wrong.
                Err(verdict @ Verdict::Undecided(_)) => undecided = Err(verdict),
                verdict => verdict?,
            }
        }
        undecided
    }
}

fn read_claim(
    puzzle: &Puzzle,
    output: &mut Output,
    is_batch: bool,
) -> Result<Claim<Picture>, Verdict> {
    if output.keyword(IMPOSSIBLE) {
        return Ok(Claim::Impossible);
    }
    if is_batch {
        output.keyword("<=");
    }
    let count = output.integer("the number of presses, or IMPOSSIBLE")?;
    let (rows, cols) = match &puzzle.wiring {
        Wiring::List(buttons) => (1, buttons.len()),
        _ => puzzle.board.size(),
    };
    memory::ensure(3 * rows * cols)?;
    let mut digits = Vec::with_capacity(rows * cols);
    for row in 0..rows {
        let scanner = output.next_word();
        for col in 0..cols {
            let is_missing =
                puzzle.board.size() == (rows, cols) && puzzle.board.digit(row, col).is_none();
            let place = place((row, col));
            match scanner.peek() {
                Some('_') if is_missing => {}
                Some(digit @ '0'..='9') if !is_missing => digits.push(digit as u8 - b'0'),
                _ => {
                    return Err(scanner
                        .expected(format_args!(
                            "{} for {place}",
                            if is_missing { "`_`" } else { "a digit" }
                        ))
                        .into());
                }
            }
            scanner.bump();
        }
        let is_parted = is_batch && row + 1 < rows && scanner.eat('/');
        if !is_parted && !output.at_word_end() {
            return Err(output
                .next_word()
                .expected(format_args!("the end of row {}", row + 1))
                .into());
        }
    }
    let states = puzzle.rules.states;
    Verdict::unless(digits.iter().all(|&digit| digit < states), || {
        format!("a button is pressed {states} times or more, which never helps")
    })?;
    Ok(Claim::Plan(Some(count), puzzle.plan_of(&digits)))
}

/// Plays `plan`, and says which cell misses the goal.
fn replay(puzzle: &Puzzle, plan: &Picture) -> Result<Option<String>, Error> {
    let board = &puzzle.board;
    let after: Picture = match (puzzle.plain_board(), plan.as_bits()) {
        (Some(lit), Some(presses)) => {
            let mut after = plus::toggled_by(presses).into_bits();
            after ^= lit.bits();
            grid_core::BitGrid::from_bits(lit.rows(), lit.cols(), after).into()
        }
        _ => Model::new(puzzle)?.played(board, plan.cells().flatten()),
    };
    let first = after.cells().flatten().next().filter(|_| puzzle.rules.goal == Goal::Uniform);
    let goal = |cell| first.unwrap_or(puzzle.goal_state(cell));
    let Some((cell, state)) = (0..board.len()).find_map(|cell| {
        after.at(cell).filter(|&state| state != goal(cell)).map(|state| (cell, state))
    }) else {
        return Ok(None);
    };
    let place = match puzzle.wiring {
        Wiring::List(_) => format!("light {cell} (counted from 0)"),
        _ => place((cell / board.size().1, cell % board.size().1)).to_string(),
    };
    Ok(Some(match (first, puzzle.rules.states) {
        (Some(first), _) => {
            format!("{place} is in state {state}, but the first cell is in state {first}")
        }
        (None, 2) => format!("{place} is {}", if state == 1 { "on" } else { "off" }),
        (None, _) => format!("{place} is in state {state}, not {}", goal(cell)),
    }))
}
