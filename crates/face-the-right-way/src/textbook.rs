//! The textbook method: try every width with a greedy pass.
//!
//! The order of turns doesn't matter, and a second turn in one place undoes the first. The first
//! cow is reached only by the turn that starts at her, so whether to make that turn is forced. Once
//! it is settled, the same holds for the second cow, and so on.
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

use grid_core::Bits;

use crate::Solution;

/// Past this, the method takes more than a few seconds.
pub(crate) const MAX_COWS: usize = 50_000;

pub(crate) fn solve(backward: &Bits) -> Solution {
    (1..=backward.len())
        .filter_map(|width| pass(backward, width).ok())
        .min_by_key(|solution| (solution.turns(), solution.width))
        .expect("a width of 1 always works")
}

/// A backward cow that no turn can start at, and the turns made before her.
pub(crate) struct Stuck {
    pub(crate) cow: usize,
    pub(crate) so_far: Solution,
}

/// The forced turns of one width.
pub(crate) fn pass(backward: &Bits, width: usize) -> Result<Solution, Stuck> {
    let cows = backward.len();
    let mut starts = Bits::zeros(cows);
    let mut turned = false;
    for cow in 0..cows {
        if cow >= width && starts.get(cow - width) {
            turned = !turned;
        }
        if backward.get(cow) != turned {
            if width > cows - cow {
                return Err(Stuck { cow, so_far: Solution { width, starts } });
            }
            starts.flip(cow);
            turned = !turned;
        }
    }
    Ok(Solution { width, starts })
}
