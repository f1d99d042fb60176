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
//! So the puzzle asks for the cheapest set of vertices and edges that parts the starts from the
//! goal. Split each upright cell into two vertices joined by its cost, join neighbours by the cost
//! of the pair between them, and tie every start to one terminal without bound. By the max-flow
//! min-cut theorem the answer is the maximum flow. Moves can be reversed, so it may as well run
//! from the goal. The flow is at most 8 or unbounded, so this costs O(cells).

use std::collections::VecDeque;

use grid_core::Error;

use crate::flow::{self, capacity, entrance, exit};
use crate::lattice::{Lattice, UNCUTTABLE};
use crate::{Puzzle, Solution};

/// Past this, the graph takes gigabytes.
pub(crate) const MAX_CELLS: usize = 50_000_000;

pub(crate) fn solve(puzzle: &Puzzle) -> Result<Solution, Error> {
    let lattice = Lattice::new(puzzle, 200)?;
    let (source, sink) = (exit(lattice.goal), 2 * lattice.spots());
    let mut graph =
        Graph { first: vec![NONE; sink + 1], arcs: Vec::with_capacity(10 * lattice.spots()) };
    let mut pair_arcs = vec![[NONE; 4]; lattice.spots()];
    for (spot, pair_arcs) in pair_arcs.iter_mut().enumerate() {
        let onward = if lattice.is_start(spot) { sink } else { exit(spot) };
        graph.add(entrance(spot), onward, capacity(lattice.spot_cost(spot)));
        for direction in (0..4).filter(|&direction| lattice.pair_cost(spot, direction) > 0) {
            let next = entrance(lattice.step(spot, direction));
            pair_arcs[direction] =
                graph.add(exit(spot), next, capacity(lattice.pair_cost(spot, direction)));
        }
    }

    for _ in 0..capacity(UNCUTTABLE) {
        let came_by = graph.search(source, sink);
        if came_by[sink] == NONE {
            let carried =
                |arc: u32| if arc == NONE { 0 } else { graph.arcs[arc as usize ^ 1].room };
            let flow = pair_arcs.iter().map(|arcs| arcs.map(carried)).collect();
            return Ok(flow::solution(&lattice, flow, |gate| came_by[gate] != NONE));
        }
        graph.push_one(&came_by, source, sink);
    }
    Ok(flow::unblockable(&lattice).expect("a flow past 8 crosses a pair that can't be cut"))
}

const NONE: u32 = u32::MAX;

/// Adjacency lists. Arc `a ^ 1` is the reverse of arc `a`.
struct Graph {
    first: Vec<u32>,
    arcs: Vec<Arc>,
}

struct Arc {
    to: u32,
    next: u32,
    room: u8,
}

impl Graph {
    fn add(&mut self, from: usize, to: usize, capacity: u8) -> u32 {
        for (from, to, room) in [(from, to, capacity), (to, from, 0)] {
            let next = std::mem::replace(&mut self.first[from], self.arcs.len() as u32);
            self.arcs.push(Arc { to: to as u32, next, room });
        }
        self.first[from]
    }

    /// Searches breadth first over arcs with room, and returns the arc that reached each vertex.
    fn search(&self, source: usize, sink: usize) -> Vec<u32> {
        let mut came_by = vec![NONE; self.first.len()];
        came_by[source] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(vertex) = queue.pop_front().filter(|_| came_by[sink] == NONE) {
            let mut index = self.first[vertex];
            while let Some(arc) = self.arcs.get(index as usize) {
                if arc.room > 0 && came_by[arc.to as usize] == NONE {
                    came_by[arc.to as usize] = index;
                    queue.push_back(arc.to as usize);
                }
                index = arc.next;
            }
        }
        came_by
    }

    /// Sends one unit along the path that a search found.
    fn push_one(&mut self, came_by: &[u32], source: usize, sink: usize) {
        let mut vertex = sink;
        while vertex != source {
            let arc = came_by[vertex] as usize;
            self.arcs[arc].room -= 1;
            self.arcs[arc ^ 1].room += 1;
            vertex = self.arcs[arc ^ 1].to as usize;
        }
    }
}
