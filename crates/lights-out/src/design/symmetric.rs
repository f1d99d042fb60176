//! The symmetries that keep a puzzle.

use decoder::Matrix;
use grid_core::{Error, memory};
use itertools::Itertools;

use crate::geometry::symmetry::Symmetry;
use crate::picture::Picture;
use crate::puzzle::Puzzle;
use crate::rules::Goal;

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
        let matrix = self.matrix()?;
        let mut boards = Vec::new();
        for symmetry in self.kept(self.geometry.symmetries(&self.board), &matrix) {
            let board = symmetry.apply(&self.board);
            if !boards.contains(&board) {
                memory::ensure(board.len())?;
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// Those of `symmetries` that keep the goal, and move the buttons of `matrix` onto each other.
    pub(crate) fn kept(
        &self,
        symmetries: impl Iterator<Item = Symmetry>,
        matrix: &Matrix,
    ) -> impl Iterator<Item = Symmetry> {
        let effects = (0..matrix.columns()).map(|button| matrix.column(button).collect_vec());
        let effects = effects.sorted_unstable().collect_vec();
        symmetries.filter(move |symmetry| {
            if let Goal::Board(goal) = &self.rules.goal
                && symmetry.apply(goal) != *goal
            {
                return false;
            }
            let moved = effects.iter().map(|effect| symmetry.moved_effect(effect.iter().copied()));
            moved.sorted_unstable().zip(&effects).all(|(moved, effect)| moved == *effect)
        })
    }
}
