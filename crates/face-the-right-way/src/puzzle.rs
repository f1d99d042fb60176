//! A valid input.

use grid_core::{Bits, Error, require};

/// A row of cows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) backward: Bits,
}

impl Puzzle {
    /// The most cows.
    // Forty times this number still fits in a 32-bit `usize`, and the solvers rely on that.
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

    /// Whether each cow faces backward.
    pub fn backward(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.backward.iter()
    }
}

/// Refuses a width of 0.
pub(crate) fn require_width(width: usize) -> Result<(), Error> {
    require!(width > 0, "the width must be at least 1");
    Ok(())
}
