//! The problem as a judge sees it.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::text::write_sized_grid;
use grid_core::{Error, SearchOptions};
use problem_cli::Strict;
use problem_cli::{Judge, Kind, Output, Shape, Sizes, Verdict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Rectangle, sides: 2..=1000, step: 2, usual: 1000 }
    }

    fn check(
        &self,
        puzzle: &Self::Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        check::check(puzzle, output, search)
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| input.sized_grid(self.sizes().sides, 2))
    }

    fn kinds(&self) -> Vec<Kind<Self>> {
        inputs::kinds()
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        write_sized_grid(out, &puzzle.trees)
    }

    fn cells(&self, puzzle: &Self::Puzzle) -> usize {
        puzzle.trees.bits().len()
    }

    fn smaller<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Iterator<Item = Self::Puzzle> + 'a {
        inputs::smaller(puzzle)
    }
}
