//! A flow of routes over the lattice, and the evidence that a maximum one gives.
//!
//! Moves can be reversed, so the flow runs outwards from the goal. A spot has a capacity of its
//! own, so it is split into two vertices: an *entrance* and an *exit*, joined by an arc of that
//! capacity. This is the usual reduction of vertex capacities to arc capacities (Ford and
//! Fulkerson).

use itertools::Itertools;

use crate::Solution;
use crate::lattice::{DIRECTIONS, Lattice, UNCUTTABLE};

/// The vertex at which flow enters `spot`.
#[inline]
pub(crate) fn entrance(spot: usize) -> usize {
    2 * spot
}

/// The vertex at which flow leaves `spot`.
#[inline]
pub(crate) fn exit(spot: usize) -> usize {
    2 * spot + 1
}

/// A capacity that acts as infinite. Each of the four pairs beside the goal costs at most 2 if it
/// can be cut at all, so a finite answer is at most 8.
pub(crate) const UNBOUNDED: u8 = 9;

/// The number of routes that a spot or pair of this cost can carry.
#[inline]
pub(crate) fn capacity(cost: u8) -> u8 {
    if cost == UNCUTTABLE { UNBOUNDED } else { cost }
}

/// For each spot, the routes that leave it in each direction.
pub(crate) type Flow = Vec<[u8; 4]>;

/// The answer when the goal can't be blocked: a start right beside it, over an uncuttable pair.
/// Any longer route passes a floor spot, or another start that would do as well.
pub(crate) fn unblockable(lattice: &Lattice) -> Option<Solution> {
    for direction in DIRECTIONS {
        let next = lattice.step(lattice.goal, direction);
        if lattice.pair_cost(lattice.goal, direction) == UNCUTTABLE && lattice.is_start(next) {
            let route = vec![lattice.cell(next), lattice.puzzle.goal];
            return Some(Solution { holes: None, routes: vec![route] });
        }
    }
    None
}

/// The minimum cut of a maximum `flow`, and its routes. `reached` tells whether a vertex can be
/// reached from the goal in the residual graph.
///
/// Each route leaves the reachable vertices exactly once, at a spot or a pair that is saturated.
/// Those spots and pairs are the minimum cut.
pub(crate) fn solution(
    lattice: &Lattice,
    mut flow: Flow,
    reached: impl Fn(usize) -> bool,
) -> Solution {
    let mut holes = Vec::new();
    let mut routes = Vec::new();
    while let Some((steps, start)) = take_route(lattice, &mut flow) {
        for &(spot, direction) in &steps {
            let next = lattice.step(spot, direction);
            if reached(exit(spot)) && !reached(entrance(next)) {
                holes.extend(lattice.pair_floor(spot, direction));
            } else if reached(entrance(next)) && !reached(exit(next)) {
                holes.push(lattice.cell(next));
            }
        }
        let spots = steps.iter().map(|&(spot, _)| spot).chain([start]);
        routes.push(spots.rev().map(|spot| lattice.cell(spot)).collect_vec());
    }
    routes.sort_unstable();
    Solution { holes: Some(holes.into_iter().sorted_unstable().dedup().collect()), routes }
}

/// Takes one route out of `flow`: its steps from the goal, and the start that it ends at. It has no
/// loop, since a floor spot carries one route and none returns to the goal.
fn take_route(lattice: &Lattice, flow: &mut Flow) -> Option<(Vec<(usize, usize)>, usize)> {
    let mut steps = Vec::new();
    let mut spot = lattice.goal;
    while !lattice.is_start(spot) {
        let direction = flow[spot].iter().position(|&routes| routes > 0)?;
        flow[spot][direction] -= 1;
        steps.push((spot, direction));
        spot = lattice.step(spot, direction);
    }
    Some((steps, spot))
}
