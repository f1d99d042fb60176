//! The symmetries that keep a puzzle.

use grid_core::{Error, memory};
use itertools::Itertools;

use crate::geometry::MAX_COUNT;
use crate::geometry::symmetry::Symmetry;
use crate::machine::{Button, Machine};
use crate::picture::Picture;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// The different boards that this one becomes under the symmetries that keep the puzzle's
    /// shape, wiring, rules and goal, starting with itself. All of them take equally many presses.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Complexity
    /// O(cells · log cells) for each mirror, turn and shift of the board.
    pub fn symmetric_boards(&self) -> Result<Vec<Picture>, Error> {
        let machine = self.reduced_machine()?;
        let mut boards = Vec::new();
        for symmetry in kept(self.geometry.symmetries(&self.board), &machine) {
            let board = symmetry.apply(&self.board);
            if !boards.contains(&board) {
                memory::ensure(board.len())?;
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// The machine, with what makes no difference taken out, so that buttons which act alike are
    /// equal. Amounts that wrap are reduced. Unless the order matters, a free light has one state.
    pub(super) fn reduced_machine(&self) -> Result<Machine, Error> {
        let mut machine = self.machine()?;
        if self.rules.counters {
            machine.sizes.fill(MAX_COUNT + 1);
        }
        if !self.rules.are_ordered() {
            for (size, wanted) in machine.sizes.iter_mut().zip(&machine.goals[0]) {
                *size = wanted.map_or(1, |_| *size);
            }
        }
        for button in machine.buttons.iter_mut().filter(|_| machine.wraps) {
            button.effect.retain_mut(|(cell, amount)| {
                *amount = amount.rem_euclid(machine.sizes[*cell] as i32);
                *amount != 0
            });
        }
        Ok(machine)
    }
}

/// All there is to know about `button`, after each cell has moved to its `image`.
pub(super) fn moved(
    button: &Button,
    image: impl Fn(usize) -> usize,
) -> (Vec<(usize, i32)>, u16, Option<usize>) {
    let effect = button.effect.iter().map(|&(cell, amount)| (image(cell), amount));
    (effect.sorted_unstable().collect(), button.cost, button.needs_lit.map(&image))
}

/// Those of `symmetries` that keep the sizes and the goal, and move the buttons onto each other.
pub(super) fn kept(
    symmetries: impl Iterator<Item = Symmetry>,
    machine: &Machine,
) -> impl Iterator<Item = Symmetry> {
    let buttons = machine.buttons.iter().map(|button| moved(button, |cell| cell));
    let buttons = buttons.sorted_unstable().collect_vec();
    let light = |cell: usize| (machine.sizes[cell], machine.goals[0][cell]);
    symmetries.filter(move |symmetry| {
        if (0..machine.sizes.len()).any(|cell| light(cell) != light(symmetry.image(cell))) {
            return false;
        }
        let images =
            machine.buttons.iter().map(|button| moved(button, |cell| symmetry.image(cell)));
        images.sorted_unstable().zip(&buttons).all(|(image, button)| image == *button)
    })
}
