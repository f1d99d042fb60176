//! The judge's exact format and limits.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::Error;
use grid_core::text::Scanner;
use problem_cli::{Judge, Problem, Shape, Sizes};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Rectangle, sides: 1..=10, step: 1, usual: 5 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Scanner::decode(input, |scanner| self.read(scanner)).map(drop)
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        puzzle.iter().try_for_each(|puzzle| inputs::write(puzzle, self.batch, out))
    }
}
