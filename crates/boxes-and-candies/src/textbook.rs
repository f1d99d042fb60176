//! The textbook method: go left to right, and eat from the right box of a pair first.
//!
//! A pair that is over the limit must lose its excess, from one box or the other. A candy from the
//! right box also helps the next pair; one from the left box helps only pairs that are already
//! within the limit. So the right box is never the worse choice.
//!
//! ```text
//! x = 3    2  2  2      the first pair is 1 over the limit
//!          2  1  2      eating from the middle fixes the second pair too
//! ```
//!
//! Two traps: the first box may be above x by itself, and then loses candies too; and the total
//! may not fit in 32 bits. The method costs O(N).

use grid_core::{Error, memory};

use crate::{Puzzle, Solution};

impl Puzzle {
    /// Gives the same solution as [`Self::solve`] by the textbook method.
    ///
    /// # Errors
    /// If the solution does not fit in memory.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        memory::ensure(size_of_val(self.counts()))?;
        let mut boxes = self.counts.clone();
        let mut eaten = 0;
        for right in 1..boxes.len() {
            let excess = (boxes[right - 1] + boxes[right]).saturating_sub(self.limit);
            let from_right = excess.min(boxes[right]);
            boxes[right] -= from_right;
            boxes[right - 1] -= excess - from_right;
            eaten += u128::from(excess);
        }
        Ok(Solution { eaten, remaining: boxes })
    }
}
