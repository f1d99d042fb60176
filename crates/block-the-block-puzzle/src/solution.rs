//! An answer with its evidence.

/// The holes to dig, and routes that prove that fewer won't do. A cell is its row and column,
/// counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) holes: Option<Vec<(usize, usize)>>,
    pub(crate) routes: Vec<Vec<(usize, usize)>>,
}

impl Solution {
    /// The fewest new holes that block the goal, in reading order, or `None` if none can. Of all
    /// such sets, this is the one nearest the goal.
    pub fn holes(&self) -> Option<&[(usize, usize)]> {
        self.holes.as_deref()
    }

    /// One route for each hole. A route lists the cells where the block stands, from a start to the
    /// goal. No upright cell or lying pair carries more routes than the holes it takes to close it.
    /// If the goal can't be blocked, there is one route, which can't be cut.
    pub fn routes(&self) -> &[Vec<(usize, usize)>] {
        &self.routes
    }

    /// The judge's answer.
    pub(crate) fn answer(&self) -> i64 {
        self.holes().map_or(-1, |holes| holes.len() as i64)
    }
}
