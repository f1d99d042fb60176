//! The textbook method: try every width with a greedy pass.
//!
//! The order of turns doesn't matter, and a second turn in one place undoes the first. The first
//! cow is reached only by the turn that starts at her, so whether to make that turn is forced. Once
//! that is decided, the same holds for the second cow, and so on.
//!
//! ```text
//! K = 3    B B F B F B B
//!          ^^^^^
//!          F F B B F B B
//!              ^^^^^
//!          F F F F B B B
//!                  ^^^^^
//! ```
//!
//! Turning K cows one by one would cost O(N³) in all. It is enough to know whether an odd number of
//! the last K − 1 places started a turn, which a sliding window keeps in O(1). It costs O(N²).

use grid_core::{Bits, Error, require};

use crate::{Puzzle, Solution};

/// With more cows, the method takes more than a few seconds.
const MAX_COWS: usize = 50_000;

impl Puzzle {
    /// Gives the same solution as [`Self::solve`] by the textbook method, in O(N²).
    ///
    /// # Errors
    /// If there are more than 50,000 cows.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let cows = self.backward.len();
        require!(cows <= MAX_COWS, "the textbook method takes at most {MAX_COWS} cows, not {cows}");
        let best = (1..=cows)
            .filter_map(|width| greedy_pass(&self.backward, width).into_solution())
            .min_by_key(|solution| (solution.turns(), solution.width));
        Ok(best.expect("a width of 1 always works"))
    }
}

/// The result of a greedy pass with one width.
pub(crate) struct Pass {
    /// The turns that were made. They solve the puzzle only if no cow is stuck.
    pub(crate) forced: Solution,
    /// The backward cow at which the pass stopped, because a turn from her would pass the end.
    pub(crate) stuck_cow: Option<usize>,
}

impl Pass {
    /// The turns, if they leave every cow facing forward.
    pub(crate) fn into_solution(self) -> Option<Solution> {
        if self.stuck_cow.is_none() { Some(self.forced) } else { None }
    }
}

/// Makes the forced turns of one width, from left to right.
pub(crate) fn greedy_pass(backward: &Bits, width: usize) -> Pass {
    let cows = backward.len();
    let mut starts = Bits::zeros(cows);
    // Whether an odd number of the turns so far covers the current cow.
    let mut is_turned = false;
    for cow in 0..cows {
        if cow >= width && starts.get(cow - width) {
            is_turned = !is_turned;
        }
        if backward.get(cow) != is_turned {
            if width > cows - cow {
                return Pass { forced: Solution { width, starts }, stuck_cow: Some(cow) };
            }
            starts.flip(cow);
            is_turned = !is_turned;
        }
    }
    Pass { forced: Solution { width, starts }, stuck_cow: None }
}
