//! The greedy rule as a stream.
//!
//! Each box keeps as much as the box on its left leaves room for, and the first box has room for
//! the whole limit. That is one subtraction and one minimum a box, with no branch, and only the
//! room has to be remembered. So the total needs no memory, and costs less than reading does.

use grid_core::Error;
use grid_core::text::Scanner;

use crate::parse::Input;
use crate::{Puzzle, Solution};

struct Eater {
    limit: u64,
    /// The most that the next box may keep.
    room: u64,
    eaten: u128,
}

impl Eater {
    fn new(boxes: usize, limit: u64) -> Self {
        // A lone box is in no pair, so nothing limits it.
        let limit = if boxes == 1 { u64::MAX } else { limit };
        Self { limit, room: limit, eaten: 0 }
    }

    /// Eats from the next boxes, and leaves in each what remains.
    fn eat(&mut self, counts: &mut [u64]) {
        for count in counts {
            let kept = self.room.min(*count);
            self.eaten += u128::from(*count - kept);
            self.room = self.limit - kept;
            *count = kept;
        }
    }
}

pub(crate) fn solve(puzzle: &Puzzle) -> Solution {
    let mut remaining = puzzle.counts.clone();
    let mut eater = Eater::new(remaining.len(), puzzle.limit);
    eater.eat(&mut remaining);
    Solution { eaten: eater.eaten, remaining }
}

/// The number eaten, straight from the text.
pub(crate) fn eaten(scanner: &mut Scanner) -> Result<u128, Error> {
    let input = Input::start(scanner)?;
    let mut eater = Eater::new(input.boxes, input.limit);
    input.finish(scanner, |counts| {
        eater.eat(counts);
        Ok(())
    })?;
    Ok(eater.eaten)
}
