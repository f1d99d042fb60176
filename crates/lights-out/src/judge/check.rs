//! Judging an output.

use std::io::Read;

use grid_core::text::Scanner;
use grid_core::{BitGrid, Error, SearchOptions, Step, memory, plus};
use problem_kit::flips::{self, IMPOSSIBLE, Referee};
use problem_kit::{Output, Verdict};

use super::steps;
use crate::geometry::hex;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::Solution;

/// Gives our own solution of the puzzle that is being judged.
pub(crate) type Solve<'a> = &'a dyn Fn(&SearchOptions) -> Result<Solution, Error>;

impl Puzzle {
    /// Judges `output`: the number of presses and then the plan, or `IMPOSSIBLE`. Every plan with
    /// the fewest presses is accepted.
    ///
    /// # Errors
    /// The reason why it is not accepted.
    pub fn check(&self, output: impl Read, search: &SearchOptions) -> Result<(), Verdict> {
        Output::judge(output, |output| check(std::slice::from_ref(self), false, output, search))
    }
}

/// Judges the answers to `puzzles`, one after another.
pub(crate) fn check(
    puzzles: &[Puzzle],
    is_batch: bool,
    output: &mut Output,
    search: &SearchOptions,
) -> Result<(), Verdict> {
    let mut undecided = Ok(());
    for (index, puzzle) in puzzles.iter().enumerate() {
        let is_last = index + 1 == puzzles.len();
        let claim = Claim::read(puzzle, is_batch, is_last, output);
        match claim.and_then(|claim| claim.judge(puzzle, &|search| puzzle.solve(search), search)) {
            Err(Verdict::Wrong(reason)) if is_batch => {
                return Err(Verdict::Wrong(format!("puzzle {}: {reason}", index + 1)));
            }
            // A later puzzle may still show that the output is wrong.
            Err(verdict @ Verdict::Undecided(_)) => undecided = Err(verdict),
            verdict => verdict?,
        }
    }
    undecided
}

/// What an output says about one puzzle. A plan comes after the count that the output gives for it.
pub(crate) enum Claim {
    Impossible,
    /// How often to press each button, under the classic rules.
    Digits(i128, Picture),
    Steps(i128, Vec<Step>),
}

impl Claim {
    /// Reads the answer to `puzzle`. Nothing may follow the last answer.
    pub(crate) fn read(
        puzzle: &Puzzle,
        is_batch: bool,
        is_last: bool,
        output: &mut Output,
    ) -> Result<Self, Verdict> {
        let claim = if output.keyword(IMPOSSIBLE) {
            Self::Impossible
        } else {
            if is_batch {
                output.keyword("<=");
            }
            match output.integer("the number of presses, or IMPOSSIBLE")? {
                0 if puzzle.rules.have_steps() => Self::Steps(0, Vec::new()),
                count if puzzle.rules.have_steps() => {
                    Self::Steps(count, puzzle.read_steps(output, is_batch)?)
                }
                count if puzzle.rules.are_classic() => {
                    Self::Digits(count, read_digits(puzzle, output, is_batch)?)
                }
                count => {
                    Self::Steps(count, puzzle.steps_of(&read_digits(puzzle, output, is_batch)?))
                }
            }
        };
        if is_last {
            output.end()?;
        }
        Ok(claim)
    }

    pub(crate) fn judge(
        &self,
        puzzle: &Puzzle,
        solve: Solve,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        match self {
            Self::Impossible => steps::judge(puzzle, None, solve, search),
            Self::Steps(count, steps) => steps::judge(puzzle, Some((*count, steps)), solve, search),
            Self::Digits(count, presses) => {
                let replay = |plan: &Picture| Ok(wrong_light(puzzle, &after_digits(puzzle, plan)?));
                let referee = Referee { noun: "press", wants_least: false, solve, replay: &replay };
                referee.judge(&flips::Claim::Plan(Some(*count), presses.clone()), search)
            }
        }
    }
}

