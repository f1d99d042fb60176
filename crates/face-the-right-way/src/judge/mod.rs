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
const JUDGE_COWS: usize = 5000;

impl Puzzle {
    /// The sizes that the original judge allows. The solver takes much larger ones.
    pub fn judge_sizes() -> Sizes {
        Sizes { shape: Shape::Row, sides: 1..=JUDGE_COWS, step: 1, usual: JUDGE_COWS }
    }

    /// Checks an input against the judge's exact format and limits.
    ///
    /// # Errors
    /// The first place where the input breaks them, or the reason why it can't be read.
    pub fn validate(mut input: impl Read) -> Result<(), Error> {
        Strict::read(&mut input, |input| {
            let cows = input.number("N", 1..=JUDGE_COWS as u64)?;
            input.after_value(true)?;
            for _ in 0..cows {
                input.one_of(b"FB")?;
                input.after_value(true)?;
            }
            Ok(())
        })
    }
}
