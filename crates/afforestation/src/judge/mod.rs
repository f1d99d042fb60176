//! The judge's exact format and limits.

mod check;
mod inputs;
#[cfg(feature = "cli")]
pub(crate) mod shrink;

use std::io::Read;

use grid_core::Error;
use problem_kit::{Shape, Sizes, Strict};

use crate::Puzzle;

impl Puzzle {
    /// The sizes that the original judge allows. The solver takes much larger ones.
    pub fn judge_sizes() -> Sizes {
        Sizes { shape: Shape::Rectangle, sides: 2..=1000, step: 2, usual: 1000 }
    }

    /// Checks an input against the judge's exact format and limits.
    ///
    /// # Errors
    /// The first place where the input breaks them, or the reason why it can't be read.
    pub fn validate(mut input: impl Read) -> Result<(), Error> {
        let sizes = Self::judge_sizes();
        Strict::read(&mut input, |input| input.sized_grid(sizes.sides, sizes.step))
    }
}
