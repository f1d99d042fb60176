//! Which positions are the same level to a player, and which have a mirror symmetry.

use std::collections::{HashMap, HashSet};

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;

use super::isomorphism::{Colours, WiringGraph, fingerprint};
use super::space::Space;
use super::symmetric::{kept, moved};
use crate::geometry::symmetry::{Kind, Symmetry};
use crate::picture::Picture;

/// The levels so far, up to symmetry.
pub(super) enum Seen {
    /// For a picture: its mirrors, turns and shifts, and the least image of each level.
    Images(Vec<Symmetry>, HashSet<Vec<Option<u8>>>),
    /// For a graph or a list, where any renaming that keeps the wiring is a symmetry.
    Graphs(WiringGraph, HashMap<u64, Vec<Colours>>),
}

impl Seen {
    pub(super) fn new(space: &Space) -> Self {
        let puzzle = &space.puzzle;
        if puzzle.geometry.allows_renaming(&puzzle.board, &puzzle.rules) {
            return Self::Graphs(WiringGraph::new(space), HashMap::new());
        }
        let all = puzzle.geometry.symmetries(&puzzle.board);
        Self::Images(kept(all, &space.machine).collect(), HashSet::new())
    }

    /// Adds `board`, and says whether it is unlike all the earlier ones.
    pub(super) fn insert(&mut self, board: &Picture, budget: &Budget) -> Result<bool, Stop> {
        match self {
            Self::Images(symmetries, seen) => {
                let images = symmetries.iter().map(|symmetry| symmetry.moved_cells(board));
                Ok(seen.insert(images.min().expect("the identity is a symmetry")))
            }
            Self::Graphs(wiring, seen) => {
                let colours = wiring.colours(board);
                let similar = seen.entry(fingerprint(wiring.refined(colours.clone(), budget)?));
                let similar = similar.or_default();
                for earlier in similar.iter() {
                    if wiring.are_alike(earlier, &colours, budget)? {
                        return Ok(false);
                    }
                }
                similar.push(colours);
                Ok(true)
            }
        }
    }
}

/// A mirror that keeps the board, the wiring and the goal.
pub(super) struct Mirror {
    pub(super) cells: Symmetry,
    /// For each button, the one that it becomes.
    pub(super) buttons: Vec<usize>,
}

pub(super) fn mirrors(space: &Space) -> Vec<Mirror> {
    let Space { puzzle, machine, .. } = space;
    let unshifted = puzzle
        .geometry
        .symmetries(&puzzle.board)
        .take_while(|symmetry| symmetry.kind != Kind::Shift);
    let mirror = |cells: Symmetry| {
        // Sorted by what they do, the buttons and their images pair up.
        let numbers = || 0..machine.buttons.len();
        let from = numbers()
            .sorted_by_cached_key(|&it| moved(&machine.buttons[it], |cell| cells.image(cell)));
        let to = numbers().sorted_by_cached_key(|&it| moved(&machine.buttons[it], |cell| cell));
        let mut buttons = vec![0; machine.buttons.len()];
        for (from, to) in from.zip(to) {
            buttons[from] = to;
        }
        Mirror { cells, buttons }
    };
    kept(unshifted.filter(|symmetry| symmetry.kind == Kind::Mirror), machine).map(mirror).collect()
}
