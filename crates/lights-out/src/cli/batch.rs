//! Many puzzles at once, with one [`Solver`] for each shape.

use std::io::Write;

use grid_core::{DigitGrid, Error, NoPlan, SearchOptions, Step, memory};
use problem_kit::Unproven;

use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::solution::{Plan, Solution, verdict};
use crate::solver::Solver;
use crate::steps::BETWEEN_STEPS;
use crate::ties::Ties;

/// The most solvers kept at a time. They are searched one by one.
const MAX_SOLVERS: usize = 64;
/// Solvers for boards of more cells than this take much memory, so only the latest is kept.
const SMALL_CELLS: usize = 1024;
/// More than the bytes that a line of output has beside its cells.
const LINE_BYTES: usize = 256;
/// The most bytes that JSON takes for one byte of a name, as in `\u001b`.
const ESCAPE_BYTES: usize = 6;

/// The output for a batch, held back until all of it is there.
#[derive(Debug)]
pub struct Answers {
    pub(super) text: Vec<u8>,
    /// The first plan whose count is not proven, or else one whose choice among ties is not.
    pub(super) unproven: Option<Unproven>,
    /// The number of puzzles at the end that have no line, because the work was cancelled.
    pub(super) unanswered: usize,
    is_json: bool,
}

impl Answers {
    pub(super) fn new(is_json: bool) -> Self {
        Self { text: Vec::new(), unproven: None, unanswered: 0, is_json }
    }

    /// Solves by the fast method. Once `options` are cancelled, each puzzle gets its first plan,
    /// and the batch ends at a puzzle whose first plan would take long.
    pub(super) fn solve(
        puzzles: &[Puzzle],
        options: &SearchOptions,
        is_json: bool,
        wants_ties: bool,
    ) -> Result<Self, Error> {
        let mut answers = Self::new(is_json);
        let mut solvers = Vec::new();
        for (index, puzzle) in puzzles.iter().enumerate() {
            match answers.solve_next(puzzle, &mut solvers, options, wants_ties) {
                Err(Error::Cancelled) if index > 0 => {
                    answers.unanswered = puzzles.len() - index;
                    break;
                }
                result => result?,
            }
        }
        Ok(answers)
    }

    fn solve_next(
        &mut self,
        puzzle: &Puzzle,
        solvers: &mut Vec<Solver>,
        options: &SearchOptions,
        wants_ties: bool,
    ) -> Result<(), Error> {
        let solver = solver_for(puzzle, solvers, options)?;
        if wants_ties {
            let ties = solver.solve_all(&puzzle.board, puzzle.usual_listing_limit(), options)?;
            return self.push_ties(puzzle, &ties);
        }
        // Only JSON shows the witness.
        if self.is_json {
            return self.push(puzzle, &solver.solve(&puzzle.board, options)?);
        }
        match solver.search(&puzzle.board, options)? {
            Ok(plan) => self.push(puzzle, &Solution::solved(solver.nullity(), plan)),
            Err(NoPlan::Witness) => push_line(puzzle, Err(NoPlan::Witness), &mut self.text),
            Err(reason) => {
                self.push(puzzle, &Solution::unsolved(None, reason, puzzle.board.clone()))
            }
        }
    }

    /// Solves by the textbook method.
    pub(super) fn solve_textbook(puzzles: &[Puzzle], is_json: bool) -> Result<Self, Error> {
        let mut answers = Self::new(is_json);
        for puzzle in puzzles {
            answers.push(puzzle, &puzzle.solve_textbook()?)?;
        }
        Ok(answers)
    }

    fn note_proof(&mut self, solution: &Solution) {
        if self.unproven.is_none_or(|earlier| earlier.is_count_proven()) {
            self.unproven = Unproven::of(solution).or(self.unproven);
        }
    }

    pub(super) fn push(&mut self, puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
        self.note_proof(solution);
        if self.is_json {
            memory::reserve(&mut self.text, json_bytes(puzzle, solution))?;
            Ok(puzzle.write_json(solution, &mut self.text)?)
        } else {
            push_line(puzzle, outcome(solution), &mut self.text)
        }
    }

