//! The judge's exact format and limits.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::text::{Layout, write_grid};
use grid_core::{BitGrid, Error};
use problem_cli::{Judge, Shape, Sizes, Strict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Row, sides: 1..=5000, step: 1, usual: 5000 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| {
            let cows = input.number("N", 1..=5000)?;
            input.after_value(true)?;
            (0..cows).try_for_each(|_| input.one_of(b"FB").and_then(|_| input.after_value(true)))
        })
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        let column = BitGrid::from_bits(puzzle.backward.len(), 1, puzzle.backward.clone());
        writeln!(out, "{}", column.rows())?;
        write_grid(out, &column, Layout { symbols: *b"FB", spaced: false })
    }
}
