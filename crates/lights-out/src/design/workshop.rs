//! What the sources of levels share among all pars.

use super::level::{Halt, Prover};
use super::likeness::{Mirror, Seen};
use super::rating::Rater;
use super::space::Space;
use super::tabu::Regions;
use super::wanted::LevelOptions;
use crate::ordered::Layers;
use crate::picture::Picture;

pub(super) struct Workshop<'a> {
    pub(super) space: &'a Space,
    pub(super) prover: Prover<'a>,
    pub(super) regions: Option<Regions>,
    /// If there are any, each level must be kept by one of them.
    pub(super) mirrors: Vec<Mirror>,
    pub(super) seen: Seen,
    /// Started when it is first needed, and only up to the highest par that is wanted.
    pub(super) layers: Option<Layers>,
    pub(super) wanted: &'a LevelOptions,
    pub(super) rater: Rater<'a>,
}

impl Workshop<'_> {
    /// Whether `board` is of the wanted kind, and new. It is then noted as seen.
    pub(super) fn accepts(&mut self, board: &Picture) -> Result<bool, Halt> {
        let is_kept = |mirror: &Mirror| {
            (0..board.len())
                .all(|cell| board.number_at(cell) == board.number_at(mirror.cells.image(cell)))
        };
        if !self.mirrors.is_empty() && !self.mirrors.iter().any(is_kept) {
            return Ok(false);
        }
        // Greedy play may solve a board and not its mirror image, so only a board that passes is noted.
        if self.wanted.no_shortcut && self.rater.has_shortcut(board, &self.prover)? {
            return Ok(false);
        }
        if self.wanted.unique && self.prover.ties(board)? != 1u8.into() {
            return Ok(false);
        }
        Ok(self.seen.insert(board, &self.prover.budget)?)
    }
}
