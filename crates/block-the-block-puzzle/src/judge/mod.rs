//! The judge's exact format and limits.

mod check;
mod inputs;

use std::io::{self, Read, Write};

use grid_core::Error;
use problem_cli::{Judge, Shape, Sizes, Strict};

use crate::cli::Options;

impl Judge for Options {
    fn sizes(&self) -> Sizes {
        Sizes { shape: Shape::Square, sides: 3..=50, step: 1, usual: 50 }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<(), Error> {
        Strict::read(input, |input| {
            let side = input.number("the side", 3..=50)?;
            input.after_value(true)?;
            let mut seen = Vec::new();
            for _ in 0..side {
                for _ in 0..side {
                    let (mark, cell) = (input.mark(), input.one_of(b".Hb$")?);
                    if cell == b'$' && seen.contains(&cell) {
                        return Err(input
                            .broken(mark, "there must be exactly one goal, and this is a second"));
                    }
                    seen.push(cell);
                }
                input.after_value(true)?;
            }
            match (seen.contains(&b'$'), seen.contains(&b'b')) {
                (false, _) => Err(input.broken(input.mark(), "there must be a goal `$`")),
                (_, false) => {
                    Err(input.broken(input.mark(), "there must be at least one start `b`"))
                }
                _ => Ok(()),
            }
        })
    }

    fn write_input(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", puzzle.rows)?;
        let mut out = io::BufWriter::new(out);
        for row in 0..puzzle.rows {
            (0..puzzle.cols)
                .try_for_each(|col| out.write_all(&[b".Hb$"[puzzle.cell(row, col) as usize]]))?;
            writeln!(out)?;
        }
        out.flush()
    }
}
