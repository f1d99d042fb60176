//! The judge's exact format and limits.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::Error;
use itertools::Itertools;
use problem_cli::{Judge, Shape, Sizes, Strict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Row, sides: 2..=100_000, step: 1, usual: 100_000 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| {
            let boxes = input.number("N", 2..=100_000)?;
            input.after_value(false)?;
            input.number("x", 0..=inputs::JUDGE_VALUE)?;
            input.after_value(true)?;
            (1..=boxes).try_for_each(|index| {
                input.number(format_args!("count {index}"), 0..=inputs::JUDGE_VALUE)?;
                input.after_value(index == boxes)
            })
        })
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "{} {}\n{}",
            puzzle.counts.len(),
            puzzle.limit,
            puzzle.counts.iter().format(" ")
        )
    }
}