    /// Appends a line of JSON, or `COUNT TIES PLAN PLAN …`, or `IMPOSSIBLE`.
    fn push_ties(&mut self, puzzle: &Puzzle, ties: &Ties) -> Result<(), Error> {
        self.note_proof(ties.solution());
        self.unproven = self.unproven.map(Unproven::counting_ties);
        let text = &mut self.text;
        let count = ties.count().map_or("?".into(), ToString::to_string);
        // JSON is the longer form, and has the first plan twice.
        let bytes = json_bytes(puzzle, ties.solution()).saturating_mul(ties.plans().len() + 1);
        memory::reserve(text, bytes.saturating_add(count.len()))?;
        if self.is_json {
            return Ok(puzzle.write_ties_json(ties, text)?);
        }
        let Some(plan) = ties.solution().plan() else {
            return push_line(puzzle, outcome(ties.solution()), text);
        };
        push_count(plan, text)?;
        write!(text, " {count}")?;
        for (number, presses) in ties.plans().iter().enumerate() {
            if puzzle.rules.have_steps() {
                text.extend(if number > 0 { " |" } else { "" }.bytes());
                push_steps(puzzle, &puzzle.steps_of(presses), text)?;
            } else {
                push_presses(presses, text);
            }
        }
        text.push(b'\n');
        Ok(())
    }
}

/// The solver for `puzzle`, which is added to `solvers` unless it is there already.
fn solver_for<'a>(
    puzzle: &Puzzle,
    solvers: &'a mut Vec<Solver>,
    options: &SearchOptions,
) -> Result<&'a Solver, Error> {
    if let Some(index) = solvers.iter().rposition(|solver| solver.puzzle.is_same_game(puzzle)) {
        return Ok(&solvers[index]);
    }
    solvers.retain(|solver| solver.puzzle.board.len() <= SMALL_CELLS);
    if solvers.len() == MAX_SOLVERS {
        solvers.remove(0);
    }
    solvers.push(Solver::with_options(puzzle, options)?);
    Ok(&solvers[solvers.len() - 1])
}

/// More than the bytes of `solution` as a line of JSON.
fn json_bytes(puzzle: &Puzzle, solution: &Solution) -> usize {
    let cells = solution.outcome().map_or_else(Picture::len, |plan| plan.presses().len());
    let names = puzzle.geometry.names().unwrap_or_default();
    let name_bytes: usize = names.iter().map(|name| (name.len() + 1) * ESCAPE_BYTES).sum();
    // In a single column, each cell has two quotes and a comma.
    cells.saturating_mul(4).saturating_add(name_bytes + LINE_BYTES)
}

fn outcome(solution: &Solution) -> Result<&Plan, NoPlan> {
    solution.plan().ok_or_else(|| solution.no_plan().unwrap_or(NoPlan::Witness))
}

/// Appends the line `COUNT ROW/ROW/…` or `COUNT STEP; STEP; …`, or the word that stands for no plan.
fn push_line(
    puzzle: &Puzzle,
    plan: Result<&Plan, NoPlan>,
    text: &mut Vec<u8>,
) -> Result<(), Error> {
    let cells = plan.map_or(0, |plan| plan.presses().len());
    memory::reserve(text, cells.saturating_mul(2).saturating_add(LINE_BYTES))?;
    match plan {
        Err(reason) => text.extend(verdict(Some(reason)).bytes()),
        Ok(plan) if puzzle.rules.have_steps() => {
            push_count(plan, text)?;
            push_steps(puzzle, &puzzle.steps(plan), text)?;
        }
        Ok(plan) => {
            push_count(plan, text)?;
            push_presses(plan.presses(), text);
        }
    }
    text.push(b'\n');
    Ok(())
}

fn push_steps(puzzle: &Puzzle, steps: &[Step], text: &mut Vec<u8>) -> Result<(), Error> {
    let words = puzzle.steps_in_words(steps).join(BETWEEN_STEPS);
    memory::reserve(text, words.len() + LINE_BYTES)?;
    Ok(write!(text, "{}{words}", if steps.is_empty() { "" } else { " " })?)
}

fn push_count(plan: &Plan, text: &mut Vec<u8>) -> Result<(), Error> {
    let sign = if plan.meets_bound() { "" } else { "<=" };
    Ok(write!(text, "{sign}{}", plan.count())?)
}

/// Appends a space and `ROW/ROW/…`.
fn push_presses(presses: &Picture, text: &mut Vec<u8>) {
    let (rows, cols) = presses.size();
    let symbol = |index| presses.at(index).map_or(b'_', |digit| b'0' + digit);
    for row in 0..rows {
        text.push(if row == 0 { b' ' } else { b'/' });
        text.extend((row * cols..(row + 1) * cols).map(symbol));
    }
}
