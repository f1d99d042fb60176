//! The greedy rule as a stream.
//!
//! Each box keeps at most x minus what its left neighbour kept, and the first box keeps at most x.
//! That is one subtraction and one minimum for each box, with no branch. Only the previous box
//! matters, so the total can be computed while the input is read, in O(1) memory.
//!
//! Threads can also share the boxes, though a thread does not know the room r that the boxes before
//! its piece will leave. It tries the two extremes, r = 0 and r = x, and they settle every other r:
//!
//! - One more unit of room lets the first box keep one more candy, the second one fewer, and so on,
//!   up to a box that keeps all that it has. So it saves one candy or none.
//! - The units that save one are the lowest, so eaten(r) = max(eaten(0) − r, eaten(x)).
//! - The room after the piece is r, or x − r after an odd number of boxes, but kept between the
//!   rooms that the two extremes leave.

#[cfg(feature = "cli")]
use grid_core::text::Scanner;
use grid_core::{Error, memory};

#[cfg(feature = "cli")]
use crate::parse::Input;
use crate::{Puzzle, Solution};

/// The state of the greedy pass between two boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// The greedy pass over some boxes whose left neighbour is not known yet.
#[cfg(feature = "cli")]
#[derive(Clone)]
struct Piece {
    /// The pass if the first box may keep nothing, and the pass if it may keep x.
    tight: Greedy,
    loose: Greedy,
    is_odd: bool,
}

#[cfg(feature = "cli")]
impl Piece {
    fn new(limit: u64) -> Self {
        let start = |room| Greedy { limit, room, eaten: 0 };
        Self { tight: start(0), loose: start(limit), is_odd: false }
    }

    fn eat(&mut self, counts: &mut [u64]) {
        self.is_odd ^= counts.len() % 2 == 1;
        if self.tight.room != self.loose.room {
            self.tight.eat(&mut counts.to_vec());
            self.loose.eat(counts);
            return;
        }
        // Once the two passes leave the same room, they stay together.
        let before = self.loose.eaten;
        self.loose.eat(counts);
        self.tight.eaten += self.loose.eaten - before;
        self.tight.room = self.loose.room;
    }

    /// Takes `greedy` past these boxes.
    fn apply(&self, greedy: &mut Greedy) {
        let Self { tight, loose, is_odd } = self;
        greedy.eaten += tight.eaten.saturating_sub(greedy.room.into()).max(loose.eaten);
        let room = if *is_odd { greedy.limit - greedy.room } else { greedy.room };
        greedy.room = room.clamp(tight.room.min(loose.room), tight.room.max(loose.room));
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
    let mut input = Input::start(scanner)?;
    let mut greedy = Greedy::new(input.boxes, input.limit);
    while let Some(counts) = input.batch(scanner)? {
        greedy.eat(counts);
        for piece in input.pieces(scanner, Piece::new(greedy.limit), Piece::eat) {
            piece.apply(&mut greedy);
        }
    }
    Ok(greedy.eaten)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use grid_core::random::Random;

    use super::*;

    #[test]
    fn a_piece_suits_every_room() {
        let mut random = Random::new(1);
        for _ in 0..5000 {
            let (limit, most) = (random.between(0, 12), random.between(0, 16));
            let least = random.between(0, most);
            let counts: Vec<_> =
                (0..random.below(12)).map(|_| random.between(least, most)).collect();
            let mut piece = Piece::new(limit);
            counts.clone().chunks_mut(1 + random.below(4)).for_each(|batch| piece.eat(batch));
            for room in 0..=limit {
                let mut found = Greedy { limit, room, eaten: 0 };
                let mut expected = found;
                for &count in &counts {
                    let kept = count.min(expected.room);
                    expected.eaten += u128::from(count - kept);
                    expected.room = limit - kept;
                }
                piece.apply(&mut found);
                assert_eq!(found, expected, "{counts:?} after {room}");
            }
        }
    }
}
