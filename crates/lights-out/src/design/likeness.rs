//! Which positions are the same level to a player, and which have a mirror symmetry.

use std::collections::{HashMap, HashSet};

use grid_core::Stop;
use grid_core::search::Budget;
use itertools::Itertools;

use super::isomorphism::{Colours, Wiring, fingerprint};
use super::space::Space;
use crate::geometry::symmetry::{Kind, Symmetry};
use crate::picture::Picture;

/// A torus of more cells has too many shifts to list, so its levels are compared as graphs.
const MAX_LISTED_TORUS: usize = 256;

/// The levels so far, up to symmetry.
pub(super) enum Seen {
    /// For a picture: its mirrors, turns and shifts, and the least image of each level.
    Images(Vec<Symmetry>, HashSet<Vec<Option<u8>>>),
    /// For a graph or a list, where any renaming that keeps the wiring is a symmetry.
    Graphs(Wiring, HashMap<u64, Vec<Colours>>),
}

impl Seen {
    pub(super) fn new(space: &Space) -> Self {
        let puzzle = &space.puzzle;
        let is_large_torus = puzzle.rules.torus && puzzle.board.len() > MAX_LISTED_TORUS;
        if puzzle.is_list() || puzzle.rules.graph.is_some() || is_large_torus {
            return Self::Graphs(Wiring::new(space), HashMap::new());
        }
        let all = puzzle.geometry.symmetries(&puzzle.board);
        Self::Images(puzzle.kept(all, &space.model).collect(), HashSet::new())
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
    let Space { puzzle, model, .. } = space;
    let unshifted =
        puzzle.geometry.symmetries(&puzzle.board).take_while(|own| own.kind != Kind::Shift);
    let mirror = |cells: Symmetry| {
        // Sorted by their reaches, the buttons and their images pair up.
        let numbers = || 0..model.reach.len();
        let from =
            numbers().sorted_by_cached_key(|&button| cells.moved_reach(&model.reach[button]));
        let mut buttons = vec![0; model.reach.len()];
        for (from, to) in from.zip(numbers().sorted_by_key(|&button| &model.reach[button])) {
            buttons[from] = to;
        }
        Mirror { cells, buttons }
    };
    puzzle.kept(unshifted.filter(|own| own.kind == Kind::Mirror), model).map(mirror).collect()
}
