//! A valid input.

use std::io::Read;
use std::str::FromStr;

use grid_core::text::Scanner;
use grid_core::{Bits, Error, memory, require};

use crate::{Solution, fast, parse, textbook};

/// A row of cows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) backward: Bits,
}

impl Puzzle {
    /// The most cows.
    pub const MAX_COWS: u64 = 100_000_000;

    /// The row in which each cow faces backward if its item is true.
    ///
    /// # Errors
    /// If there is no cow, or there are more than [`Self::MAX_COWS`].
    pub fn new(backward: impl IntoIterator<Item = bool>) -> Result<Self, Error> {
        let backward: Bits = backward.into_iter().take(Self::MAX_COWS as usize + 1).collect();
        require!(
            (1..=Self::MAX_COWS).contains(&(backward.len() as u64)),
            "there must be from 1 to {} cows",
            Self::MAX_COWS
        );
        Ok(Self { backward })
    }

    /// Reads the judge's format: the number of cows, which may be left out, then `F` or `B` for
    /// each.
    ///
    /// # Errors
    /// If the text can't be read, or is not a puzzle within the limits.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, parse::puzzle)
    }

    /// Whether each cow faces backward.
    pub fn backward(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.backward.iter()
    }

    /// Finds the fewest turns, and the smallest width that reaches them.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(N log log N) to reject widths, and O(N / 64) for each of the O(√N) that can work.
    pub fn solve(&self) -> Result<Solution, Error> {
        memory::ensure(self.backward.len() * 3 / 2)?;
        Ok(fast::solve(&self.backward))
    }

    /// Finds the fewest turns of one width, in O(N / 64). `None` if that width can't do it.
    ///
    /// # Errors
    /// If the width is 0, or the work does not fit in memory.
    pub fn solve_with_width(&self, width: usize) -> Result<Option<Solution>, Error> {
        require!(width > 0, "the width must be at least 1");
        memory::ensure(self.backward.len() * 3 / 4)?;
        Ok(fast::solve_with_width(&self.backward, width))
    }

    /// Gives the same solution as [`Self::solve`] by the textbook method, in O(N²).
    ///
    /// # Errors
    /// If there are more than 50,000 cows.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let cows = self.backward.len();
        require!(
            cows <= textbook::MAX_COWS,
            "the textbook method takes at most {} cows, not {cows}",
            textbook::MAX_COWS
        );
        Ok(textbook::solve(&self.backward))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
