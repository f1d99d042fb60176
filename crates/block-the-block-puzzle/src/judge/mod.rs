//! The judge's exact format and limits.

pub(crate) mod check;
mod inputs;
#[cfg(feature = "cli")]
pub(crate) mod shrink;

use std::io::Read;

use grid_core::Error;
use problem_kit::{Shape, Sizes, Strict};

use crate::Puzzle;

/// The judge's longest side.
const JUDGE_SIDE: usize = 50;

impl Puzzle {
    /// The sizes that the original judge allows. The solver takes much larger ones.
    pub fn judge_sizes() -> Sizes {
        Sizes { shape: Shape::Square, sides: 3..=JUDGE_SIDE, step: 1, usual: JUDGE_SIDE }
    }

    /// Checks an input against the judge's exact format and limits.
    ///
    /// # Errors
    /// The first place where the input breaks them, or the reason why it can't be read.
    pub fn validate(mut input: impl Read) -> Result<(), Error> {
        Strict::read(&mut input, |input| {
            let side = input.number("the side", 3..=JUDGE_SIDE as u64)?;
            input.after_value(true)?;
            let mut has_goal = false;
            let mut has_start = false;
            for _ in 0..side {
                for _ in 0..side {
                    let mark = input.mark();
                    let cell = input.one_of(b".Hb$")?;
                    if cell == b'$' && has_goal {
                        return Err(input
                            .broken(mark, "there must be exactly one goal, and this is a second"));
                    }
                    has_goal |= cell == b'$';
                    has_start |= cell == b'b';
                }
                input.after_value(true)?;
            }
            if !has_goal {
                return Err(input.broken(input.mark(), "there must be a goal `$`"));
            }
            if !has_start {
                return Err(input.broken(input.mark(), "there must be at least one start `b`"));
            }
            Ok(())
        })
    }
}