fn read_digits(puzzle: &Puzzle, output: &mut Output, is_batch: bool) -> Result<Picture, Verdict> {
    let (rows, cols) = puzzle.plan_size();
    // A byte a button for the digits, and two more for the picture that is made of them.
    memory::ensure((rows * cols).saturating_mul(3))?;
    let mut digits = Vec::with_capacity(rows * cols);
    for row in 0..rows {
        // In the indented form of a hex board, each cell is a word, and the gaps are left out.
        if puzzle.geometry.is_indented() && !is_batch {
            for col in hex::written_columns(&puzzle.board, row) {
                digits.extend(read_cell(puzzle, output.next_word(), (row, col))?);
                if !output.at_word_end() {
                    return Err(output.next_word().expected("a space between the cells").into());
                }
            }
            continue;
        }
        let scanner = output.next_word();
        for col in 0..cols {
            digits.extend(read_cell(puzzle, scanner, (row, col))?);
        }
        let has_slash = is_batch && row + 1 < rows && scanner.eat('/');
        if !has_slash && !output.at_word_end() {
            let what = format!("the end of row {}", row + 1);
            return Err(output.next_word().expected(what).into());
        }
    }
    let states = puzzle.rules.modulus();
    Verdict::unless(digits.iter().all(|&digit| u16::from(digit) < states), || {
        format!("a button is pressed {states} times or more, which never helps")
    })?;
    if digits.len() == rows * cols {
        return Ok(Picture::from_digits((rows, cols), &digits));
    }
    let mut next = digits.into_iter();
    Ok(puzzle.board.with_digits(|_| next.next().unwrap_or(0)))
}

/// Reads the presses of the button in `row` and `col`, or the `_` that stands where there is none.
#[inline]
fn read_cell(
    puzzle: &Puzzle,
    scanner: &mut Scanner,
    (row, col): (usize, usize),
) -> Result<Option<u8>, Error> {
    let has_button = puzzle.geometry.has_button(&puzzle.board, (row, col));
    let presses = match scanner.peek() {
        Some('_') if !has_button => None,
        Some(digit @ '0'..='9') if has_button => Some(digit as u8 - b'0'),
        _ => {
            let what = if has_button { "a digit" } else { "`_`" };
            let name = puzzle.geometry.button_name(&puzzle.board, (row, col));
            return Err(scanner.expected(format_args!("{what} for {name}")));
        }
    };
    scanner.bump();
    Ok(presses)
}

/// The board after `plan`, under the classic rules.
pub(crate) fn after_digits(puzzle: &Puzzle, plan: &Picture) -> Result<Picture, Error> {
    Ok(match (puzzle.plain_board(), plan.as_bits()) {
        (Some(lit), Some(presses)) => {
            let mut after = plus::toggled_by(presses).into_bits();
            after ^= lit.bits();
            BitGrid::from_bits(lit.rows(), lit.cols(), after).into()
        }
        _ => puzzle.played(&puzzle.matrix()?, &puzzle.board, plan.cells().flatten()),
    })
}

/// Says which cell of the board `after` some presses misses the goal, if any does.
pub(super) fn wrong_light(puzzle: &Puzzle, after: &Picture) -> Option<String> {
    let rules = &puzzle.rules;
    let cell = puzzle.wrong_cell(after)?;
    let place = puzzle.geometry.light_in_input(after, after.place(cell));
    if rules.counters {
        return Some(format!("{place} is {} short of its number", after.number_at(cell)?));
    }
    let (state, goal) = (after.at(cell)?, rules.goal_state(puzzle.goal_number(after), cell));
    let has_symbols = rules.notation.symbols.is_some();
    let shown = |state: u8| {
        if has_symbols { rules.state_name(state) } else { state.to_string() }
    };
    Some(if rules.goals() > 1 {
        format!(
            "{place} is in state {}, but the first cell is in state {}",
            shown(state),
            shown(goal)
        )
    } else if rules.states == 2 && !has_symbols {
        format!("{place} is {}", if state == 1 { "on" } else { "off" })
    } else {
        format!("{place} is in state {}, not {}", shown(state), shown(goal))
    })
}
