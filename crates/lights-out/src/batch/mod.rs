//! Many puzzles at once, with the algebra done once a shape.

mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::Write;

use grid_core::search::Search;
use grid_core::{DigitGrid, Error, SearchOptions, memory};
use problem_cli::Unproven;
use problem_cli::flips::{self, IMPOSSIBLE};

use crate::fast::Engine;
use crate::{Plan, Puzzle, Solution};
use table::Table;

/// Up to this many cells, an engine for a whole shape costs little more than one for a puzzle.
const SHARED_CELLS: usize = 512;
/// The most shapes kept at a time.
const SHAPES: usize = 256;

/// The output for a batch, held back until all of it is there.
#[derive(Default)]
pub struct Answers {
    pub(crate) text: Vec<u8>,
    /// The first plan that is not proven.
    pub(crate) unproven: Option<Unproven>,
    is_json: bool,
}

/// What the puzzles of one shape share.
enum Shared {
    Table(Table),
    Engine(Box<Engine>),
    Nothing,
}

impl Shared {
    fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(match Table::new(puzzle)? {
            Some(table) => Self::Table(table),
            None if puzzle.board.len() > SHARED_CELLS || puzzle.plain_board().is_some() => {
                Self::Nothing
            }
            None => Self::Engine(Box::new(Engine::for_shape(puzzle)?)),
        })
    }
}

impl Answers {
    /// Solves by the fast method.
    pub(crate) fn solve(
        puzzles: &[Puzzle],
        options: &SearchOptions,
        is_json: bool,
    ) -> Result<Self, Error> {
        let mut answers = Self { is_json, ..Self::default() };
        let mut shapes = HashMap::new();
        for run in puzzles.chunk_by(|a, b| a.wiring == b.wiring && a.board.has_shape_of(&b.board)) {
            let Puzzle { board, wiring, .. } = &run[0];
            let key = (board.size(), board.missing().collect::<Vec<_>>(), wiring);
            if !shapes.contains_key(&key) {
                if shapes.len() == SHAPES {
                    shapes.clear();
                }
                shapes.insert(key.clone(), Shared::new(&run[0])?);
            }
            let shared = &shapes[&key];
            run.iter().try_for_each(|puzzle| answers.solve_one(puzzle, shared, options))?;
        }
        Ok(answers)
    }

    /// Solves by the textbook method.
    pub(crate) fn solve_textbook(puzzles: &[Puzzle], is_json: bool) -> Result<Self, Error> {
        let mut answers = Self { is_json, ..Self::default() };
        puzzles.iter().try_for_each(|puzzle| answers.push(&puzzle.solve_textbook()?))?;
        Ok(answers)
    }

    fn solve_one(
        &mut self,
        puzzle: &Puzzle,
        shared: &Shared,
        options: &SearchOptions,
    ) -> Result<(), Error> {
        let (plan, nullity) = match shared {
            Shared::Table(table) if !self.is_json => {
                return table.write_line(puzzle, &mut self.text);
            }
            Shared::Table(table) => (table.plan(puzzle), Some(table.nullity)),
            Shared::Engine(engine) => match engine.plan(puzzle, &Search::start(options)) {
                None if !self.is_json => (None, None),
                plan => return self.push(&engine.solution(puzzle, plan)?),
            },
            Shared::Nothing => return self.push(&puzzle.solve(options)?),
        };
        match plan {
            Some(plan) => self.push(&Solution::solved(nullity, plan)),
            // Only JSON shows the witness.
            None if self.is_json => self.push(&puzzle.solve(options)?),
            None => self.push_line(None),
        }
    }

    fn push(&mut self, solution: &Solution) -> Result<(), Error> {
        self.unproven = self.unproven.or(Unproven::of(solution));
        if !self.is_json {
            return self.push_line(solution.plan());
        }
        memory::reserve(
            &mut self.text,
            4 * solution.outcome().map_or_else(|witness| witness, Plan::presses).len() + 128,
        )?;
        Ok(flips::write_json(&mut self.text, solution)?)
    }

    fn push_line(&mut self, plan: Option<&Plan>) -> Result<(), Error> {
        memory::reserve(&mut self.text, 2 * plan.map_or(0, |plan| plan.presses().len()) + 32)?;
        let Some(plan) = plan else { return Ok(writeln!(self.text, "{IMPOSSIBLE}")?) };
        write!(self.text, "{}{} ", if plan.is_optimal() { "" } else { "<=" }, plan.count())?;
        Ok(plan.presses().write_line(&mut self.text)?)
    }
}
