//! An answer with its evidence.

use grid_core::Bits;

/// A width, and the turns that leave every cow facing forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) width: usize,
    /// For each cow, whether a turn starts at her.
    pub(crate) starts: Bits,
}

impl Solution {
    /// The number of cows in each turn: K.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of turns: M.
    pub fn turns(&self) -> u64 {
        self.starts.count_ones()
    }

    /// The first cow of each turn, counted from 0, in rising order.
    pub fn starts(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.starts.ones()
    }
}
