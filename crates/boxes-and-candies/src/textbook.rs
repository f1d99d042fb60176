//! The textbook method: go left to right, and eat from the right box of a pair first.
//!
//! A pair that is over the limit must lose its excess, from one box or the other. A candy from the
//! right box also helps the next pair; one from the left box helps only pairs that are already
//! within the limit. So the right box is never the worse choice.
//!
//! ```text
//! x = 3    2  2  2      the first pair is 1 over
//!          2  1  2      eating from the middle mends the second pair too
//! ```
//!
//! Two traps: the first box may be above x by itself, and then loses candies too; and the total
//! passes 32 bits. It costs O(N).

use crate::{Puzzle, Solution};

pub(crate) fn solve(puzzle: &Puzzle) -> Solution {
    let mut boxes = puzzle.counts.clone();
    let mut eaten = 0;
    for right in 1..boxes.len() {
        let excess = (boxes[right - 1] + boxes[right]).saturating_sub(puzzle.limit);
        let from_right = excess.min(boxes[right]);
        boxes[right] -= from_right;
        boxes[right - 1] -= excess - from_right;
        eaten += u128::from(excess);
    }
    Solution { eaten, remaining: boxes }
}
