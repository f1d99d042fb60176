//! The five contest problems.

use std::io;

use afforestation::Puzzle as Wood;
use block_the_block_puzzle::Puzzle as Block;
use boxes_and_candies::Puzzle as Boxes;
use face_the_right_way::Puzzle as Cows;
use fliptile::Puzzle as Tiles;
use grid_core::{DigitGrid, Error, SearchOptions, Solution};
use problem_kit::trace::Trace;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answer::{Answer, Forms};
use crate::interrupt::interruptible;
use crate::message::Raised;
use crate::options::search_options;

enum Solved {
    Wood(Wood, Solution),
    Block(Block, block_the_block_puzzle::Solution),
    Boxes(Boxes, boxes_and_candies::Solution),
    Cows(Cows, face_the_right_way::Solution),
    CowsWithWidth(Cows, Option<face_the_right_way::Solution>, usize),
    Tiles(Tiles, Solution),
}

/// Solves the judge's `input` of `problem`. Only the cows take a `width`.
#[pyfunction]
pub(crate) fn contest(
    py: Python,
    problem: &str,
    input: &[u8],
    limits: &Bound<PyDict>,
    width: Option<usize>,
) -> Result<Answer, Raised> {
    let solved = interruptible(py, &search_options(limits)?, input.len(), |search| {
        solve(problem, input, width, search)
    })?;
    let cols = match &solved {
        Solved::Wood(wood, _) => wood.trees().size().1,
        Solved::Tiles(tiles, _) => tiles.black().size().1,
        _ => 0,
    };
    Ok(Answer::new(solved, (cols, cols), false))
}

fn solve(
    problem: &str,
    input: &[u8],
    width: Option<usize>,
    search: &SearchOptions,
) -> Result<Solved, Error> {
    match (problem, width) {
        ("afforestation", _) => {
            let wood = Wood::read(input)?;
            wood.solve(search).map(|solution| Solved::Wood(wood, solution))
        }
        ("block_the_block_puzzle", _) => {
            let block = Block::read(input)?;
            block.solve().map(|solution| Solved::Block(block, solution))
        }
        ("boxes_and_candies", _) => {
            let boxes = Boxes::read(input)?;
            boxes.solve().map(|solution| Solved::Boxes(boxes, solution))
        }
        ("face_the_right_way", None) => {
            let cows = Cows::read(input)?;
            cows.solve().map(|solution| Solved::Cows(cows, solution))
        }
        ("face_the_right_way", Some(width)) => {
            let cows = Cows::read(input)?;
            cows.solve_with_width(width).map(|found| Solved::CowsWithWidth(cows, found, width))
        }
        ("fliptile", _) => {
            let tiles = Tiles::read(input)?;
            tiles.solve(search).map(|solution| Solved::Tiles(tiles, solution))
        }
        _ => Err(Error::Invalid(format!("there is no problem called {problem}"))),
    }
}

impl Forms for Solved {
    fn write(&self, out: &mut Vec<u8>, as_json: bool) -> io::Result<()> {
        match (self, as_json) {
            (Self::Wood(_, solution), true) => Wood::write_json(solution, out),
            (Self::Wood(_, solution), false) => Wood::write_solution(solution, out),
            (Self::Block(_, solution), true) => Block::write_json(solution, out),
            (Self::Block(_, solution), false) => Block::write_solution(solution, out),
            (Self::Boxes(_, solution), true) => Boxes::write_json(solution, out),
            (Self::Boxes(_, solution), false) => Boxes::write_solution(solution, out),
            (Self::Cows(_, solution), true) => Cows::write_json(solution, out),
            (Self::Cows(_, solution), false) => Cows::write_solution(solution, out),
            (Self::CowsWithWidth(_, found, width), true) => {
                Cows::write_json_with_width(found.as_ref(), *width, out)
            }
            (Self::CowsWithWidth(_, found, _), false) => {
                Cows::write_solution_with_width(found.as_ref(), out)
            }
            (Self::Tiles(_, solution), true) => Tiles::write_json(solution, out),
            (Self::Tiles(_, solution), false) => Tiles::write_solution(solution, out),
        }
    }

    fn trace(&self) -> Result<Option<Trace>, Error> {
        Ok(Some(match self {
            Self::Wood(wood, solution) => wood.explain_solution(solution),
            Self::Block(block, _) => block.explain()?,
            Self::Boxes(boxes, _) => boxes.explain()?,
            Self::Cows(cows, _) => cows.explain()?,
            Self::CowsWithWidth(cows, _, width) => cows.explain_with_width(*width)?,
            Self::Tiles(tiles, solution) => tiles.explain_solution(solution),
        }))
    }
}
