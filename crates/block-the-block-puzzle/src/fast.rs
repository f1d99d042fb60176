//! The fast method: at most nine searches, with no graph.
//!
//! The answer is at most 8, so a maximum flow needs at most eight routes and one search that
//! fails. Each search runs over the lattice itself, with a byte or two a spot, and heads straight
//! for the starts: steps towards them are tried before steps away (Hadlock's rule). On open floor
//! a route then costs about its own length, and only the last search can see the whole board.

use grid_core::Error;
use itertools::Itertools;

use crate::flow::{self, Flow, capacity, entrance, exit};
use crate::lattice::{EAST, Lattice, NORTH, SOUTH, WEST};
use crate::{Puzzle, Solution};

/// How a search came to a gate: not yet, from the spot's other gate, or `BY_PAIR + direction`.
const UNSEEN: u8 = 0;
const ACROSS: u8 = 1;
const BY_PAIR: u8 = 2;

pub(crate) fn solve(puzzle: &Puzzle) -> Result<Solution, Error> {
    let lattice = Lattice::new(puzzle, 16)?;
    if let Some(solution) = flow::unblockable(&lattice) {
        return Ok(solution);
    }
    let spots = lattice.spots();
    let mut search =
        Search { lattice: &lattice, flow: vec![[0; 4]; spots], came: vec![UNSEEN; 2 * spots] };
    let mut route_spots = 0;
    if let Some(target) = Target::around_starts(&lattice) {
        while let Some(start) = search.find_start(&target) {
            route_spots += search.add_route(start);
            search.came.fill(UNSEEN);
        }
    }
    grid_core::memory::ensure(64 * route_spots)?;
    let Search { flow, came, .. } = search;
    Ok(flow::solution(&lattice, flow, |gate| came[gate] != UNSEEN))
}

/// The first and last row, and the first and last column, of spots that hold a start.
struct Target {
    rows: (usize, usize),
    cols: (usize, usize),
}

impl Target {
    fn around_starts(lattice: &Lattice) -> Option<Self> {
        let puzzle = lattice.puzzle;
        let on_spot = |&(row, col): &(usize, usize)| {
            (row % 3, col % 3) == (puzzle.goal.0 % 3, puzzle.goal.1 % 3)
        };
        let starts = puzzle
            .starts
            .ones()
            .map(|index| (index / puzzle.cols, index % puzzle.cols))
            .filter(on_spot);
        let rows = starts.clone().map(|(row, _)| row / 3).minmax().into_option()?;
        let cols = starts.map(|(_, col)| col / 3).minmax().into_option()?;
        Some(Self { rows, cols })
    }

    /// Whether a step from a spot in `row` and `col` comes nearer.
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
    came: Vec<u8>,
}

impl Search<'_> {
    /// Marks a gate as reached in some way, and says whether it is new.
    #[inline]
    fn reach(&mut self, gate: usize, way: u8) -> bool {
        let is_new = self.came[gate] == UNSEEN;
        if is_new {
            self.came[gate] = way;
        }
        is_new
    }

    /// Searches for a start that one more route can reach.
    fn find_start(&mut self, target: &Target) -> Option<usize> {
        let lattice = self.lattice;
        self.came[entrance(lattice.goal)] = ACROSS;
        self.came[exit(lattice.goal)] = ACROSS;
        // Spots whose exit is reached: those to go on from now, and those behind one more detour.
        let (mut now, mut later) = (vec![lattice.goal as u32], Vec::new());
        while let Some(spot) = now.pop() {
            let (row, col) = (spot / lattice.cols as u32, spot % lattice.cols as u32);
            let (spot, leaving) = (spot as usize, self.flow[spot as usize]);
            if leaving != [0; 4] && self.reach(entrance(spot), ACROSS) {
                now.extend(self.pass(spot));
            }
            for direction in [SOUTH, NORTH, EAST, WEST] {
                let next = lattice.step(spot, direction);
                if leaving[direction] < capacity(lattice.pair_cost(spot, direction))
                    && self.reach(entrance(next), BY_PAIR + direction as u8)
                {
                    if lattice.is_start(next) {
                        return Some(next);
                    }
                    let nearer = target.is_nearer(row as usize, col as usize, direction);
                    if let Some(onward) = self.pass(next) {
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

    /// Goes on from the entrance of a spot, to an exit not yet reached: its own if the spot is
    /// free, or else the one from which its route came, so that that route can be turned aside.
    #[inline]
    fn pass(&mut self, spot: usize) -> Option<u32> {
        let lattice = self.lattice;
        if self.flow[spot] == [0; 4] {
            return (lattice.spot_cost(spot) > 0 && self.reach(exit(spot), ACROSS))
                .then_some(spot as u32);
        }
        let feeds = |&back: &usize| {
            lattice.pair_cost(spot, back) > 0 && self.flow[lattice.step(spot, back)][back ^ 1] > 0
        };
        let back = (0..4).find(feeds)?;
        let from = lattice.step(spot, back);
        self.reach(exit(from), BY_PAIR + back as u8).then_some(from as u32)
    }

    /// Follows the search back from `start`, adds that route to the flow, and returns its length.
    fn add_route(&mut self, start: usize) -> usize {
        let (mut gate, mut length) = (entrance(start), 0);
        while gate != exit(self.lattice.goal) {
            let spot = gate / 2;
            let Some(direction) = self.came[gate].checked_sub(BY_PAIR).map(usize::from) else {
                gate ^= 1;
                continue;
            };
            let before = self.lattice.step(spot, direction ^ 1);
            if gate == entrance(spot) {
                self.flow[before][direction] += 1;
                gate = exit(before);
            } else {
                self.flow[spot][direction ^ 1] -= 1;
                gate = entrance(before);
            }
            length += 1;
        }
        length
    }
}
