//! What every variant comes down to: cells, buttons and a modulus.

use grid_core::search::class_of;
use grid_core::{DigitGrid, Error, memory};
use itertools::Itertools;

use crate::puzzle::Wiring;
use crate::{Picture, Puzzle};

/// The wiring of a puzzle, spelled out.
pub(crate) struct Model {
    pub(crate) states: u8,
    /// The number of cells. A missing one keeps its number, and nothing reaches it.
    pub(crate) cells: usize,
    /// For each button, in reading order, the cells that it reaches.
    pub(crate) reach: Vec<Vec<u32>>,
    /// For each button, its parity class.
    pub(crate) classes: Vec<u8>,
}

impl Model {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let Puzzle { board, wiring, rules } = puzzle;
        let (rows, cols) = board.size();
        let (reach, classes) = match wiring {
            Wiring::List(buttons) | Wiring::Matrix(buttons) => {
                memory::ensure(buttons.iter().map(|button| 16 * button.len() + 512).sum())?;
                buttons
                    .iter()
                    .map(|button| (button.iter().map(|&cell| cell as u32).collect(), 0))
                    .unzip()
            }
            Wiring::Stencil => {
                memory::ensure(board.len() * (16 * rules.offsets().len() + 512))?;
                let step = |from: usize, by: isize, side: usize| {
                    let to = from as isize + by;
                    let to = if rules.torus { to.rem_euclid(side as isize) } else { to };
                    usize::try_from(to).ok().filter(|&to| to < side)
                };
                let button = |place: usize| {
                    let (row, col) = (place / cols, place % cols);
                    let cells = rules.offsets().iter().filter_map(|&(down, right)| {
                        Some(step(row, down, rows)? * cols + step(col, right, cols)?)
                    });
                    // A small torus may reach a cell twice, which counts once.
                    let cells = cells
                        .filter(|&cell| board.at(cell).is_some())
                        .map(|cell| cell as u32)
                        .sorted_unstable()
                        .dedup();
                    (cells.collect(), class_of(row, col))
                };
                board.cells().positions(|cell| cell.is_some()).map(button).unzip()
            }
        };
        Ok(Self { states: rules.states, cells: board.len(), reach, classes })
    }

    /// The board after each button is pressed as often as `presses` says.
    pub(crate) fn played(&self, board: &Picture, presses: impl Iterator<Item = u8>) -> Picture {
        let mut states = board.cells().map(|state| state.unwrap_or(0)).collect_vec();
        for (cells, times) in self.reach.iter().zip(presses) {
            cells.iter().for_each(|&cell| {
                states[cell as usize] = (states[cell as usize] + times) % self.states
            });
        }
        board.with_digits(|cell| states[cell])
    }

    /// For each cell, the buttons that reach it.
    pub(crate) fn reached_by(&self) -> Vec<Vec<u32>> {
        let mut buttons = vec![Vec::new(); self.cells];
        for (button, cells) in (0..).zip(&self.reach) {
            cells.iter().for_each(|&cell| buttons[cell as usize].push(button));
        }
        buttons
    }
}
