//! The fast method: at most nine searches, with no graph.
//!
//! This is the Ford–Fulkerson method. The answer is at most 8, so a maximum flow needs at most
//! eight augmenting paths and one search that fails. Each search runs over the lattice itself, with
//! a few bytes for each spot. It tries steps towards the starts before steps away from them, as in
//! Hadlock's minimum-detour algorithm (1977). On open floor a search then takes time in proportion
//! to the length of its path, and only the last search may visit the whole board.

use grid_core::{Error, memory};
use itertools::Itertools;

use crate::flow::{self, Flow, capacity, entrance, exit};
use crate::lattice::{DIRECTIONS, EAST, Lattice, NORTH, SOUTH, opposite};
use crate::{Puzzle, Solution};

/// A spot takes 7 bytes for its costs, flow and parents. The rest covers the search's two stacks.
const BYTES_PER_SPOT: usize = 16;

/// A step of a route is held twice, in 16 bytes each, in vectors that may be half empty.
const BYTES_PER_ROUTE_STEP: usize = 64;

// The parent of a vertex in the search tree, in one byte.
/// The search has not reached the vertex.
const UNSEEN: u8 = 0;
/// The parent is the other vertex of the same spot.
const SAME_SPOT: u8 = 1;
/// `BY_PAIR + direction`: the search came from a neighbouring spot, by a step in that direction.
const BY_PAIR: u8 = 2;

impl Puzzle {
    /// Finds the fewest holes that block the goal, in O(cells).
    ///
    /// # Errors
    /// If the work does not fit in memory.
    pub fn solve(&self) -> Result<Solution, Error> {
        let lattice = Lattice::new(self, BYTES_PER_SPOT)?;
        if let Some(solution) = flow::unblockable(&lattice) {
            return Ok(solution);
        }
        let spots = lattice.spots();
        let mut search = Search {
            lattice: &lattice,
            flow: vec![[0; 4]; spots],
            parent: vec![UNSEEN; 2 * spots],
        };
        let mut route_steps: usize = 0;
        if let Some(target) = Target::around_starts(&lattice) {
            while let Some(start) = search.find_start(&target) {
                route_steps = route_steps.saturating_add(search.augment(start));
                search.parent.fill(UNSEEN);
            }
        }
        memory::ensure(route_steps.saturating_mul(BYTES_PER_ROUTE_STEP))?;
        let Search { flow, parent, .. } = search;
        Ok(flow::solution(&lattice, flow, |vertex| parent[vertex] != UNSEEN))
    }
}

/// The bounding box of the spots that hold a start: its first and last row and column.
struct Target {
    rows: (usize, usize),
    cols: (usize, usize),
}

impl Target {
    fn around_starts(lattice: &Lattice) -> Option<Self> {
        let puzzle = lattice.puzzle;
        let starts = puzzle
            .starts
            .ones()
            .map(|index| (index / puzzle.cols, index % puzzle.cols))
            .filter(|&(row, col)| puzzle.is_spot(row, col));
        let rows = starts.clone().map(|(row, _)| row / 3).minmax().into_option()?;
        let cols = starts.map(|(_, col)| col / 3).minmax().into_option()?;
        Some(Self { rows, cols })
    }

    /// Whether a step from a spot in `row` and `col` gets nearer to the box.
    #[inline]
    fn is_nearer(&self, row: usize, col: usize, direction: usize) -> bool {
        match direction {
            SOUTH => row < self.rows.0,
            NORTH => row > self.rows.1,
            EAST => col < self.cols.0,
            _ => col > self.cols.1,
        }
    }
}

struct Search<'a> {
    lattice: &'a Lattice<'a>,
    flow: Flow,
    /// For each vertex, how the current search reached it.
    parent: Vec<u8>,
}

impl Search<'_> {
    /// Records the parent of a vertex, unless it has one. Returns whether the vertex is new.
    #[inline]
    fn reach(&mut self, vertex: usize, parent: u8) -> bool {
        let is_new = self.parent[vertex] == UNSEEN;
        if is_new {
            self.parent[vertex] = parent;
        }
        is_new
    }

    /// Searches for an augmenting path, and returns the start at which it ends.
    fn find_start(&mut self, target: &Target) -> Option<usize> {
        let lattice = self.lattice;
        self.parent[entrance(lattice.goal)] = SAME_SPOT;
        self.parent[exit(lattice.goal)] = SAME_SPOT;
        // Spots whose exit is reached. Those in `later` took one more step away from the starts.
        let mut now = vec![lattice.goal as u32];
        let mut later = Vec::new();
        while let Some(spot) = now.pop() {
            let (row, col) = (spot / lattice.cols as u32, spot % lattice.cols as u32);
            let spot = spot as usize;
            let leaving = self.flow[spot];
            // If a route uses this spot, the residual graph has an arc from its exit to its
            // entrance.
            if leaving != [0; 4] && self.reach(entrance(spot), SAME_SPOT) {
                now.extend(self.next_exit(spot));
            }
            for direction in DIRECTIONS {
                let next = lattice.step(spot, direction);
                if leaving[direction] < capacity(lattice.pair_cost(spot, direction))
                    && self.reach(entrance(next), BY_PAIR + direction as u8)
                {
                    if lattice.is_start(next) {
                        return Some(next);
                    }
                    let nearer = target.is_nearer(row as usize, col as usize, direction);
                    if let Some(onward) = self.next_exit(next) {
                        if nearer { now.push(onward) } else { later.push(onward) }
                    }
                }
            }
            if now.is_empty() {
                std::mem::swap(&mut now, &mut later);
            }
        }
        None
    }

    /// Follows the one residual arc from the entrance of `spot`. If no route uses the spot, the arc
    /// leads to its own exit. Otherwise it leads back along that route, to the previous spot's
    /// exit. Returns the spot of that exit, if the search had not reached it before.
    #[inline]
    fn next_exit(&mut self, spot: usize) -> Option<u32> {
        let lattice = self.lattice;
        if self.flow[spot] == [0; 4] {
            let is_new = lattice.spot_cost(spot) > 0 && self.reach(exit(spot), SAME_SPOT);
            return if is_new { Some(spot as u32) } else { None };
        }
        for back in DIRECTIONS {
            let previous = lattice.step(spot, back);
            if lattice.pair_cost(spot, back) > 0 && self.flow[previous][opposite(back)] > 0 {
                let is_new = self.reach(exit(previous), BY_PAIR + back as u8);
                return if is_new { Some(previous as u32) } else { None };
            }
        }
        None
    }

    /// Sends one unit of flow along the path that ends at `start`, and returns the path's length.
    fn augment(&mut self, start: usize) -> usize {
        let mut vertex = entrance(start);
        let mut length = 0;
        while vertex != exit(self.lattice.goal) {
            let spot = vertex / 2;
            if self.parent[vertex] == SAME_SPOT {
                vertex ^= 1;
                continue;
            }
            let direction = usize::from(self.parent[vertex] - BY_PAIR);
            let before = self.lattice.step(spot, opposite(direction));
            if vertex == entrance(spot) {
                self.flow[before][direction] += 1;
                vertex = exit(before);
            } else {
                // The path went backwards along an earlier route, which cancels that step.
                self.flow[spot][opposite(direction)] -= 1;
                vertex = entrance(before);
            }
            length += 1;
        }
        length
    }
}
