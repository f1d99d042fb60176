//! Whether two positions of one wiring differ only in the names of their lights and buttons.
//!
//! Lights and buttons are the vertices of a graph, and a position colours the lights. *Colour
//! refinement* gives each vertex a new colour from its own and its neighbours', until no class of
//! one colour splits. Positions that are alike get the same colours. Where a class has several
//! vertices, one is singled out and each partner for it is tried. See McKay and Piperno, "Practical
//! graph isomorphism, II" (2014).

use std::rc::Rc;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;

use super::space::Space;
use crate::picture::Picture;

/// A hash for each vertex: first the cells, and then the buttons.
pub(super) type Colours = Vec<u64>;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014), after adding its increment.
fn mixed(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A hash of `colours` that does not depend on their order.
pub(super) fn fingerprint(colours: impl IntoIterator<Item = u64>) -> u64 {
    colours.into_iter().map(mixed).fold(0, u64::wrapping_add)
}

pub(super) struct WiringGraph {
    /// In rising order.
    neighbours: Vec<Vec<usize>>,
    /// The colour of each vertex that the rules give: a button's, or the state of a cell's goal.
    fixed: Vec<u64>,
}

impl WiringGraph {
    pub(super) fn new(space: &Space) -> Self {
        let cells = space.matrix.rows();
        let mut neighbours = vec![Vec::new(); cells + space.buttons()];
        for button in 0..space.buttons() {
            for &cell in space.matrix.rows_of(button) {
                neighbours[cell as usize].push(cells + button);
                neighbours[cells + button].push(cell as usize);
            }
        }
        let goal = |cell| u64::from(space.puzzle.rules.goal_state(0, cell)) + 1;
        let mut fixed = (0..cells).map(goal).collect_vec();
        fixed.resize(neighbours.len(), 0);
        Self { neighbours, fixed }
    }

    /// The colours before any refinement. Equal ones are exactly equal, and not only their hashes.
    pub(super) fn colours(&self, board: &Picture) -> Colours {
        let mut colours = self.fixed.clone();
        for (colour, state) in colours.iter_mut().zip(board.cells()) {
            *colour = *colour << 8 | u64::from(state.unwrap_or(u8::MAX));
        }
        colours
    }

    pub(super) fn refined(&self, mut colours: Colours, budget: &Budget) -> Result<Colours, Stop> {
        let mut classes = 0;
        loop {
            budget.check()?;
            let next = |(&colour, others): (&u64, &Vec<usize>)| {
                mixed(mixed(colour) ^ fingerprint(others.iter().map(|&other| colours[other])))
            };
            colours = colours.iter().zip(&self.neighbours).map(next).collect();
            let count = colours.iter().unique().count();
            if count <= std::mem::replace(&mut classes, count) {
                return Ok(colours);
            }
        }
    }

    /// Whether some renaming of the vertices keeps the wiring and takes colours `a` to `b`.
    pub(super) fn are_alike(
        &self,
        a: &Colours,
        b: &Colours,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        // A depth-first search. Each entry is a pair of colourings, and a vertex to single out in each.
        let mut stack = vec![(Rc::new([a.clone(), b.clone()]), None)];
        while let Some((before, singled_out)) = stack.pop() {
            let [mut left, mut right] = (*before).clone();
            if let Some((vertex, partner)) = singled_out {
                left[vertex] = mixed(left[vertex]);
                right[partner] = mixed(right[partner]);
            }
            let (left, right) = (self.refined(left, budget)?, self.refined(right, budget)?);
            let by_colour = |colours: &Colours| {
                (0..colours.len()).sorted_by_key(|&vertex| colours[vertex]).collect_vec()
            };
            let (from, to) = (by_colour(&left), by_colour(&right));
            if from.iter().zip(&to).any(|(&from, &to)| left[from] != right[to]) {
                continue;
            }
            // The sorted orders give one renaming. If every class is a single vertex, it is the only one.
            let mut image = vec![0; from.len()];
            for (&from, &to) in from.iter().zip(&to) {
                image[from] = to;
            }
            let is_kept = |vertex: usize| {
                let moved = self.neighbours[vertex].iter().map(|&other| image[other]).sorted();
                a[vertex] == b[image[vertex]]
                    && moved.eq(self.neighbours[image[vertex]].iter().copied())
            };
            if (0..from.len()).all(is_kept) {
                return Ok(true);
            }
            if let Some((&vertex, _)) =
                from.iter().tuple_windows().find(|(x, y)| left[**x] == left[**y])
            {
                let partners =
                    right.iter().positions(|&colour| colour == left[vertex]).collect_vec();
                let colours = Rc::new([left, right]);
                stack.extend(partners.into_iter().map(|to| (colours.clone(), Some((vertex, to)))));
            }
        }
        Ok(false)
    }
}
