//! The textbook method: a minimum cut, found as a maximum flow.
//!
//! The block stands upright only on every third cell, and lies across the two cells between:
//!
//! ```text
//! $ - - o - - b      o  closed by 1 hole
//! |     |     |      -  a lying block needs one cell of its two, so both must go
//! |     |     |      b  a start can't be dug out, nor can a pair that holds one
//! o - - o - - o
//! ```
//!
//! So the puzzle asks for the cheapest set of vertices and edges that separates the starts from the
//! goal. Split each upright cell into two vertices, joined by an arc whose capacity is its cost.
//! Join neighbours by arcs with the cost of the pair between them, and join every start to the sink
//! by an arc of infinite capacity. Moves can be reversed, so the goal can be the source.
//!
//! By the max-flow min-cut theorem, the answer is the maximum flow. The Edmonds–Karp algorithm
//! finds it with one breadth-first search for each augmenting path. The flow is at most 8 or
//! infinite, so this costs O(cells).

use std::collections::VecDeque;

use grid_core::{Error, require};

use crate::flow::{self, UNBOUNDED, capacity, entrance, exit};
use crate::lattice::{DIRECTIONS, Lattice};
use crate::{Puzzle, Solution};

/// With more cells, the graph takes gigabytes.
const MAX_CELLS: usize = 50_000_000;

/// A spot has one arc of its own and four to its neighbours, and each has a reverse arc.
const ARCS_PER_SPOT: usize = 10;

/// The arcs of a spot take 120 bytes. The rest covers its list heads, the search and the routes.
const BYTES_PER_SPOT: usize = 200;

impl Puzzle {
    /// Finds the same holes as [`Self::solve`] by the textbook method. The routes may differ.
    ///
    /// # Errors
    /// If there are more than 50 million cells, or the graph does not fit in memory.
    pub fn solve_textbook(&self) -> Result<Solution, Error> {
        let cells = self.rows * self.cols;
        require!(
            cells <= MAX_CELLS,
            "the textbook method takes at most {MAX_CELLS} cells, not {cells}"
        );
        Ok(minimum_cut(&Lattice::new(self, BYTES_PER_SPOT)?))
    }
}

fn minimum_cut(lattice: &Lattice) -> Solution {
    let source = exit(lattice.goal);
    let sink = 2 * lattice.spots();
    let mut graph = Graph {
        first: vec![NONE; sink + 1],
        arcs: Vec::with_capacity(ARCS_PER_SPOT * lattice.spots()),
    };
    let mut pair_arcs = vec![[NONE; 4]; lattice.spots()];
    for (spot, pair_arcs) in pair_arcs.iter_mut().enumerate() {
        let onward = if lattice.is_start(spot) { sink } else { exit(spot) };
        graph.add(entrance(spot), onward, capacity(lattice.spot_cost(spot)));
        for direction in DIRECTIONS {
            let cost = lattice.pair_cost(spot, direction);
            if cost > 0 {
                let next = entrance(lattice.step(spot, direction));
                pair_arcs[direction] = graph.add(exit(spot), next, capacity(cost));
            }
        }
    }

    for _ in 0..UNBOUNDED {
        let parent_arc = graph.search(source, sink);
        if parent_arc[sink] == NONE {
            // The flow on an arc is the residual capacity of its reverse.
            let flow_on =
                |arc: u32| if arc == NONE { 0 } else { graph.arcs[arc as usize ^ 1].residual };
            let flow = pair_arcs.iter().map(|arcs| arcs.map(flow_on)).collect();
            return flow::solution(lattice, flow, |vertex| parent_arc[vertex] != NONE);
        }
        graph.augment(&parent_arc, source, sink);
    }
    flow::unblockable(lattice).expect("a flow past 8 crosses a pair that can't be cut")
}

/// In place of the index of an arc: no arc.
const NONE: u32 = u32::MAX;

/// The residual graph, as linked adjacency lists. Arc `a ^ 1` is the reverse of arc `a`.
struct Graph {
    /// The first arc that leaves each vertex.
    first: Vec<u32>,
    arcs: Vec<Arc>,
}

struct Arc {
    to: u32,
    /// The next arc that leaves the same vertex.
    next: u32,
    /// The capacity that is still unused.
    residual: u8,
}

impl Graph {
    /// Adds an arc and its reverse, and returns the index of the arc.
    fn add(&mut self, from: usize, to: usize, capacity: u8) -> u32 {
        for (from, to, residual) in [(from, to, capacity), (to, from, 0)] {
            let next = std::mem::replace(&mut self.first[from], self.arcs.len() as u32);
            self.arcs.push(Arc { to: to as u32, next, residual });
        }
        self.first[from]
    }

    /// Searches breadth first in the residual graph, and returns the arc that reached each vertex.
    fn search(&self, source: usize, sink: usize) -> Vec<u32> {
        let mut parent_arc = vec![NONE; self.first.len()];
        parent_arc[source] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(vertex) = queue.pop_front() {
            if parent_arc[sink] != NONE {
                break;
            }
            let mut index = self.first[vertex];
            while let Some(arc) = self.arcs.get(index as usize) {
                if arc.residual > 0 && parent_arc[arc.to as usize] == NONE {
                    parent_arc[arc.to as usize] = index;
                    queue.push_back(arc.to as usize);
                }
                index = arc.next;
            }
        }
        parent_arc
    }

    /// Sends one unit along the path that a search found.
    fn augment(&mut self, parent_arc: &[u32], source: usize, sink: usize) {
        let mut vertex = sink;
        while vertex != source {
            let arc = parent_arc[vertex] as usize;
            self.arcs[arc].residual -= 1;
            self.arcs[arc ^ 1].residual += 1;
            vertex = self.arcs[arc ^ 1].to as usize;
        }
    }
}
