//! An answer with its evidence.

/// The fewest candies to eat, and what that leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) eaten: u128,
    pub(crate) remaining: Vec<u64>,
}

impl Solution {
    /// The number of candies eaten.
    pub fn eaten(&self) -> u128 {
        self.eaten
    }

    /// The candies left in each box.
    pub fn remaining(&self) -> &[u64] {
        &self.remaining
    }
}
