//! The model that every variant shares: cells, buttons and a modulus.
//!
//! Let A be the matrix with a 1 wherever a button reaches a cell. Pressing the buttons x times adds
//! A·x to the board, so a plan is a solution of A·x = goal − board, modulo the number of states.
//! If a press subtracts, the right side has the other sign, and A stays the same.

use grid_core::{Error, memory};
use itertools::Itertools;

use crate::geometry::symmetry::Symmetry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Goal;

/// The memory for one 1 of the matrix: in its row, in its column, and room for those to grow.
const WIRE_BYTES: usize = 16;
/// The memory for one button: its lists, and its rows at the start of the elimination.
const BUTTON_BYTES: usize = 512;

/// The wiring of a puzzle, as a sparse matrix. Buttons are numbered in reading order, with no gaps.
pub(crate) struct Model {
    pub(crate) states: u8,
    /// Whether the wiring was given as a graph, which may have no narrow band.
    pub(crate) is_graph: bool,
    /// What one press adds to a cell.
    step: u8,
    /// The number of cells. A missing one keeps its number, and nothing reaches it.
    pub(crate) cells: usize,
    /// For each button, the cells that it reaches, in rising order.
    pub(crate) reach: Vec<Vec<u32>>,
    /// The row and column of each button, if they give its class.
    pub(crate) places: Option<Vec<(u32, u32)>>,
}

impl Model {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let Puzzle { board, geometry, rules, .. } = puzzle;
        let (rows, cols) = puzzle.plan_size();
        let wire_bytes = geometry.wires(board).saturating_mul(WIRE_BYTES);
        memory::ensure(wire_bytes.saturating_add((rows * cols).saturating_mul(BUTTON_BYTES)))?;
        if u32::try_from(board.len()).is_err() {
            return Err(Error::OutOfMemory);
        }
        let mut model = Self {
            states: rules.states,
            is_graph: rules.graph.is_some(),
            step: rules.step(),
            cells: board.len(),
            reach: vec![],
            places: None,
        };
        for (row, col) in puzzle.buttons() {
            let place = row * cols + col;
            model
                .reach
                .push(geometry.reach(board, place).iter().map(|&cell| cell as u32).collect());
        }
        if geometry.has_classes() {
            model.places =
                Some(puzzle.buttons().map(|(row, col)| (row as u32, col as u32)).collect());
        }
        Ok(model)
    }

    /// The board after each button is pressed as often as `presses` says.
    pub(crate) fn played(&self, board: &Picture, presses: impl Iterator<Item = u8>) -> Picture {
        let mut states = board.cells().map(|state| state.unwrap_or(0)).collect_vec();
        for (cells, times) in self.reach.iter().zip(presses) {
            for &cell in cells {
                states[cell as usize] = (states[cell as usize] + times * self.step) % self.states;
            }
        }
        board.with_digits(|cell| states[cell])
    }

    /// For each cell, the buttons that reach it.
    pub(crate) fn reached_by(&self) -> Vec<Vec<u32>> {
        let mut buttons = vec![Vec::new(); self.cells];
        for (button, cells) in (0..).zip(&self.reach) {
            for &cell in cells {
                buttons[cell as usize].push(button);
            }
        }
        buttons
    }
}

impl Puzzle {
    /// The different boards that this one becomes under the symmetries that keep the puzzle's
    /// shape, wiring and goal, starting with itself. All of them take equally many presses.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(cells · log cells) for each mirror, turn and shift of the board.
    pub fn symmetric_boards(&self) -> Result<Vec<Picture>, Error> {
        let model = Model::new(self)?;
        let mut boards = Vec::new();
        for symmetry in self.kept(self.geometry.symmetries(&self.board), &model) {
            let board = symmetry.apply(&self.board);
            if !boards.contains(&board) {
                memory::ensure(board.len())?;
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// Those of `symmetries` that keep the goal, and move the buttons of `model` onto each other.
    pub(crate) fn kept(
        &self,
        symmetries: impl Iterator<Item = Symmetry>,
        model: &Model,
    ) -> impl Iterator<Item = Symmetry> {
        let reaches = model.reach.iter().sorted_unstable().collect_vec();
        symmetries.filter(move |symmetry| {
            if let Goal::Board(goal) = &self.rules.goal
                && symmetry.apply(goal) != *goal
            {
                return false;
            }
            let moved = reaches.iter().map(|reach| symmetry.moved_reach(reach));
            moved.sorted_unstable().zip(&reaches).all(|(moved, reach)| moved == **reach)
        })
    }
}
