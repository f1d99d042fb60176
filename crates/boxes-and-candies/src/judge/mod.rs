//! The judge's exact format and limits.

pub(crate) mod check;
mod inputs;
#[cfg(feature = "cli")]
pub(crate) mod shrink;

use std::io::Read;

use grid_core::Error;
use problem_kit::{Shape, Sizes, Strict};

use crate::Puzzle;

/// The judge's largest N.
const JUDGE_BOXES: usize = 100_000;

impl Puzzle {
    /// The sizes that the original judge allows. The solver takes much larger ones.
    pub fn judge_sizes() -> Sizes {
        Sizes { shape: Shape::Row, sides: 2..=JUDGE_BOXES, step: 1, usual: JUDGE_BOXES }
    }

    /// Checks an input against the judge's exact format and limits.
    ///
    /// # Errors
    /// The first place where the input breaks them, or the reason why it can't be read.
    pub fn validate(mut input: impl Read) -> Result<(), Error> {
        Strict::read(&mut input, |input| {
            let boxes = input.number("N", 2..=JUDGE_BOXES as u64)?;
            input.after_value(false)?;
            input.number("x", 0..=inputs::JUDGE_VALUE)?;
            input.after_value(true)?;
            for index in 1..=boxes {
                input.number(format_args!("count {index}"), 0..=inputs::JUDGE_VALUE)?;
                input.after_value(index == boxes)?;
            }
            Ok(())
        })
    }
}
