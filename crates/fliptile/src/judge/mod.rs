//! The judge's exact format and limits.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::Error;
use grid_core::text::write_sized_grid;
use problem_cli::{Judge, Shape, Sizes, Strict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        // 14×14 is the largest square that has ties and unsolvable boards.
        Sizes { shape: Shape::Rectangle, sides: 1..=15, step: 1, usual: 14 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| input.sized_grid(self.sizes().sides, 1))
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        write_sized_grid(out, &puzzle.black)
    }
}
