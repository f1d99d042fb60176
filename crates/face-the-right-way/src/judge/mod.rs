//! The problem as a judge sees it.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::BitGrid;
use grid_core::text::{Layout, write_grid};
use grid_core::{Error, SearchOptions};
use problem_cli::Strict;
use problem_cli::{Judge, Kind, Output, Shape, Sizes, Verdict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Row, sides: 1..=5000, step: 1, usual: 5000 }
    }

    fn check(
        &self,
        puzzle: &Self::Puzzle,
        output: &mut Output,
        _: &SearchOptions,
    ) -> Result<(), Verdict> {
        match self.width() {
            Some(width) => check::with_width(puzzle, width, output),
            None => check::check(puzzle, output),
        }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| {
            let cows = input.number("N", 1..=5000)?;
            input.after_value(true)?;
            (0..cows).try_for_each(|_| input.one_of(b"FB").and_then(|_| input.after_value(true)))
        })
    }

    fn kinds(&self) -> Vec<Kind<Self>> {
        inputs::kinds()
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        let column = BitGrid::from_bits(puzzle.backward.len(), 1, puzzle.backward.clone());
        writeln!(out, "{}", column.rows())?;
        write_grid(out, &column, Layout { symbols: *b"FB", spaced: false })
    }

    fn cells(&self, puzzle: &Self::Puzzle) -> usize {
        puzzle.backward.len()
    }

    fn smaller<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Iterator<Item = Self::Puzzle> + 'a {
        inputs::smaller(puzzle)
    }
}
