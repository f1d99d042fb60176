//! The problem as a judge sees it.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::text::Scanner;
use grid_core::{Error, SearchOptions};
use problem_cli::Problem;
use problem_cli::{Judge, Kind, Output, Shape, Sizes, Verdict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Rectangle, sides: 1..=10, step: 1, usual: 5 }
    }

    fn check(
        &self,
        puzzle: &Self::Puzzle,
        output: &mut Output,
        search: &SearchOptions,
    ) -> Result<(), Verdict> {
        check::check(puzzle, output, self.batch, search)
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Scanner::decode(input, |scanner| self.read(scanner)).map(drop)
    }

    fn kinds(&self) -> Vec<Kind<Self>> {
        inputs::kinds(self.batch)
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        puzzle.iter().try_for_each(|puzzle| inputs::write(puzzle, self.batch, out))
    }

    fn cells(&self, puzzle: &Self::Puzzle) -> usize {
        puzzle.iter().map(|puzzle| puzzle.board.len()).sum()
    }

    fn smaller<'a>(&'a self, puzzle: &'a Self::Puzzle) -> impl Iterator<Item = Self::Puzzle> + 'a {
        inputs::smaller(puzzle)
    }
}
