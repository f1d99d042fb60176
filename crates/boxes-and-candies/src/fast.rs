//! The greedy rule as a stream.
//!
//! Each box keeps at most x minus what its left neighbour kept, and the first box keeps at most x.
//! That is one subtraction and one minimum for each box, with no branch. Only the previous box
//! matters, so the total can be computed while the input is read, in O(1) memory.

#[cfg(feature = "cli")]
use grid_core::text::Scanner;
use grid_core::{Error, memory};

#[cfg(feature = "cli")]
use crate::parse::Input;
use crate::{Puzzle, Solution};

/// The state of the greedy pass between two boxes.
struct Greedy {
    limit: u64,
    /// The most that the next box may keep.
    room: u64,
    eaten: u128,
}

impl Greedy {
    fn new(boxes: usize, limit: u64) -> Self {
        // A single box has no neighbour, so nothing limits it.
        let limit = if boxes == 1 { u64::MAX } else { limit };
        Self { limit, room: limit, eaten: 0 }
    }

    /// Eats from the next boxes, and leaves in each what remains.
    fn eat(&mut self, counts: &mut [u64]) {
        // Two boxes at a time. The room after a pair then takes one minimum and one maximum, with
        // no subtraction that has to wait for the box before.
        let (pairs, rest) = counts.as_chunks_mut();
        for [left, right] in pairs {
            let left_kept = self.room.min(*left);
            self.room = left_kept.max(self.limit.saturating_sub(*right));
            let right_kept = self.limit - self.room;
            // A count is at most 10¹⁸, so the sum of two fits 64 bits.
            self.eaten += u128::from(*left - left_kept + *right - right_kept);
            *left = left_kept;
            *right = right_kept;
        }
        for count in rest {
            let kept = self.room.min(*count);
            self.eaten += u128::from(*count - kept);
            self.room = self.limit - kept;
            *count = kept;
        }
    }
}

impl Puzzle {
    /// Eats the fewest candies, in O(N).
    ///
    /// # Errors
    /// If the solution does not fit in memory.
    pub fn solve(&self) -> Result<Solution, Error> {
        memory::ensure(size_of_val(self.counts()))?;
        let mut remaining = self.counts.clone();
        let mut greedy = Greedy::new(remaining.len(), self.limit);
        greedy.eat(&mut remaining);
        Ok(Solution { eaten: greedy.eaten, remaining })
    }
}

/// The number of candies eaten, computed while the input is read and without storing it.
#[cfg(feature = "cli")]
pub(crate) fn eaten_while_reading(scanner: &mut Scanner) -> Result<u128, Error> {
    let input = Input::start(scanner)?;
    let mut greedy = Greedy::new(input.boxes, input.limit);
    input.finish(scanner, |counts| {
        greedy.eat(counts);
        Ok(())
    })?;
    Ok(greedy.eaten)
}
