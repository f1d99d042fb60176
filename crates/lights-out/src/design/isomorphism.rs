//! Whether two positions of one wiring differ only in the names of their lights and buttons.
//!
//! Lights and buttons are the vertices of a graph, and a position colours the lights. *Colour
//! refinement* gives each vertex a new colour from its own and its neighbours', until no class of
//! one colour splits. Positions that are alike get the same colours. Where a class has several
//! vertices, one is singled out and each partner for it is tried. See McKay and Piperno, "Practical
//! graph isomorphism, II" (2014).

use std::collections::HashMap;
use std::rc::Rc;

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;

use super::space::Space;
use crate::machine::Machine;
use crate::picture::Picture;

/// A hash for each vertex: first the cells, and then the buttons.
pub(super) type Colours = Vec<u64>;

/// Any large odd number, so that a label can't pass for a small difference of colours.
const LABEL_FACTOR: u64 = 0xd1b5_4a32_d192_ed03;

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
    /// In rising order, each with a label for the amount and for whether the button needs that light.
    neighbours: Vec<Vec<(usize, u64)>>,
    /// The colour of each vertex that the rules give: a number for a light's size and goal, or for a
    /// button's cost.
    fixed: Vec<u64>,
}

impl WiringGraph {
    pub(super) fn new(space: &Space) -> Self {
        let Machine { sizes, buttons, goals, .. } = &space.machine;
        let mut neighbours = vec![Vec::new(); sizes.len() + buttons.len()];
        for (vertex, button) in (sizes.len()..).zip(buttons) {
            let amounts =
                button.effect.iter().map(|&(cell, amount)| (cell, amount.cast_unsigned().into()));
            for (cell, label) in
                amounts.chain(button.needs_lit.map(|cell| (cell, u64::MAX))).sorted_unstable()
            {
                neighbours[cell].push((vertex, label));
                neighbours[vertex].push((cell, label));
            }
        }
        let lights = sizes.iter().zip(&goals[0]).map(|(&size, &goal)| (size, goal, 0));
        let mut numbers = HashMap::new();
        let number = |kind| {
            let next = numbers.len() as u64;
            *numbers.entry(kind).or_insert(next)
        };
        let fixed = lights.chain(buttons.iter().map(|it| (0, None, it.cost))).map(number).collect();
        Self { neighbours, fixed }
    }

    /// The colours before any refinement. Equal ones are exactly equal, and not only their hashes.
    pub(super) fn colours(&self, board: &Picture) -> Colours {
        let mut colours = self.fixed.clone();
        for (vertex, colour) in colours.iter_mut().enumerate() {
            let state = if vertex < board.len() { board.number_at(vertex) } else { None };
            *colour = *colour << 32 | u64::from(state.unwrap_or(u32::MAX));
        }
        colours
    }

    pub(super) fn refined(&self, mut colours: Colours, budget: &Budget) -> Result<Colours, Stop> {
        let mut classes = 0;
        loop {
            budget.check()?;
            let next = |(&colour, others): (&u64, &Vec<(usize, u64)>)| {
                mixed(
                    mixed(colour)
                        ^ fingerprint(others.iter().map(|&(other, label)| {
                            colours[other].wrapping_add(label.wrapping_mul(LABEL_FACTOR))
                        })),
                )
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
                (0..colours.len()).sorted_by_cached_key(|&vertex| colours[vertex]).collect_vec()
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
                let moved = self.neighbours[vertex]
                    .iter()
                    .map(|&(other, label)| (image[other], label))
                    .sorted_unstable();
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
