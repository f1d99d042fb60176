//! A valid input.

use grid_core::{Error, require};

/// A row of boxes, and the most that two neighbours may hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) limit: u64,
    pub(crate) counts: Vec<u64>,
}

impl Puzzle {
    /// The most boxes.
    pub const MAX_BOXES: u64 = 100_000_000;
    /// The largest count, and the largest limit.
    pub const MAX_VALUE: u64 = 1_000_000_000_000_000_000;

    /// The puzzle in which neighbours among `counts` may hold `limit` together.
    ///
    /// # Errors
    /// If there is no box, or a size is past [`Self::MAX_BOXES`] or [`Self::MAX_VALUE`].
    pub fn new(limit: u64, counts: Vec<u64>) -> Result<Self, Error> {
        require!(
            (1..=Self::MAX_BOXES).contains(&(counts.len() as u64)),
            "there must be from 1 to {} boxes",
            Self::MAX_BOXES
        );
        require!(
            counts.iter().chain([&limit]).all(|&value| value <= Self::MAX_VALUE),
            "a value is past the limit of {}",
            Self::MAX_VALUE
        );
        Ok(Self { limit, counts })
    }

    /// The most that two neighbours may hold together: x.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The candies in each box.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }
}
